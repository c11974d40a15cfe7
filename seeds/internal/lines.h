// The lines of a text file as people save it: with any line ends, and maybe a byte order mark.

#pragma once

#include <algorithm>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace gridcheck {

inline constexpr std::string_view kByteOrderMark = "\uFEFF";

inline std::string_view WithoutByteOrderMark(std::string_view text) {
  return text.substr(text.starts_with(kByteOrderMark) ? kByteOrderMark.size() : 0);
}

// Takes the first line from `text`, with the LF, CRLF or CR that ends it.
inline std::string_view PopLine(std::string_view& text) {
  const size_t end = std::min(text.find_first_of("\r\n"), text.size());
  const std::string_view line = text.substr(0, end + (text.substr(end, 2) == "\r\n" ? 2 : 1));
  text.remove_prefix(line.size());
  return line;
}

inline std::string_view WithoutLineEnd(std::string_view line) {
  return line.substr(0, line.find_last_not_of("\r\n") + 1);
}

// Lines of at most 100 columns, each `start` and then the next of `words`.
inline std::string WrappedLines(const std::string& start, const std::vector<std::string>& words) {
  constexpr size_t kColumns = 100;
  std::string lines;
  std::string line = start;
  for (const std::string& word : words) {
    if (line != start && line.size() + word.size() >= kColumns) {
      lines += std::exchange(line, start) + "\n";
    }
    line += " " + word;
  }
  return line == start ? lines : lines + line + "\n";
}

}  // namespace gridcheck
