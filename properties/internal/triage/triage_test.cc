#include "properties/internal/triage/triage.h"

#include <gtest/gtest.h>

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
    return OpenedSubject{std::make_unique<RestartCounter>(std::move(fault.subject), restarts)};
  };
}

TEST(Triage, CountsAKnownCauseWithoutRestartingAnAdapter) {
  int restarts = 0;
  const auto judge = SafeJudge::Open({"grid", CountingFault(restarts)}).value();
  const Tally tally = JudgeRange(judge->judge(), {.seed = 3, .cases = 200}).value();
  ASSERT_GT(tally.sightings.size(), 1U);

  RunRecord run = {.seed = 3};
  Triage triage(*judge, run, nullptr);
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

}  // namespace
}  // namespace gridcheck
