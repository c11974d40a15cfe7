#include "shrinkers/internal/move_to_size.h"

#include <algorithm>
#include <vector>

#include "model/base/text.h"
#include "model/ops/op_table.h"
#include "model/reference/reference.h"

namespace gridcheck {
namespace {

// One axis of the larger grid: the small one, cut open at `cut`, with `extra` cells put in.
struct Stretching {
  int cut;
  int extra;

  int Place(int index) const { return index < cut ? index : std::max(index + extra, 0); }
};

struct Stretchings {
  Stretching cols;
  Stretching rows;
  bool counts;  // Whether a count grows too, as one that crosses the cut must.
};

Op Stretched(Op op, const Stretchings& how) {
  const std::span<const ArgType> types = SpecOf(op.kind).args;
  for (size_t i = 0; i < types.size(); ++i) {
    const ArgType type = types[i];
    const bool of_rows =
        type == ArgType::kRow || type == ArgType::kRowCount || type == ArgType::kGridRows;
    const Stretching& axis = of_rows ? how.rows : how.cols;
    const bool count = type == ArgType::kRowCount || type == ArgType::kColCount;
    if ((type == ArgType::kRow || type == ArgType::kCol) && op.args[i] > 0) {
      op.args.Set(i, 1 + axis.Place(static_cast<int>(std::min<Arg>(op.args[i], 65'535)) - 1));
    } else if ((count && how.counts) || type == ArgType::kGridCols || type == ArgType::kGridRows) {
      op.args.Set(i, std::max<Arg>(std::max<Arg>(op.args[i], 1) + axis.extra, 1));
    }
  }
  return op;
}

// Both grids are played side by side, and the cursor is put back wherever they part.
Case Stretched(const Case& small, Size size, const Stretchings& how) {
  Case large = {small.config};
  large.config.size = size;
  Reference on_small;
  Reference on_large;
  on_small.Reset(small.config);
  on_large.Reset(large.config);
  const auto add = [&](const Op& op) {
    on_large.Apply(op);
    if (op.kind == OpKind::kPrint && !large.steps.empty() && large.steps.back().kind == op.kind) {
      large.steps.back().text += op.text;
    } else {
      large.steps.push_back(op);
    }
  };
  const auto take = [&](const Op& op) {
    const Cursor& cursor = on_small.state().cursor;
    const Position due = {how.rows.Place(cursor.at.row), how.cols.Place(cursor.at.col)};
    const State& state = on_large.state();
    if (state.cursor.at != due && !cursor.pending_wrap && !on_small.InsideSequence() &&
        !on_small.InsideCharacter()) {
      const Margins origin = state.cursor.origin_mode ? state.margins : Margins();
      add(Op::Of(OpKind::kCup, std::max(due.row - origin.top, 0) + 1,
                 std::max(due.col - origin.left, 0) + 1));
    }
    on_small.Apply(op);
    add(Stretched(op, how));
  };
  for (const Op& op : small.steps) {
    if (op.kind != OpKind::kPrint) {
      take(op);
      continue;
    }
    for (const char32_t point : ToCodePoints(op.text)) take(Op::Print(ToUtf8({&point, 1})));
  }
  return large;
}

// The case stays at the near edge, goes to the far one, or keeps a part at each.
std::vector<Stretching> WaysToStretch(int small, int large) {
  std::vector<Stretching> ways;
  for (const int cut : {small, 0, 1, small - 1, small / 2}) {
    if (std::ranges::count(ways, cut, &Stretching::cut) == 0) ways.push_back({cut, large - small});
  }
  return ways;
}

Case WithoutNeedlessSteps(Case failing, StillFails still_fails) {
  for (auto step = std::ssize(failing.steps) - 1; step >= 0; --step) {
    Case shorter = failing;
    shorter.steps.erase(shorter.steps.begin() + step);
    if (still_fails(shorter)) failing = std::move(shorter);
  }
  return failing;
}

}  // namespace

std::optional<Case> MoveToSize(const Case& failing, Size size, StillFails still_fails) {
  Case same_steps = failing;
  same_steps.config.size = size;
  if (still_fails(same_steps)) return same_steps;
  for (const bool counts : {false, true}) {
    for (const Stretching rows : WaysToStretch(failing.config.size.rows, size.rows)) {
      for (const Stretching cols : WaysToStretch(failing.config.size.cols, size.cols)) {
        Case large = Stretched(failing, size, {cols, rows, counts});
        if (still_fails(large)) return WithoutNeedlessSteps(std::move(large), still_fails);
      }
    }
  }
  return std::nullopt;
}

}  // namespace gridcheck
