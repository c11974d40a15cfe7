// The core's state in the checker's vocabulary, read through the core's public interface.

#pragma once

#include <optional>
#include <string_view>

#include "gridcheck/core/terminal.h"
#include "model/internal/state.h"

namespace gridcheck {

core::Options OptionsFor(const Config& config);

class CoreReader {
 public:
  // Give it the terminal's replies, for State::cursor_report.
  void OnReply(std::string_view reply);
  void ForgetReplies() { cursor_report_.reset(); }

  // Fills `state`, reusing its buffers.
  void Read(const core::Terminal& terminal, State& state);

  // Same(expected, what Read() gives, Scope::Modelled()), without the copy, and no wide character
  // is torn. It looks at every cell.
  bool Matches(const core::Terminal& terminal, const State& expected);

 private:
  core::RowBuffer buffer_;
  std::optional<Position> cursor_report_;
};

}  // namespace gridcheck
