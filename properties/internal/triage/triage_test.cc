#include "properties/internal/triage/triage.h"

#include <gtest/gtest.h>

#include <algorithm>

#include "model/ops/op_table.h"
#include "properties/internal/campaign/campaign.h"
#include "properties/internal/campaign/tally.h"

namespace gridcheck {
namespace {

// A planted fault that passes for an adapter, and counts how often it is started again.
class RestartCounter final : public Subject {
 public:
  RestartCounter(std::unique_ptr<Subject> core, int& restarts)
      : core_(std::move(core)), info_(core_->info()), restarts_(restarts) {
    info_.in_process = false;
  }
  const SubjectInfo& info() const override { return info_; }
  RunResult Run(const Script& script, OnRead on_read) override {
    return core_->Run(script, on_read);
  }
  absl::Status Restart() override {
    ++restarts_;
    return core_->Restart();
  }

 private:
  std::unique_ptr<Subject> core_;
  SubjectInfo info_;
  int& restarts_;
};

SubjectOpener CountingFault(int& restarts) {
  return [&restarts] {
    OpenedSubject fault = OpenerOf("fault:cuf-keeps-pending-wrap")().value();
    return OpenedSubject{std::make_unique<RestartCounter>(std::move(fault.subject), restarts),
                         fault.policy};
  };
}

TEST(Triage, CountsAKnownCauseWithoutRestartingAnAdapter) {
  int restarts = 0;
  const JudgeSet judges =
      JudgeSet::Open({"grid", CountingFault(restarts)}, /*isolated=*/true).value();
  const Tally tally = JudgeRange(judges, {.seed = 3, .cases = 200}).value();
  ASSERT_GT(tally.sightings.size(), 1U);

  RunRecord run = {.seed = 3};
  Triage triage(judges.at(0), judges.source(), run, nullptr);
  ASSERT_TRUE(triage.Take(tally.sightings[0]).ok());
  EXPECT_GT(std::exchange(restarts, 0), 0);
  ASSERT_TRUE(triage.Take(tally.sightings[1]).ok());
  EXPECT_EQ(restarts, 0);
  ASSERT_EQ(run.findings.size(), 1U);
  EXPECT_EQ(run.findings[0].count, 2U);
}

TEST(Triage, IsCutShortWhenTheRunIsCancelled) {
  int restarts = 0;
  RunRecord run = {.seed = 3, .cases = 200};
  // Only this process, which confirms and shrinks, ever restarts the subject.
  RunCampaign({{.subject = CountingFault(restarts), .cancelled = [&] { return restarts > 0; }}},
              run);
  EXPECT_EQ(run.status, RunStatus::kInterrupted);
  EXPECT_EQ(restarts, 1);
  EXPECT_TRUE(run.findings.empty());
  EXPECT_TRUE(run.problems.empty());
}

// The core with two faults in its snapshots: a common one in the cursor and a rare one in the pen.
class LosesColumnAndBold final : public Subject {
 public:
  const SubjectInfo& info() const override { return core_->info(); }
  RunResult Run(const Script& script, OnRead on_read) override {
    bool restores = false;
    for (const Action action : script.actions()) restores |= action.kind == Action::Kind::kRestore;
    return core_->Run(script, [&](int step, Reading& reading) {
      State state = reading.state();
      if (restores) {
        state.cursor.at.col = 0;
        state.cursor.pending_wrap = false;
        state.cursor.pen.attributes &= ~kBold;
      }
      Reading spoilt(state);
      return on_read(step, spoilt);
    });
  }

 private:
  std::unique_ptr<Subject> core_ = OpenerOf("core")().value().subject;
};

TEST(Triage, BringsOutARareBugFromBehindACommonOne) {
  const SubjectOpener open = [] { return OpenedSubject{std::make_unique<LosesColumnAndBold>()}; };
  const JudgeSet judges = JudgeSet::Open({"snapshot", open}, /*isolated=*/true).value();
  const Tally tally = JudgeRange(judges, {.seed = 3, .cases = 300}).value();
  const auto shows = [](const Sighting& sighting, const char* topic) {
    return TopicsOf(sighting.failure.witness.differences).contains(topic);
  };

  RunRecord run = {.seed = 3};
  Triage triage(judges.at(0), judges.source(), run, nullptr);
  // The one case with the rare bug comes when cases like it are only counted.
  std::optional<Sighting> both;
  int common = 0;
  for (const Sighting& sighting : tally.sightings) {
    if (sighting.name != "cursor") continue;
    if (shows(sighting, "pen.bold")) {
      both = sighting;
    } else if (common++ < 10) {
      ASSERT_TRUE(triage.Take(sighting).ok());
    }
  }
  ASSERT_GE(common, 10);
  ASSERT_TRUE(both && triage.Take(*both).ok());
  EXPECT_EQ(run.findings.back().seed.finding, "pen.bold");
}

}  // namespace
}  // namespace gridcheck
