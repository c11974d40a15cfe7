#include "properties/internal/campaign/campaign.h"

#include <gmock/gmock.h>

#include <csignal>
#include <stdexcept>

#include "model/internal/op_table.h"
#include "properties/internal/campaign/wire.h"
#include "properties/internal/faults/trial.h"
#include "properties/internal/subjects/core_subject.h"

namespace gridcheck {
namespace {

using Mischief = std::function<absl::Status(const Script&)>;

// The core, which first does some mischief with each script.
class MischievousCore final : public Subject {
 public:
  explicit MischievousCore(Mischief mischief) : mischief_(std::move(mischief)) {}
  const SubjectInfo& info() const override { return core_->info(); }
  RunResult Run(const Script& script, OnRead on_read) override {
    const absl::Status status = mischief_(script);
    return status.ok() ? core_->Run(script, on_read) : status;
  }

 private:
  Mischief mischief_;
  std::unique_ptr<Subject> core_ = MakeCoreSubject();
};

SubjectOpener CoreThat(const Mischief& mischief) {
  return [mischief] { return OpenedSubject{std::make_unique<MischievousCore>(mischief)}; };
}

SubjectOpener CoreThatOnDecaln(void (*mishap)()) {
  return CoreThat([mishap](const Script& script) {
    for (const Action& action : script.actions()) {
      if (script.BytesOf(action) == "\x1b#8") mishap();
    }
    return absl::OkStatus();
  });
}

RunRecord Campaigned(const CampaignOptions& options, uint64_t cases, uint64_t start = 0) {
  RunRecord run = {.seed = 3, .start = start, .cases = cases};
  RunCampaign(options, run);
  return run;
}

std::string Gist(const RunRecord& run) {
  std::string gist = std::to_string(run.digest) + " " + std::to_string(run.ops_judged);
  for (const auto& [name, count] : run.coverage) gist += " " + std::to_string(count);
  for (const Finding& finding : run.findings) {
    gist += "\n" + std::to_string(finding.count) + " " + FormatSeed(finding.seed);
  }
  return gist;
}

TEST(Campaign, DoesNotDependOnTheJobs) {
  const JudgeOptions faulty = {"grid", OpenerOf("fault:cuf-keeps-pending-wrap")};
  const RunRecord alone = Campaigned({faulty, /*jobs=*/1}, 200);
  ASSERT_EQ(alone.findings.size(), 1U);
  EXPECT_GT(alone.findings[0].count, 1U);
  EXPECT_EQ(Gist(alone), Gist(Campaigned({faulty, /*jobs=*/3}, 200)));
}

TEST(Campaign, RangesAddUpAndAnInterruptedRunResumes) {
  const RunRecord whole = Campaigned({}, 600);
  EXPECT_EQ(whole.status, RunStatus::kClean);
  EXPECT_EQ(whole.digest, Campaigned({}, 250).digest + Campaigned({}, 350, 250).digest);

  RunRecord run = Campaigned(
      {.on_progress = [](const RunRecord& so_far) { return so_far.finished < 20; }}, 600);
  EXPECT_EQ(run.status, RunStatus::kInterrupted);
  EXPECT_LT(run.finished, 600U);
  RunCampaign({}, run);
  EXPECT_EQ(Gist(run), Gist(whole));
}

TEST(Campaign, ASituationNeverReachedIsNoVerdict) {
  const RunRecord run = Campaigned({.require_coverage = true}, 2);
  EXPECT_EQ(run.status, RunStatus::kNoVerdict);
  EXPECT_THAT(run.problems, testing::Contains(testing::HasSubstr("no case reached")));
}

TEST(Campaign, ACrashOrAnExceptionIsAShrunkFindingAndTheRunGoesOn) {
  for (void (*mishap)() :
       {+[] { std::raise(SIGKILL); }, +[] { throw std::logic_error("mishap"); }}) {
    const RunRecord run = Campaigned({{"grid", CoreThatOnDecaln(mishap)}, /*jobs=*/2}, 60);
    EXPECT_EQ(run.status, RunStatus::kViolated);
    EXPECT_EQ(run.finished, 60U);
    EXPECT_EQ(run.digest, Campaigned({}, 60).digest);
    ASSERT_FALSE(run.findings.empty());
    EXPECT_EQ(run.findings[0].witness.differences[0].path, kCrashPath);
    EXPECT_EQ(run.findings[0].seed.test_case.steps.back().kind, OpKind::kDecaln);
  }
}

TEST(Worker, EndsASubjectThatHangs) {
  Worker worker({"grid", CoreThatOnDecaln([] {
                   const volatile bool stuck = true;
                   while (stuck) {
                   }
                 })});
  const Case test_case = {{}, {Op::Of(OpKind::kDecaln)}};
  ASSERT_TRUE(worker.Send(Task::kRule, Pack(test_case), kShortPatienceMs).ok());
  EXPECT_TRUE(std::get<Death>(worker.Receive().value()).breakdown.hang);
}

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
  // Text crashes a grid of one column, and DECALN any grid.
  const auto judge = [](const Case& test_case) -> absl::StatusOr<Verdict> {
    for (int step = 0; const Op& op : test_case.steps) {
      const bool narrow_text = op.kind == OpKind::kPrint && test_case.config.size.cols == 1;
      if (narrow_text || WireBytes(op) == "\x1b#8") return VerdictOf({step, false, "SIGSEGV"});
      ++step;
    }
    return Verdict();
  };
  const Case rare = {{}, {Op::Print("a"), Op::WithText(OpKind::kBytes, "\x1b#8")}};
  const Failure shrunk = ShrinkFailure({rare, judge(rare)->witness}, true, judge, {}).value();
  EXPECT_EQ(shrunk.test_case.steps, std::vector{Op::Of(OpKind::kDecaln)});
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

TEST(Trial, TellsItsFourFailuresApart) {
  const TrialOptions brief = {.seeds = 1, .cases = 40};
  const SubjectOpener loses_tail = OpenerOf("fault:snapshot-drops-unfinished");
  const SubjectOpener broken =
      CoreThat([](const Script&) { return absl::InternalError("no pipe"); });
  EXPECT_EQ(TryFault(loses_tail, "reveal", brief).sentence, Sentence::kConvicted);
  EXPECT_EQ(TryFault(loses_tail, "grid", brief).sentence, Sentence::kOtherProperty);
  EXPECT_EQ(TryFault(OpenerOf("core"), "grid", brief).sentence, Sentence::kNotFound);
  EXPECT_EQ(TryFault(loses_tail, "reveal", {.cases = 0}).sentence, Sentence::kJudgedNothing);
  EXPECT_EQ(TryFault(broken, "grid", brief).message,
            "base seed 1: the harness broke: case 0: no pipe");
}

}  // namespace
}  // namespace gridcheck
