#include "toy.h"

#include <algorithm>
#include <utility>

void Toy::Put(char byte) {
  TurnLock(byte);
  const bool wraps = std::exchange(pending_wrap, false) && byte >= ' ';
  if (byte == '\n' || wraps) LineFeed();
  if (byte == '\r' || wraps) col = 0;
  if (byte == '\b') col = std::max(0, col - 1);
  if (byte < ' ') return;
  lines[row][col] = byte;
  pending_wrap = col == cols - 1;
  col = std::min(col + 1, cols - 1);
}

void Toy::LineFeed() {
  if (row + 1 < static_cast<int>(lines.size())) {
    ++row;
    return;
  }
  lines.erase(lines.begin());
  lines.emplace_back(cols, ' ');
}

// Nine controls in the right order make it write past a buffer. Each one reaches new code.
void Toy::TurnLock(char byte) {
  const int was = std::exchange(lock, 0);
  if (byte == '\b' && was == 0) lock = 1;
  if (byte == '\r' && was == 1) lock = 2;
  if (byte == '\n' && was == 2) lock = 3;
  if (byte == '\r' && was == 3) lock = 4;
  if (byte == '\r' && was == 4) lock = 5;
  if (byte == '\b' && was == 5) lock = 6;
  if (byte == '\n' && was == 6) lock = 7;
  if (byte == '\b' && was == 7) lock = 8;
  if (byte == '\b' && was == 8) {
    std::vector<char> buffer(cols);
    static_cast<volatile char*>(buffer.data())[cols] = byte;
  }
}

// No case calls this.
std::string Toy::Text() const {
  std::string text;
  for (const std::string& line : lines) text += line + "\n";
  return text;
}
