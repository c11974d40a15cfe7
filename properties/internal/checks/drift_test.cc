#include <gtest/gtest.h>

#include <functional>
#include <initializer_list>
#include <utility>

#include "model/reference/reference.h"
#include "properties/internal/checks/lockstep.h"

namespace gridcheck {
namespace {

// The model, except that a resize goes through one column and one row. So it loses other text than
// the model, and leaves its cursors and tab stops elsewhere.
class CrudeResizer final : public Subject {
 public:
  explicit CrudeResizer(std::function<void(State&)> spoil = {}) : spoil_(std::move(spoil)) {
    info_.abilities.reflow = false;
  }

  const SubjectInfo& info() const override { return info_; }

  RunResult Run(const Script& script, OnRead on_read) override {
    Reference model;
    model.Reset(script.config());
    bool resized = false;
    for (const Action& action : script.actions()) {
      if (action.kind == Action::Kind::kWrite) {
        model.Apply(Op::WithText(OpKind::kBytes, std::string(script.BytesOf(action))));
      } else if (action.kind == Action::Kind::kResize) {
        if (action.size == model.state().size) continue;
        model.Apply(Op::Of(OpKind::kResize, 1, 1));
        model.Apply(Op::Of(OpKind::kResize, action.size.cols, action.size.rows));
        resized = true;
      } else {
        State state = model.state();
        if (resized && spoil_) spoil_(state);
        Reading reading(state);
        if (!on_read(action.step, reading)) break;
      }
    }
    return std::nullopt;
  }

 private:
  SubjectInfo info_ = {.scope = Scope::All()};
  std::function<void(State&)> spoil_;
};

// The step, from 0, at which a subject that is spoiled from its first resize on fails; or -1.
int FailingStep(std::function<void(State&)> spoil) {
  Case test_case = {{{4, 3}}};
  for (const char* line : {"print \"abcdefg\"", "resize 3 2", "lf", "cup", "ed 2", "lf", "ris"}) {
    test_case.steps.push_back(ParseOp(line).value());
  }
  CrudeResizer subject(std::move(spoil));
  Evidence evidence;
  return Lockstep({&subject}).Judge(test_case, evidence).value().witness.step;
}

TEST(ResizeWithoutReflow, WhatIsTrueOfAllTerminalsIsCheckedAtOnce) {
  EXPECT_EQ(FailingStep({}), -1);
  EXPECT_EQ(FailingStep([](State& state) { state.cursor.at.col = 3; }), 1);
  EXPECT_EQ(FailingStep([](State& state) { state.screen.pop_back(); }), 1);
  EXPECT_EQ(FailingStep([](State& state) { state.screen[0].cells[2].width = 2; }), 1);
  EXPECT_EQ(FailingStep([](State& state) { state.margins.bottom = 0; }), 1);
  EXPECT_EQ(FailingStep([](State& state) { state.modes.autowrap = false; }), 1);
}

TEST(ResizeWithoutReflow, EachPartIsComparedAgainOnceItIsOverwritten) {
  EXPECT_EQ(FailingStep([](State& state) { state.cursor.at.col = 1; }), 3);
  EXPECT_EQ(FailingStep([](State& state) { state.screen[0].cells[0].text = U"x"; }), 4);
  EXPECT_EQ(FailingStep([](State& state) { state.tab_stops[1] = 1; }), 6);
}

TEST(ResizeWithoutReflow, GeneratedCasesAllowAnotherWayToResize) {
  CrudeResizer subject;
  Lockstep lockstep({&subject});
  const Recipe recipe = {.sources = {{"reflow"}, {"pairs", 2}, {"mixed"}}};
  Case test_case;
  int resized = 0;
  for (uint64_t index = 0; index < 1500; ++index) {
    Rng rng = RngFor(1, index);
    GenerateCase(recipe, subject.info().abilities, index, rng, test_case);
    if (!KindsOf(test_case.steps).Has(OpKind::kResize)) continue;
    ++resized;
    Evidence evidence;
    const Verdict verdict = lockstep.Judge(test_case, evidence).value();
    ASSERT_FALSE(verdict.violated()) << "case " << index << ", step " << verdict.witness.step
                                     << ": " << verdict.witness.differences[0].Path();
  }
  EXPECT_GT(resized, 700);
}

}  // namespace
}  // namespace gridcheck
