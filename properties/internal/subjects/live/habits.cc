#include "properties/internal/subjects/live/habits.h"

#include "model/base/cat.h"

namespace gridcheck {

std::string QueryAbout(Field field) {
  for (const ShownMode& mode : kShownModes) {
    if (mode.field == field) return Cat("\x1b[", mode.number, "$p");
  }
  return field == Field::kMargins ? "\x1bP$qr\x1b\\" : "";
}

std::string ResetBytes(const Habits& habits, Size size) {
  // The space takes a waiting single shift, which outlives RIS in xterm.
  std::string bytes = Cat(kEndAnySequence, " ");
  if (habits.screen == Habits::Screen::kXterm) bytes += kMakeXtermPaint;
  // Some restore the cursor's visibility with mode 1049, and hide it if nothing was saved.
  if (!habits.borrowed) bytes += "\033c\x1b[?1049l\x1b[?25h";
  for (const ShownMode& mode : kShownModes) {
    bytes += Cat("\x1b[", mode.number, mode.field == Field::kAutowrap ? "h" : "l");
  }
  // A cursor saved at home is as good as none.
  constexpr std::string_view kClearAndSave = "\x1b[r\x1b[m\x1b(B\x1b)B\x0f\x1b[2J\x1b[H\0337";
  if (habits.borrowed) return Cat(bytes, kClearAndSave);
  bytes += Cat("\x1b[?1049h", kClearAndSave, "\x1b[?1049l\x1b[3g");
  for (int col = 0; col < size.cols; col += 8) bytes += Cat("\x1b[1;", col + 1, "H\x1bH");
  return Cat(bytes, kClearAndSave, "\x1b[3J");
}

}  // namespace gridcheck
