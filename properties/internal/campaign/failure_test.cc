#include "properties/internal/campaign/failure.h"

#include <gtest/gtest.h>

#include <algorithm>

#include "model/internal/op_table.h"
#include "properties/internal/checks/property.h"

namespace gridcheck {
namespace {

TEST(ShrinkFailure, DoesNotSlideToAnotherBug) {
  // Any print goes wrong in a common way; IL after DECSTBM goes wrong in a rare one.
  const auto judge = [](const Case& test_case) -> absl::StatusOr<Verdict> {
    bool margins = false;
    for (int step = 0; const Op& op : test_case.steps) {
      margins |= op.kind == OpKind::kDecstbm;
      if (op.kind == OpKind::kPrint) return Verdict::Violated(step, {{"cursor.col", "1", "2"}});
      if (op.kind == OpKind::kIl && margins) {
        return Verdict::Violated(step, {{"cursor.col", "0", "1"}});
      }
      ++step;
    }
    return Verdict();
  };
  const Case rare = {{},
                     {Op::Of(OpKind::kDecstbm, 2, 5), Op::Of(OpKind::kCr), Op::Of(OpKind::kIl, 3)}};
  const Failure shrunk = ShrinkFailure({rare, judge(rare)->witness}, true, judge, {}).value();
  EXPECT_EQ(shrunk.test_case.steps, (std::vector{Op::Of(OpKind::kDecstbm), Op::Of(OpKind::kIl)}));
}

TEST(ShrinkFailure, DoesNotSlideToAnotherCrash) {
  // Text crashes a grid of one column, and DECALN any grid unless it comes first.
  const auto judge = [](const Case& test_case) -> absl::StatusOr<Verdict> {
    for (int step = 0; const Op& op : test_case.steps) {
      const bool narrow_text = op.kind == OpKind::kPrint && test_case.config.size.cols == 1;
      const bool late_decaln = step > 0 && WireBytes(op) == "\x1b#8";
      if (narrow_text || late_decaln) return VerdictOf({step, false, "SIGSEGV"});
      ++step;
    }
    return Verdict();
  };
  const Case rare = {{}, {Op::Print("a"), Op::WithText(OpKind::kBytes, "\x1b#8")}};
  const Failure shrunk = ShrinkFailure({rare, judge(rare)->witness}, true, judge, {}).value();
  EXPECT_EQ(shrunk.test_case.steps.back(), Op::Of(OpKind::kDecaln));
}

TEST(ShrinkFailure, DoesNotSlideFromLostStateToAWrongRestore) {
  // A restore of one column is wrong at once, and any other loses what HT needs.
  const auto judge = [](const Case& test_case) -> absl::StatusOr<Verdict> {
    bool restored = false;
    for (int step = 0; const Op& op : test_case.steps) {
      restored |= op.kind == OpKind::kSnapshot;
      if (restored && test_case.config.size.cols == 1) {
        return Verdict::Violated(step, {{"cursor.col", "0", "1"}});
      }
      if (restored && op.kind == OpKind::kHt) {
        return Verdict::Violated(step, {{"cursor.col", "1", "0"}});
      }
      ++step;
    }
    return Verdict();
  };
  const Case rare = {{}, {Op::Of(OpKind::kSnapshot), Op::Of(OpKind::kHt)}};
  const Failure shrunk = ShrinkFailure({rare, judge(rare)->witness}, false, judge, {}).value();
  EXPECT_EQ(shrunk.test_case.steps, rare.steps);
}

TEST(ShrinkFailure, InventsNoModeWhereNoOpIsAtFault) {
  // Two CRs go wrong, and so does any mode or style by itself.
  const auto judge = [](const Case& test_case) -> absl::StatusOr<Verdict> {
    const std::vector<Op>& steps = test_case.steps;
    if (std::ranges::any_of(steps, ChangesRules, &Op::kind)) {
      return Verdict::Violated(0, {{"cursor.col", "0", "1"}});
    }
    if (std::ranges::count(steps, OpKind::kCr, &Op::kind) < 2) return Verdict();
    return Verdict::Violated(1, {{"cursor.col", "1", "0"}});
  };
  const Case rare = {{}, {Op::Of(OpKind::kCr), Op::Of(OpKind::kCr)}};
  const Failure shrunk = ShrinkFailure({rare, judge(rare)->witness}, false, judge, {}).value();
  EXPECT_EQ(shrunk.test_case.steps, rare.steps);
}

}  // namespace
}  // namespace gridcheck
