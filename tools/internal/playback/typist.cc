#include "tools/internal/playback/typist.h"

#include <poll.h>
#include <termios.h>

namespace gridcheck {
namespace {

// In canonical mode, Linux drops what a line has beyond 4,095 bytes.
constexpr size_t kLongestTypedLine = 4000;

bool HasUnreadInput(int slave) {
  pollfd readable = {.fd = slave, .events = POLLIN};
  return poll(&readable, 1, 0) > 0;
}

}  // namespace

std::string Typist::Next(int slave, bool paused, const core::Terminal& terminal) {
  termios settings = {};
  if (!unfinished() || tcgetattr(slave, &settings) != 0) return {};
  const bool canonical = (settings.c_lflag & ICANON) != 0;
  std::string end_of_file(1, static_cast<char>(settings.c_cc[VEOF]));
  if (waiting_.empty()) {
    if (!paused || HasUnreadInput(slave)) return {};
    // Like a pipe, a line in canonical mode gives its end to every reader.
    return canonical || MayEndRawInput(terminal) ? end_of_file : "";
  }
  if (!canonical || line_bytes_ < kLongestTypedLine || waiting_[0] == '\n') {
    return TakeLines(canonical);
  }
  // After text, that key hands the text over and ends nothing. The first one waits for a pause, by
  // when a program that edits its own lines has left canonical mode.
  may_split_ = may_split_ || paused;
  if (!may_split_) return {};
  line_bytes_ = 0;
  return end_of_file;
}

std::string Typist::TakeLines(bool canonical) {
  size_t count = 0;
  for (const char byte : waiting_) {
    if (canonical && line_bytes_ >= kLongestTypedLine && byte != '\n') break;
    line_bytes_ = byte == '\n' || byte == '\r' ? 0 : line_bytes_ + 1;
    ++count;
  }
  typed_any_ = true;
  std::string lines = waiting_.substr(0, count);
  waiting_.erase(0, count);
  return lines;
}

// In raw mode the key may mean anything, so it is typed once. It is typed again only if a new
// prompt follows, as when it ended a block in Python or a program within a shell.
bool Typist::MayEndRawInput(const core::Terminal& terminal) {
  constexpr int kMostRawEnds = 4;
  const int64_t row = terminal.cursor_place().row;
  const bool prompted = row > row_at_raw_end_ && terminal.state().screen == core::Screen::kMain;
  if (raw_ends_ > 0 && (!prompted || raw_ends_ == kMostRawEnds)) return false;
  ++raw_ends_;
  row_at_raw_end_ = row;
  return true;
}

}  // namespace gridcheck
