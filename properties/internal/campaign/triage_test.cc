#include "properties/internal/campaign/triage.h"

#include <gtest/gtest.h>

#include "properties/internal/campaign/campaign.h"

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

std::string CauseWith(const std::vector<OpKind>& kinds, std::string path, bool blames_step) {
  Failure failure = {.witness = {static_cast<int>(kinds.size()) - 1, {{std::move(path)}}}};
  for (const OpKind kind : kinds) failure.test_case.steps.push_back(Op::Of(kind));
  return CauseOf(failure, blames_step);
}

TEST(CauseOf, IgnoresWhatOnlySetsTheStage) {
  using enum OpKind;
  const std::string cause = CauseWith({kPrint, kIl}, "screen[0][0].text", true);
  EXPECT_EQ(cause, CauseWith({kCup, kIl}, "history[3][1].width", true));
  EXPECT_NE(cause, CauseWith({kDecstbm, kIl}, "screen[0][0].text", true));
  EXPECT_NE(cause, CauseWith({kPrint, kDl}, "screen[0][0].text", true));
  EXPECT_NE(cause, CauseWith({kPrint, kIl}, "cursor.col", true));
}

TEST(CauseOf, TakesAllMisplacedStylesForOne) {
  using enum OpKind;
  const std::string cause = CauseWith({kSgr, kDecaln}, "screen[0][0].bold", true);
  EXPECT_EQ(cause, CauseWith({kSgr, kDecaln}, "screen[0][0].background", true));
  EXPECT_NE(cause, CauseWith({kSgr, kDecaln}, "screen[0][0].text", true));
  EXPECT_NE(CauseWith({kSgr}, "pen.bold", true), CauseWith({kSgr}, "pen.dim", true));
  EXPECT_EQ(CauseWith({kSnapshot, kDecrc}, "pen.bold", false),
            CauseWith({kSnapshot, kDecrc}, "pen.dim", false));
}

TEST(CauseOf, TellsStateThatASnapshotLosesFromAWrongRestore) {
  using enum OpKind;
  EXPECT_EQ(CauseWith({kPrint, kSnapshot}, "cursor.col", false), "cursor");
  EXPECT_EQ(CauseWith({kPrint, kSnapshot, kHt}, "cursor.col", false), "later-cursor");
}

TEST(CauseOf, TellsABrokenSequenceFromABrokenCharacter) {
  const auto cause = [](const char* bytes) {
    return CauseOf({{{}, {Op::WithText(OpKind::kBytes, bytes)}}, {0, {{"cursor.col"}}}}, true);
  };
  EXPECT_EQ(cause("\xe4"), cause("\xff"));
  EXPECT_NE(cause("\xe4"), cause("\x1b["));
}

TEST(CauseOf, TellsEditedTextApartWhereNoStepIsAtFault) {
  using enum OpKind;
  const std::string edited = CauseWith({kPrint, kEl}, "screen[0][0].text", false);
  EXPECT_EQ(edited, CauseWith({kPrint, kCup, kEch}, "screen[0][0].text", false));
  EXPECT_NE(edited, CauseWith({kPrint}, "screen[0][0].text", false));
  EXPECT_NE(edited, CauseWith({kPrint, kRi}, "screen[0][0].text", false));
}

}  // namespace
}  // namespace gridcheck
