#include "properties/internal/checks/lockstep.h"

#include <gmock/gmock.h>

#include <functional>

#include "model/base/cat.h"
#include "model/ops/op_table.h"
#include "properties/internal/catalog/catalog.h"
#include "properties/internal/checks/parting.h"
#include "properties/internal/generators/generator.h"
#include "properties/internal/probes/conformance.h"

namespace gridcheck {
namespace {

// The model, with each state that it shows passed through a function.
class RetouchedSubject : public Subject {
 public:
  using Retouch = std::function<void(int step, int reads_before, State& state)>;
  explicit RetouchedSubject(Retouch retouch) : retouch_(std::move(retouch)) {}

  const SubjectInfo& info() const override { return model_->info(); }

  RunResult Run(const Script& script, OnRead on_read) override {
    for (const Action& action : script.actions()) {
      whole_reads += action.kind == Action::Kind::kRead && !action.recent ? 1 : 0;
    }
    int reads_before = 0;
    return model_->Run(script, [&](int step, Reading& reading) {
      ++reads;
      State state = reading.state();
      retouch_(step, reads_before++, state);
      Reading retouched(state);
      return on_read(step, retouched);
    });
  }

  int reads = 0;
  int whole_reads = 0;

 private:
  std::unique_ptr<Subject> model_ = OpenSubject("model").value().subject;
  Retouch retouch_;
};

Case LineFeeds(int count, Size size = {1, 1}) {
  return {{size}, std::vector(count, Op::Of(OpKind::kLf))};
}

TEST(SettledSteps, MayBeThoseOfAnotherCase) {
  RetouchedSubject subject([](int, int, State&) {});
  Lockstep lockstep({&subject});
  for (const char* text : {"a", "b"}) {
    Evidence evidence = {.settled = 1};
    const Case test_case = {{{4, 2}}, {Op::Print(text), Op::Print("c")}};
    EXPECT_EQ(lockstep.Judge(test_case, evidence)->outcome, Outcome::kHeld) << text;
  }
}

TEST(SettledSteps, OfALongCaseAreSentOneByOneIfTheSubjectMindsLater) {
  struct MindsLongWrites final : RetouchedSubject {
    MindsLongWrites()
        : RetouchedSubject([this](int step, int, State& state) {
            if (upset && step >= 12) state.screen[0].cells[0].text = U"x";
          }) {}
    RunResult Run(const Script& script, OnRead on_read) override {
      upset = (*script.actions().begin()).length > 1;
      return RetouchedSubject::Run(script, on_read);
    }
    bool upset = false;
  } subject;
  Evidence evidence = {.settled = 11};
  EXPECT_TRUE(Held(Lockstep({&subject}).Judge(LineFeeds(600), evidence)));
}

TEST(LongCases, AreComparedAfterEveryOpButOldHistoryOnlyNowAndThen) {
  RetouchedSubject subject([](int, int, State&) {});
  Evidence evidence;
  EXPECT_TRUE(Held(Lockstep({&subject}).Judge(LineFeeds(600), evidence)));
  EXPECT_EQ(subject.reads, 600);
  EXPECT_LT(subject.whole_reads, 60);
}

TEST(LongCases, AFaultIsPutDownToItsStepWhereverItLies) {
  for (const int row : {0, 549}) {
    RetouchedSubject subject([&](int step, int, State& state) {
      if (step >= 550) state.history[row].cells[0].text = U"x";
    });
    Trace trace;
    Evidence evidence = {.trace = &trace};
    const Verdict verdict = Lockstep({&subject}).Judge(LineFeeds(600), evidence).value();
    ASSERT_TRUE(verdict.violated());
    EXPECT_EQ(verdict.witness.step, 550);
    EXPECT_EQ(verdict.witness.differences.at(0).row, row);
    EXPECT_EQ(trace.frames.back().step, 550);
    EXPECT_EQ(RowText(trace.frames.back().actual.history[row]), "x");
    EXPECT_THAT(trace.frames.back().actual.history[100].cells, testing::IsEmpty());
  }
}

TEST(LongCases, AreComparedNearTheCursorOnlyIfTheRulesChangeNoOtherRow) {
  struct NearReading : Reading {
    NearReading(const State& now, std::vector<Row>& screen_before, int& near_reads)
        : Reading(now), before(screen_before), count(near_reads) {}
    bool MatchesNearCursor(const State& expected, Scope /*scope*/) override {
      ++count;
      before[expected.cursor.at.row] = expected.screen[expected.cursor.at.row];
      return before == expected.screen;
    }
    std::vector<Row>& before;
    int& count;
  };
  struct Watched : RetouchedSubject {
    Watched() : RetouchedSubject([](int, int, State&) {}) {}
    RunResult Run(const Script& script, OnRead on_read) override {
      std::vector<Row> before;
      BlankRows(script.config().size, before);
      return RetouchedSubject::Run(script, [&](int step, Reading& reading) {
        NearReading near(reading.state(), before, near_reads);
        const bool go_on = on_read(step, near);
        before = reading.state().screen;
        return go_on;
      });
    }
    int near_reads = 0;
  } subject;
  Abilities abilities;
  abilities.ops = abilities.ops.Without({OpKind::kBytes, OpKind::kSnapshot});
  for (uint64_t index = 0; index < 40; ++index) {
    Rng rng = RngFor(1, index);
    Case joined = {{{6, 4}}};
    for (Case part; joined.steps.size() < 600;) {
      GenerateCase({.sources = {{"mixed"}}}, abilities, index, rng, part);
      joined.steps.insert(joined.steps.end(), part.steps.begin(), part.steps.end());
    }
    Evidence evidence;
    EXPECT_TRUE(Held(Lockstep({&subject}).Judge(joined, evidence))) << index;
  }
  EXPECT_GT(subject.near_reads, 5000);
}

TEST(LongCases, TwinsTakeTurnsAndMissNoRead) {
  RetouchedSubject sound([](int, int, State&) {});
  for (const int spoiled : {0, 4, 5, 11, 12}) {
    RetouchedSubject subject([&](int step, int, State& state) {
      if (step == spoiled) state.screen[0].cells[0].text = U"x";
    });
    Evidence evidence;
    const Verdict verdict = Parting(subject, sound, subject.info().scope)
                                .Judge(LineFeeds(12, {1000, 45}), evidence)
                                .value();
    EXPECT_EQ(verdict.witness.step, spoiled < 12 ? spoiled : -1);
    EXPECT_EQ(subject.reads, 1 + std::min(spoiled + 1, 12));  // The first is of the fresh terminal.
  }
}

TEST(Conformance, PutsATitleThatOnlyOsc0SetsDownToTheCore) {
  class NoOsc2 final : public RetouchedSubject {
   public:
    NoOsc2()
        : RetouchedSubject([this](int, int, State& state) {
            if (sent_osc_2_) state.settings.title.clear();
          }) {}
    RunResult Run(const Script& script, OnRead on_read) override {
      sent_osc_2_ = false;
      for (const Action& action : script.actions())
        sent_osc_2_ |= script.BytesOf(action).starts_with("\x1b]2;");
      return RetouchedSubject::Run(script, on_read);
    }

   private:
    bool sent_osc_2_ = false;
  } subject;
  const Conformance conformance = CheckConformance(subject).value();
  EXPECT_TRUE(conformance.passed) << conformance.summary;
  EXPECT_THAT(conformance.findings, testing::HasSubstr(R"(with the bytes "\e]2;a\e\\")"));
}

TEST(Conformance, NoticesAReadThatChangesTheState) {
  RetouchedSubject subject([](int, int reads_before, State& state) {
    if (reads_before > 0) state.cursor.at.col = 0;
  });
  EXPECT_THAT(CheckConformance(subject).value().summary,
              testing::StartsWith("FAILED read changes nothing"));
}

}  // namespace
}  // namespace gridcheck
