// Helpers that keep the core's tests short.

#pragma once

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <string>
#include <string_view>
#include <vector>

#include "gridcheck/core/terminal.h"

namespace gridcheck::core {

using Lines = std::vector<std::string>;

inline Terminal Fed(const Options& options, std::string_view bytes) {
  Terminal terminal = Terminal::Create(options).value();
  terminal.Feed(bytes);
  EXPECT_EQ(terminal.CheckInvariants(), absl::OkStatus());
  return terminal;
}

inline Terminal Fed(int cols, int rows, std::string_view bytes) {
  return Fed({.cols = cols, .rows = rows}, bytes);
}

inline std::string RepliesTo(std::string_view bytes,
                             const Options& options = {.cols = 10, .rows = 5}) {
  Terminal terminal = Fed(options, "");
  std::string replies;
  terminal.SetCallbacks({.reply = [&](std::string_view reply) { replies += reply; }});
  terminal.Feed(bytes);
  return replies;
}

inline Lines ScreenOf(const Terminal& terminal) {
  Lines lines(terminal.state().rows);
  for (int row = 0; row < terminal.state().rows; ++row) lines[row] = terminal.row(row).Text();
  return lines;
}

inline Lines HistoryOf(const Terminal& terminal) {
  Lines lines(terminal.history_size());
  RowBuffer buffer;
  for (int row = 0; row < terminal.history_size(); ++row) {
    lines[row] = terminal.history_row(row, buffer).Text();
  }
  return lines;
}

inline std::string Times(int count, std::string_view piece) {
  std::string text;
  for (; count > 0; --count) text += piece;
  return text;
}

}  // namespace gridcheck::core
