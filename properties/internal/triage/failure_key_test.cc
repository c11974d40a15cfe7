#include "properties/internal/triage/failure_key.h"

#include <gtest/gtest.h>

#include <algorithm>

#include "model/ops/op_table.h"
#include "model/state/testing.h"
#include "properties/internal/checks/property.h"
#include "properties/internal/probes/tiny_case.h"

namespace gridcheck {
namespace {

TEST(ShrinkFailure, DoesNotSlideToAnotherBug) {
  // Any print goes wrong in a common way; IL after DECSTBM goes wrong in a rare one.
  const auto judge = [](const Case& test_case) -> absl::StatusOr<Verdict> {
    bool margins = false;
    for (int step = 0; const Op& op : test_case.steps) {
      margins |= op.kind == OpKind::kDecstbm;
      if (op.kind == OpKind::kPrint) return Verdict::Violated(step, {InCursorCol("1", "2")});
      if (op.kind == OpKind::kIl && margins) {
        return Verdict::Violated(step, {InCursorCol("0", "1")});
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

TEST(ShrinkFailure, KeepsTheOpThatSpoilsHiddenStateAndEndsInAnOrdinaryForm) {
  // Both SGR and DECSC cancel a pending wrap, which shows only in the next character.
  const auto judge = [](const Case& test_case) -> absl::StatusOr<Verdict> {
    Case start = {test_case.config};
    bool cancelled = false;
    for (const Op& op : test_case.steps) {
      if (cancelled && op.kind == OpKind::kPrint)
        return Verdict::Violated(static_cast<int>(start.steps.size()), {InCursorCol("0", "1")});
      cancelled = (op.kind == OpKind::kSgr || op.kind == OpKind::kDecsc) &&
                  EndState(start, Policy()).cursor.pending_wrap;
      start.steps.push_back(op);
    }
    return Verdict();
  };
  for (const char* steps : {R"(size 4x2 | print "中中" | sgr 1;4 | print "x")",
                            R"(size 1x2 | print "x" | sgr 1 | print "x")"}) {
    const Case rare = TinyCase(steps).value();
    EXPECT_EQ(ShrinkFailure({rare, judge(rare)->witness}, true, judge, {})->test_case,
              TinyCase(R"(size 2x1 | print "ab" | sgr "" | print "c")").value());
  }
}

TEST(ShrinkFailure, AWrongWidthIsNotTakenForAnotherFaultOfWideText) {
  const auto judge = [](const Case& test_case) -> absl::StatusOr<Verdict> {
    if (test_case.steps.size() != 1) return Verdict();
    const std::string& text = test_case.steps[0].text;
    const Field field = text == "⌚" ? Field::kWidth : Field::kText;
    return Verdict::Violated(0, {{.area = Area::kScreen, .field = field, .row = 0, .col = 0}});
  };
  const Case watch = {{}, {Op::Print("⌚")}};
  const Case other = {{}, {Op::Print("中")}};
  EXPECT_EQ(ShrinkFailure({watch, judge(watch)->witness}, true, judge, {})->test_case.steps,
            watch.steps);
  EXPECT_NE(FailureKey(watch, judge(watch)->witness, true),
            FailureKey(other, judge(other)->witness, true));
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
        return Verdict::Violated(step, {InCursorCol("0", "1")});
      }
      if (restored && op.kind == OpKind::kHt) {
        return Verdict::Violated(step, {InCursorCol("1", "0")});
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
    if ((KindsOf(steps) & KindsThat(kSetsRules)) != OpSet()) {
      return Verdict::Violated(0, {InCursorCol("0", "1")});
    }
    if (std::ranges::count(steps, OpKind::kCr, &Op::kind) < 2) return Verdict();
    return Verdict::Violated(1, {InCursorCol("1", "0")});
  };
  const Case rare = {{}, {Op::Of(OpKind::kCr), Op::Of(OpKind::kCr)}};
  const Failure shrunk = ShrinkFailure({rare, judge(rare)->witness}, false, judge, {}).value();
  EXPECT_EQ(shrunk.test_case.steps, rare.steps);
}

FailureKey CauseWith(const std::vector<OpKind>& kinds, const Difference& difference,
                     bool blames_step) {
  Failure failure = {.witness = {static_cast<int>(kinds.size()) - 1, {difference}}};
  for (const OpKind kind : kinds) failure.test_case.steps.push_back(Op::Of(kind));
  return {failure.test_case, failure.witness, blames_step};
}

TEST(FailureKey, IgnoresWhatOnlySetsTheStage) {
  using enum OpKind;
  const FailureKey cause = CauseWith({kPrint, kIl}, InCell(Field::kText), true);
  EXPECT_EQ(cause, CauseWith({kCup, kIl}, InCell(Field::kWidth, Area::kHistory, 3, 1), true));
  EXPECT_NE(cause, CauseWith({kDecstbm, kIl}, InCell(Field::kText), true));
  EXPECT_NE(cause, CauseWith({kPrint, kDl}, InCell(Field::kText), true));
  EXPECT_NE(cause, CauseWith({kPrint, kIl}, InCursorCol(), true));
}

TEST(FailureKey, TakesAllMisplacedStylesForOne) {
  using enum OpKind;
  const FailureKey cause = CauseWith({kSgr, kDecaln}, InCell(Field::kBold), true);
  EXPECT_EQ(cause, CauseWith({kSgr, kDecaln}, InCell(Field::kBackground), true));
  EXPECT_NE(cause, CauseWith({kSgr, kDecaln}, InCell(Field::kText), true));
  EXPECT_NE(CauseWith({kSgr}, InPen(Field::kBold), true),
            CauseWith({kSgr}, InPen(Field::kDim), true));
  EXPECT_EQ(CauseWith({kSnapshot, kDecrc}, InPen(Field::kBold), false),
            CauseWith({kSnapshot, kDecrc}, InPen(Field::kDim), false));
}

TEST(FailureKey, TellsStateThatASnapshotLosesFromAWrongRestore) {
  using enum OpKind;
  EXPECT_EQ(CauseWith({kPrint, kSnapshot}, InCursorCol(), false).Name(), "cursor");
  EXPECT_EQ(CauseWith({kPrint, kSnapshot, kHt}, InCursorCol(), false).Name(), "later-cursor");
}

TEST(FailureKey, TellsABrokenSequenceFromABrokenCharacter) {
  const auto cause = [](const char* bytes) {
    return FailureKey({{}, {Op::WithText(OpKind::kBytes, bytes)}}, {0, {InCursorCol()}}, true);
  };
  EXPECT_EQ(cause("\xe4"), cause("\xff"));
  EXPECT_NE(cause("\xe4"), cause("\x1b["));
}

TEST(FailureKey, TellsEditedTextApartWhereNoStepIsAtFault) {
  using enum OpKind;
  const FailureKey edited = CauseWith({kPrint, kEl}, InCell(Field::kText), false);
  EXPECT_EQ(edited, CauseWith({kPrint, kCup, kEch}, InCell(Field::kText), false));
  EXPECT_NE(edited, CauseWith({kPrint}, InCell(Field::kText), false));
  EXPECT_NE(edited, CauseWith({kPrint, kRi}, InCell(Field::kText), false));
}

}  // namespace
}  // namespace gridcheck
