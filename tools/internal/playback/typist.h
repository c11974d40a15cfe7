// Types piped input to a program on a pseudo-terminal, so that it gets all of it and then its end.

#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "gridcheck/core/terminal.h"

namespace gridcheck {

// The line discipline is in the way twice. In canonical mode it cuts long lines short, and the end
// of file is a key, which is lost if the program leaves that mode before it reads.
class Typist {
 public:
  void Add(std::string_view input) { waiting_ += input; }
  void EndInput() { ended_ = true; }
  bool wants_input() const { return !ended_ && waiting_.empty(); }
  // Whether Next() may give more after a pause.
  bool unfinished() const { return !waiting_.empty() || (ended_ && typed_any_); }

  // What to type now. Call it when all that it gave has been written. `slave` is the program's side
  // of the line, and `paused` says that the program has been silent for a moment.
  std::string Next(int slave, bool paused, const core::Terminal& terminal);

 private:
  std::string TakeLines(bool canonical);
  bool MayEndRawInput(const core::Terminal& terminal);

  std::string waiting_;
  bool ended_ = false;
  // Empty input types nothing, not even its end: a program in raw mode would read that as a key.
  bool typed_any_ = false;
  size_t line_bytes_ = 0;  // Typed since the last end of a line.
  bool may_split_ = false;
  int raw_ends_ = 0;
  int64_t row_at_raw_end_ = 0;
};

}  // namespace gridcheck
