// A toy core that knows ASCII text, CR, LF and BS, and has a fault that only a guided search finds.
#pragma once

#include <string>
#include <vector>

struct Toy {
  Toy(int columns, int rows) : lines(rows, std::string(columns, ' ')), cols(columns) {}

  void Put(char byte);
  std::string Text() const;

  std::vector<std::string> lines;
  int cols;
  int row = 0;
  int col = 0;
  bool pending_wrap = false;
  int lock = 0;

 private:
  void LineFeed();
  void TurnLock(char byte);
};
