// A test program with a guided campaign.

#include "toy.h"

#include <gridcheck/check.h>

#include <iostream>

namespace check = gridcheck::check;

class ToyTerminal : public check::Terminal {
 public:
  ToyTerminal(int cols, int rows) : toy_(cols, rows) {}

  void Write(std::string_view bytes) override {
    for (const char byte : bytes) toy_.Put(byte);
  }

  void Read(check::View& view) override {
    for (int row = 0; const std::string& line : toy_.lines) view.SetRow(row++, line);
    view.SetCursor(toy_.row, toy_.col);
  }

 private:
  Toy toy_;
};

const check::Core kToy = {
    .name = "toy",
    .make = [](int cols, int rows, int) { return std::make_unique<ToyTerminal>(cols, rows); },
    .ops = {"cr", "lf", "bs"},
    .subject_file = "toy.subject",
    .max_cols = 80,
    .max_rows = 24,
};

GRIDCHECK_GUIDED(kToy, {.property = "grid"});

int main() {
  const check::Result result = check::Run(kToy);
  std::cout << result.summary;
  return result.status;
}
