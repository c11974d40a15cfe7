// A program that links the checker, with a terminal that ignores all that it is sent.

#include <iostream>
#include <memory>

#include "gridcheck/check.h"

namespace {

class DeafTerminal final : public gridcheck::check::Terminal {
 public:
  explicit DeafTerminal(int rows) : rows_(rows) {}

  void Write(std::string_view /*bytes*/) override {}

  void Read(gridcheck::check::View& view) override {
    for (int row = 0; row < rows_; ++row) view.SetRow(row, "");
    view.SetCursor(0, 0);
  }

 private:
  int rows_;
};

}  // namespace

int main() {
  const gridcheck::check::Core core = {.name = "deaf",
                                       .make = [](int /*cols*/, int rows, int /*history*/) {
                                         return std::make_unique<DeafTerminal>(rows);
                                       }};
  // Twice, as a test program may, so that a seed to replay has to be readable more than once.
  gridcheck::check::Run(core, {.cases = 2, .jobs = 1});
  const gridcheck::check::Result result = gridcheck::check::Run(core, {.cases = 2, .jobs = 1});
  std::cout << result.summary;
  return result.status;
}
