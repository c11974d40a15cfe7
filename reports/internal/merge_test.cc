#include "reports/internal/merge.h"

#include <gmock/gmock.h>

#include "model/ops/op_table.h"
#include "reports/internal/sample_run.h"

namespace gridcheck {
namespace {

using ::testing::HasSubstr;

absl::StatusOr<std::vector<RunRecord>> MergeBySeed(std::vector<Shard> shards) {
  return MergeShards(std::move(shards), [](const Finding& one, const Finding& other) {
    return one.seed == other.seed;
  });
}

std::string Refusal(const RunRecord& one, const RunRecord& other) {
  return std::string(MergeBySeed({{"a", one}, {"b", other}}).status().message());
}

RunRecord CleanRun(uint64_t start, uint64_t cases) {
  RunRecord run = SampleRun(start, cases);
  run.findings.clear();
  run.status = RunStatus::kClean;
  return run;
}

TEST(Merge, AddsCountsAndJoinsEqualFindings) {
  RunRecord late = SampleRun(10, 5);
  late.findings.push_back(SampleFinding({2, 2}, {Op::Of(OpKind::kLf)}));
  const auto runs = MergeBySeed({{"b", late}, {"c", CleanRun(15, 1)}, {"a", SampleRun(0, 10)}});
  ASSERT_TRUE(runs.ok()) << runs.status();
  ASSERT_EQ(runs->size(), 1);
  const RunRecord& run = runs->front();
  EXPECT_EQ(run.status, RunStatus::kViolated);
  EXPECT_EQ(run.start, 0);
  EXPECT_EQ(run.judged, 16);
  EXPECT_EQ(run.digest, 0xD000'0000'0000'0003);
  EXPECT_EQ(run.coverage[0].second, 21);
  EXPECT_EQ(run.waived[0].cases, 9);
  ASSERT_EQ(run.findings.size(), 2);
  EXPECT_EQ(run.findings[0].count, 4);
}

TEST(Merge, KeepsCampaignsApart) {
  RunRecord other = SampleRun();
  other.subject.name = "another";
  EXPECT_EQ(MergeBySeed({{"a", SampleRun()}, {"b", other}})->size(), 2);
}

TEST(Merge, RefusesGapsOverlapsAndMixedBuilds) {
  EXPECT_THAT(Refusal(SampleRun(0, 10), SampleRun(12, 5)),
              HasSubstr("gap: no shard has cases 10 to 11"));
  EXPECT_EQ(Refusal(SampleRun(0, 10), SampleRun(9, 5)), "an overlap: a and b both have case 9");
  RunRecord next = SampleRun(10, 10);
  next.commit = "def";
  EXPECT_THAT(Refusal(SampleRun(0, 10), next), HasSubstr("mixed commits"));
  next = SampleRun(10, 10);
  next.subject.version = "2.0";
  EXPECT_THAT(Refusal(SampleRun(0, 10), next), HasSubstr("mixed subject versions"));
}

TEST(Merge, NoticesThatTheFirstOrLastShardIsMissing) {
  RunRecord shard = SampleRun(10, 10);
  shard.shards = 3;
  shard.whole_cases = 30;
  EXPECT_THAT(Refusal(SampleRun(0, 10), shard), HasSubstr("cases 20 to 29"));
  EXPECT_THAT(Refusal(SampleRun(20, 10), shard), HasSubstr("cases 0 to 9"));
}

TEST(Merge, AnUnfinishedShardIsNeverClean) {
  RunRecord killed = CleanRun(0, 10);
  killed.status = RunStatus::kRunning;
  killed.finished = 4;
  const RunRecord run = MergeBySeed({{"a", killed}, {"b", CleanRun(10, 10)}})->front();
  EXPECT_EQ(run.status, RunStatus::kNoVerdict);
  EXPECT_THAT(run.problems, testing::Contains("a: left a gap, cases 4 to 9"));
}

}  // namespace
}  // namespace gridcheck
