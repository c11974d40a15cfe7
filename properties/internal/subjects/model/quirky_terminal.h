// For tests: a linked core that is the model, but for a bug of the test's choosing.

#pragma once

#include <functional>
#include <memory>
#include <string>
#include <utility>
#include <vector>

#include "gridcheck/check.h"
#include "model/reference/reference.h"

namespace gridcheck {

// Gives the op that a core does in place of the one that it is sent.
using Quirk = std::function<Op(const Op& op, const State& state)>;

class QuirkyTerminal final : public check::Terminal {
 public:
  QuirkyTerminal(Size size, Quirk quirk) : quirk_(std::move(quirk)) { model_.Reset({size}); }

  void Write(std::string_view bytes) override {
    std::vector<Op> ops;
    decoder_.Feed(bytes, ops);
    for (const Op& op : ops) model_.Apply(quirk_(op, model_.state()));
  }

  void Read(check::View& view) override {
    const State& state = model_.state();
    for (int row = 0; row < state.size.rows; ++row) view.SetRow(row, RowText(state.screen[row]));
    view.SetCursor(state.cursor.at.row, state.cursor.at.col);
    view.SetFlag("pending_wrap", state.cursor.pending_wrap);
  }

 private:
  Quirk quirk_;
  Decoder decoder_;
  Reference model_;
};

inline check::Core QuirkyCore(const Quirk& quirk, std::vector<std::string> ops) {
  return {.name = "quirky",
          .make =
              [quirk](int cols, int rows, int /*history*/) {
                return std::make_unique<QuirkyTerminal>(Size{cols, rows}, quirk);
              },
          .shows = {"text", "cursor", "pending_wrap"},
          .ops = std::move(ops)};
}

}  // namespace gridcheck
