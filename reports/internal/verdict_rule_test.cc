#include "reports/internal/verdict_rule.h"

#include <gmock/gmock.h>

#include "reports/internal/sample_run.h"

namespace gridcheck {
namespace {

template <typename Change>
RunRecord Concluded(Change change) {
  RunRecord run = SampleRun(0, 10'000);
  run.findings.clear();
  change(run);
  Conclude(run);
  return run;
}

TEST(VerdictRule, CleanNeedsEveryCaseJudgedAndNothingAmiss) {
  EXPECT_EQ(Concluded([](RunRecord&) {}).status, RunStatus::kClean);
  EXPECT_EQ(Concluded([](RunRecord& run) { --run.finished; }).status, RunStatus::kInterrupted);
  for (void (*change)(RunRecord&) : {+[](RunRecord& run) { run.declined = 1; },
                                     +[](RunRecord& run) { run.errors = {"no pipe"}; },
                                     +[](RunRecord& run) {
                                       run.unrepeated = {{"lf-text", 1}};
                                     },
                                     +[](RunRecord& run) { run.ops_judged = run.ops / 2 - 1; },
                                     +[](RunRecord& run) { run.require_coverage = true; }}) {
    EXPECT_EQ(Concluded(change).status, RunStatus::kNoVerdict);
  }
}

TEST(VerdictRule, NamesADeclinedCaseAndItsReason) {
  const RunRecord concluded = Concluded([](RunRecord& run) {
    run.declined = 2;
    run.declined_for = {{"too many links", 2, 77}};
  });
  EXPECT_THAT(concluded.problems,
              testing::ElementsAre(
                  "2 of 10,000 cases could not be judged; case 77 was declined: too many links"));
}

TEST(VerdictRule, AShareAllowsForChance) {
  const auto covering = [](uint64_t cases) {
    return Concluded([=](RunRecord& run) { run.waived = {{"w", "", cases, 0.04}}; }).status;
  };
  EXPECT_EQ(covering(406), RunStatus::kClean);
  EXPECT_EQ(covering(500), RunStatus::kNoVerdict);
}

TEST(VerdictRule, AShareIsOfTheCasesWithoutOddities) {
  const auto covering = [](uint64_t plain, uint64_t odd) {
    return Concluded([=](RunRecord& run) {
             run.odd_cases = 5000;
             run.waived = {{.cases = plain + odd, .max_share = 0.04, .provoked = odd}};
           })
        .status;
  };
  EXPECT_EQ(covering(200, 1000), RunStatus::kClean);
  EXPECT_EQ(covering(300, 0), RunStatus::kNoVerdict);
}

TEST(VerdictRule, CapsTheShareOfDeclinedFrames) {
  const auto declining = [](uint64_t frames) {
    return Concluded([=](RunRecord& run) {
             run.coverage = {{"shift_determined", 8000}, {"shift_ambiguous", frames}};
           })
        .problems;
  };
  EXPECT_THAT(declining(2000), testing::IsEmpty());
  EXPECT_THAT(declining(2001),
              testing::ElementsAre("2001 of 10001 frames were declined, more than the cap of 20%"));
}

}  // namespace
}  // namespace gridcheck
