#include <gmock/gmock.h>

#include "reports/internal/sample_run.h"
#include "tools/internal/testing/shell.h"

namespace gridcheck {
namespace {

using ::testing::HasSubstr;

TEST(ReportCommand, MergesShardsFromGnuParallelIntoTheWholeRun) {
  const Shell shell;
  ShellResult result = shell.Run(
      "HOME=$PWD parallel gridcheck run --cases 100 --shard {}/3 --jobs 1 --out shards/{} ::: 1 2 "
      "3 &&"
      "gridcheck run --cases 100 --out whole && gridcheck report shards --out merged");
  ASSERT_EQ(result.status, 0) << result;
  const RunRecord whole = *ReadManifest(shell.Path("whole"));
  const RunRecord merged = *ReadManifest(shell.Path("merged"));
  EXPECT_EQ(merged.judged, 100);
  EXPECT_EQ(merged.digest, whole.digest);
  EXPECT_EQ(merged.coverage, whole.coverage);

  result = shell.Run("gridcheck report shards/1 shards/2");
  EXPECT_EQ(result.status, 1);
  EXPECT_THAT(result.err, HasSubstr("a gap: no shard has cases 67 to 99"));
  result = shell.Run("gridcheck report shards whole");
  EXPECT_EQ(result.status, 1);
  EXPECT_THAT(result.err, HasSubstr("an overlap"));
  EXPECT_EQ(shell.Run("gridcheck report shards --out shards/2").status, 1);
}

TEST(ReportCommand, WritesEachFindingOnceAndEveryKindOfReport) {
  const Shell shell;
  ASSERT_TRUE(WriteManifest(SampleRun(0, 5), shell.Path("a")).ok());
  ASSERT_TRUE(WriteManifest(SampleRun(5, 5), shell.Path("b")).ok());
  shell.Write("step.md", "earlier\n");
  const ShellResult result =
      shell.Run("GITHUB_STEP_SUMMARY=step.md gridcheck report a b --out out");
  EXPECT_EQ(result.status, 2) << result;
  EXPECT_THAT(result.out, HasSubstr("4 cases, shrunk"));
  EXPECT_EQ(shell.Run("ls out/seeds | wc -l").out, "1\n");
  EXPECT_EQ(shell.Read("step.md"), "earlier\n" + shell.Read("out/summary.md") + "\n");
  EXPECT_EQ(shell.Run("xmllint --xpath 'count(//failure)' out/junit.xml").out, "1\n");
}

TEST(ReportCommand, RefusesAFolderWithoutARun) {
  const ShellResult result = Shell().Run("gridcheck report nowhere");
  EXPECT_EQ(result.status, 1);
  EXPECT_THAT(result.err, HasSubstr("nowhere: no manifest.json"));
}

}  // namespace
}  // namespace gridcheck
