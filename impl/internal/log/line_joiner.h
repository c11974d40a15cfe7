// Rows to lines of text.

#pragma once

#include <algorithm>
#include <cstdint>
#include <string>
#include <string_view>

#include "gridcheck/core/row.h"

namespace gridcheck::core::internal {

// What a row gives to its line.
struct RowText {
  std::string text;
  int spaces = 0;  // The blanks that follow the text.
  bool wraps = false;

  void Read(const RowView& row);
};

// Each function gives the text that it makes to `write`, in pieces of whole characters.
class LineJoiner {
 public:
  void Add(const RowText& row, const auto& write) {
    if (!row.text.empty()) {
      WriteSpaces(write);
      write(row.text);
    }
    spaces_ += row.spaces;
    in_line_ = true;
    if (!row.wraps) EndLine(write);
  }

  void WriteSpaces(const auto& write) {
    constexpr std::string_view kSpaces = "                                ";
    for (; spaces_ > 0; spaces_ -= std::min<uint64_t>(spaces_, kSpaces.size())) {
      write(kSpaces.substr(0, std::min<uint64_t>(spaces_, kSpaces.size())));
    }
  }

  // Does nothing between lines.
  void EndLine(const auto& write) {
    if (in_line_) write("\n");
    *this = {};
  }

 private:
  // Spaces that may yet turn out to end the line. They are counted, so a line can be endless.
  uint64_t spaces_ = 0;
  bool in_line_ = false;
};

}  // namespace gridcheck::core::internal
