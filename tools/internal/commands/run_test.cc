// run, replay and shrink, as a person uses them.

#include <gmock/gmock.h>

#include "seeds/internal/seed.h"
#include "tools/internal/testing/mock.h"

namespace gridcheck {
namespace {

using testing::HasSubstr;

constexpr const char* kOnFaultyCore = " --subject fault:cuf-keeps-pending-wrap";

TEST(RunCommand, FindsShrinksSavesAndReplaysAFault) {
  const Shell shell;
  const ShellResult run =
      shell.Run(Cat("gridcheck run --cases 300 --save --out out", kOnFaultyCore));
  ASSERT_EQ(run.status, 2) << run;
  const RunRecord record = ReadManifest(shell.Path("out")).value();
  ASSERT_EQ(record.findings.size(), 1U);
  const std::string saved = record.findings[0].seed_path;
  EXPECT_THAT(saved, testing::StartsWith("seeds/regressions/"));
  EXPECT_LE(ReadSeed(shell.Path(saved)).value().test_case.steps.size(), 4U);

  const ShellResult replay = shell.Run(run.out.substr(run.out.rfind('\n', run.out.size() - 2)));
  EXPECT_EQ(replay.status, 2) << replay;
  EXPECT_THAT(replay.out, HasSubstr("pending_wrap is true, expected false"));
  EXPECT_EQ(replay.out.find('\x1b'), std::string::npos);
  EXPECT_EQ(shell.Run("gridcheck replay --subject core " + saved).status, 0);
}

TEST(RunCommand, BadUsageIsNoVerdict) {
  const Shell shell;
  for (const char* flags : {"--cases 0", "--cases -1", "--shard 3/2", "--for soon", "--jobs 0",
                            "--property gird", "--subject cor", "--generator x", "--resume --out x",
                            "--property snapshot --subject model"}) {
    const ShellResult result = shell.Run(Cat("gridcheck run ", flags));
    EXPECT_EQ(result.status, 1) << flags;
    EXPECT_THAT(result.err, testing::StartsWith("gridcheck: ")) << flags;
  }
}

TEST(RunCommand, PrintsTheSeedThatItCannotWrite) {
  const Shell shell;
  // Once the run has begun, the subject puts a file where the folder should be.
  shell.Write("m.sh", Cat("touch out/seeds; exec ", MockCommand(), " cr\n"));
  shell.Write("m.subject", "gridcheck-subject 1\ncommand sh m.sh\n");
  const ShellResult result = shell.Run("gridcheck run --subject m.subject --cases 8 --out out");
  EXPECT_EQ(result.status, 1);
  EXPECT_THAT(result.err, HasSubstr("out/seeds"));
  EXPECT_THAT(result.out, HasSubstr("gridcheck-seed 1\n"));
}

TEST(RunCommand, AnInterruptedOrKilledRunLeavesAManifestToResume) {
  for (const auto& [signal, status] :
       {std::pair("TERM", RunStatus::kInterrupted), std::pair("KILL", RunStatus::kRunning)}) {
    const Shell shell;
    shell.Run(Cat("gridcheck run --cases 1000000000 --jobs 1 --out out &\n",
                  "until grep -qs '\"finished\": [1-9]' out/manifest.json; do sleep 0.05; done\n",
                  "kill -", signal, " $!; wait"));
    const RunRecord stopped = ReadManifest(shell.Path("out")).value();
    EXPECT_EQ(stopped.status, status);
    EXPECT_EQ(shell.Run("gridcheck run --resume --out out --seed 2").status, 1);
    EXPECT_EQ(shell.Run("gridcheck run --resume --out out --for 1ms").status, 0);
    const RunRecord resumed = ReadManifest(shell.Path("out")).value();
    EXPECT_GT(resumed.finished, stopped.finished);
    EXPECT_GT(resumed.ops, stopped.ops);
  }
}

TEST(ReplayCommand, JudgesExpectLinesAndShowsEachStep) {
  const Shell shell;
  shell.Write("a.seed", "gridcheck-seed 1\nsize 4x2\nprint \"ab\"\ncr\nexpect row 1 \"ab\"\n");
  shell.Write("b.seed", "gridcheck-seed 1\nsize 4x2\nprint \"ab\"\nexpect cursor 1 1\n");
  shell.Write("c.seed", "gridcheck-seed 1\nsize 4x2\ndecstmb 1 2\n");
  EXPECT_THAT(shell.Run("gridcheck replay a.seed --step").out,
              testing::AllOf(HasSubstr("After step 1, print"), HasSubstr("After step 2, cr")));
  EXPECT_EQ(shell.Run("gridcheck replay a.seed b.seed").status, 2);
  const ShellResult malformed = shell.Run("gridcheck replay a.seed c.seed");
  EXPECT_EQ(malformed.status, 1);
  EXPECT_THAT(malformed.err, testing::AllOf(HasSubstr("c.seed:3: "), HasSubstr("decstbm")));
  EXPECT_EQ(shell.Run("gridcheck replay a.seed --html b.seed").status, 1);
}

TEST(ShrinkCommand, WritesANewSeedAndLeavesTheOriginal) {
  const Shell shell;
  const std::string original =
      "gridcheck-seed 1\nsize 6x4\nsgr 1\nlf\nprint \"qwerty\"\ncuf 3\nprint \"X\"\n";
  shell.Write("long.seed", original);
  const ShellResult result = shell.Run(Cat("gridcheck shrink long.seed --out .", kOnFaultyCore));
  EXPECT_EQ(result.status, 2) << result;
  EXPECT_EQ(ParseSeed(result.out, "output").value().test_case.steps.size(), 2U);
  EXPECT_EQ(shell.Read("long.seed"), original);
  EXPECT_EQ(shell.Run("gridcheck shrink long.seed").status, 0);
}

}  // namespace
}  // namespace gridcheck
