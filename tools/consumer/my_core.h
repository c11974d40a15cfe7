// A linked terminal. Yours would stand where gridcheck's own core does here.
#pragma once

#include <gridcheck/check.h>
#include <gridcheck/core/terminal.h>

class MyTerminal : public gridcheck::check::Terminal {
 public:
  MyTerminal(int cols, int rows, int history)
      : core_(*gridcheck::core::Terminal::Create({.cols = cols,
                                                  .rows = rows,
                                                  .history_rows = history,
                                                  .erase_keeps_pending_wrap = false,
                                                  .erase_ends_line_above = false})) {}

  void Write(std::string_view bytes) override { core_.Feed(bytes); }

  void Read(gridcheck::check::View& view) override {
    const gridcheck::core::State& state = core_.state();
    for (int row = 0; row < state.rows; ++row) view.SetRow(row, core_.row(row).Text());
    view.SetCursor(state.cursor.row, state.cursor.col);
  }

 private:
  gridcheck::core::Terminal core_;
};

inline gridcheck::check::Core MyCore() {
  return {.name = "mine", .make = [](int cols, int rows, int history) {
            return std::make_unique<MyTerminal>(cols, rows, history);
          }};
}
