// What a terminal tells its embedder.

#pragma once

#include <functional>
#include <string_view>

#include "gridcheck/core/row.h"

namespace gridcheck::core {

// Each is optional. They run inside Feed() or Resize() and must not change the terminal.
struct Callbacks {
  // One whole answer to a query, to be written to the program. It never holds the stream's text.
  std::function<void(std::string_view bytes)> reply;
  // A row is pushed off the main screen by a scroll or a resize, whatever the history limit.
  // Of the terminal, only link() may be called from here.
  std::function<void(const RowView& row)> row_left;
  // The whole main screen is about to be cleared, and can still be read.
  std::function<void()> before_clear;
  // The stream has resized the terminal; see Options::allow_resize.
  std::function<void(int cols, int rows)> resized;
};

}  // namespace gridcheck::core
