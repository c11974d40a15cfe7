#include "properties/internal/campaign/campaign.h"

#include <gmock/gmock.h>

#include <csignal>
#include <stdexcept>

#include "model/ops/op_table.h"
#include "properties/internal/faults/trial.h"
#include "properties/internal/process/wire.h"
#include "properties/internal/subjects/core/core_subject.h"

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
  return [mischief] {
    return OpenedSubject{std::make_unique<MischievousCore>(mischief), kCorePolicy};
  };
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
    EXPECT_EQ(run.findings[0].witness.differences[0].flaw, Flaw::kCrash);
    EXPECT_EQ(run.findings[0].seed.test_case.steps.back().kind, OpKind::kDecaln);
  }
}

TEST(Worker, EndsASubjectThatHangs) {
  Worker worker([](std::string_view /*request*/) {
    ReportStep(0);
    const volatile bool stuck = true;
    while (stuck) {
    }
    return std::string();
  });
  ASSERT_TRUE(worker.Send("", kShortPatienceMs).ok());
  EXPECT_TRUE(std::get<Death>(worker.Receive().value()).breakdown.hang);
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
