// No run may look better than it was, or worse.

#include <gmock/gmock.h>

#include "absl/base/config.h"
#include "tools/internal/testing/mock.h"

namespace gridcheck {
namespace {

using testing::HasSubstr;
using testing::Not;

MATCHER_P2(Ends, status, words, "") {
  return arg.status == status && (arg.out + arg.err).find(words) != std::string::npos;
}

class VerdictTest : public testing::Test {
 protected:
  ShellResult Run(std::string_view script) const { return shell_.Run(script); }
  ShellResult RunMock(std::string_view flags) const {
    return Run(Cat("gridcheck run --subject m.subject ", flags));
  }
  void Mock(std::string_view options, std::string_view lines = "") const {
    WriteMock(shell_, "m", options, lines);
  }
  void Seed(std::string_view name, std::string_view lines) const {
    shell_.Write(name, Cat("gridcheck-seed 1\n", lines));
  }
  std::string Waiver(std::string_view lines) const {
    Seed("cr.seed", "size 4x2\nprint \"a\"\ncr\n");
    return Cat("waiver w\nreason r\nseed cr.seed\npaths cursor screen\n", lines);
  }
  void RunCleanly() const {
    ASSERT_EQ(Run("gridcheck run --cases 5 --out out").status, 0);
    ASSERT_EQ(GreenFiles(shell_, "out"), "manifest.json\nsummary.md\nreport.html\njunit.xml\n");
  }

  Shell shell_;
};

TEST_F(VerdictTest, AFailureFromTheFourthTerminalOnIsAFindingWithItsEarlierCases) {
  for (const char* fault : {"wrong=4", "die=4", "only=4"}) {
    Mock(fault);
    ASSERT_THAT(RunMock("--cases 6 --jobs 1 --out out"), Ends(2, "only after 3 earlier cases"))
        << fault;
    EXPECT_THAT(Run("cat out/seeds/*").out, HasSubstr("size 1x1\nnext-case 3\nsize 2x1\n"));
    EXPECT_EQ(
        Run("gridcheck replay out/seeds/* --subject m.subject; s=$?; rm -r out; exit $s").status,
        2);
  }
}

TEST_F(VerdictTest, StateThatSurvivesANewTerminalShrinksToTheCaseThatLeftIt) {
  Mock("keeps=k");
  shell_.Write("long.seed",
               "gridcheck-seed 2\nsize 3x2\nlf\nnext-case 2\nprint "
               "\"ijk\"\nnext-case\ncr\nnext-case\nprint \"a\"\n");
  EXPECT_THAT(Run("gridcheck shrink long.seed --subject m.subject"),
              Ends(2, "size 1x1\nprint \"k\"\nnext-case\nsize 2x1\n#"));
}

TEST_F(VerdictTest, AFailureThatCannotBeRepeatedIsCountedAndNoVerdict) {
  // It goes wrong once, and remembers that in a file.
  shell_.Write("once.sh",
               "mkdir first 2>/dev/null || ! mkdir second 2>/dev/null || set -- \"$@\" "
               "only=3\nexec \"$@\"\n");
  Mock("");
  Run("sed -i 's/^command /command sh once.sh /' m.subject");
  EXPECT_THAT(RunMock("--cases 4 --jobs 1 --out out"),
              Ends(1, "seen in 1 of 4 cases, first in case 1, but could not be repeated"));
  EXPECT_EQ(RunMock("--out out --resume").status, 1);
  EXPECT_EQ(Run("gridcheck report out --out merged").status, 1);
}

TEST_F(VerdictTest, AHangOnAHugeCountIsOneFindingAndCostsNoOtherOp) {
  Mock("counts");
  const ShellResult run = RunMock("--cases 200 --jobs 1 --out out");
  EXPECT_THAT(run, Ends(2, "CUB hangs the terminal with a huge parameter"));
  EXPECT_EQ(Run("ls out/seeds | wc -l").out, "1\n");
}

TEST_F(VerdictTest, BothGatesHoldACoreToWhatItRedrew) {
  Mock("stale=0");
  WriteMock(shell_, "old", "stale=0");
  const std::string cases = " --property damage --cases 20 ";
  ASSERT_EQ(Run(Cat("gridcheck baseline", cases, "--subject m.subject --out gated.subject")).status,
            0);
  const std::string gates[] = {"--subject gated.subject", "--subject m.subject --base old.subject"};
  const auto run = [&](const std::string& gate) {
    return Run(Cat("gridcheck run", cases, "--out out ", gate));
  };
  for (const std::string& gate : gates) EXPECT_EQ(run(gate).status, 0) << gate;
  Run("sed -i s/stale=0/stale=1/ m.subject gated.subject");
  for (const std::string& gate : gates) EXPECT_THAT(run(gate), Ends(2, " stale")) << gate;
}

TEST_F(VerdictTest, AnEarlierMergeDoesNotSpeakForShardsThatRanAgain) {
  for (const std::string out : {"shards", "shards/all"}) {
    const std::string shards =
        "for k in 1 2; do gridcheck run --subject m.subject --cases 8 --shard $k/2 --out "
        "shards/$k; done; ";
    Mock("");
    ASSERT_EQ(Run(Cat("rm -rf shards; ", shards, "gridcheck report shards --out ", out)).status, 0);
    Mock("cr");
    EXPECT_THAT(Run(shards + "gridcheck report shards"), Ends(2, "2 runs merged: violated"));
  }
}

TEST_F(VerdictTest, NoGreenFileOutlivesALaterStart) {
  shell_.Write("a.raw", "abc");
  shell_.Write("broken.subject", "gridcheck-subject 1\ncommand false\n");
  for (const char* start :
       {"gridcheck run --for 20s --out out & while ! grep -qs running out/manifest.json; do sleep "
        "0.01; done; kill -9 $!",
        "gridcheck run --cases 4 --shard 1/2 --out half; gridcheck report half --out out",
        "gridcheck check a.raw --subject broken.subject --out out",
        "gridcheck run --property none --out out", "gridcheck run --seed 9 --resume --out out",
        "trap '' XFSZ; ulimit -f 16; gridcheck run --cases 5 --out out"}) {
    RunCleanly();
    shell_.Write("out/seeds/mine.seed", "mine");
    Run(start);
    EXPECT_EQ(GreenFiles(shell_, "out"), "") << start;
    EXPECT_EQ(shell_.Read("out/seeds/mine.seed"), "mine");
  }
}

TEST_F(VerdictTest, ASecondRunIntoOneFolderIsRefused) {
  EXPECT_THAT(Run("gridcheck run --for 20s --jobs 1 --out out & while ! test -e out/manifest.json; "
                  "do sleep 0.01; done\n"
                  "gridcheck run --cases 5 --out out; s=$?; kill $!; wait; exit $s"),
              Ends(1, "out: another run is using this folder"));
}

TEST_F(VerdictTest, AShareIsOfTheWholeRunAndAnOverrunGivesASeed) {
  Mock("cr", Waiver("when cr\nshare 1%\n"));
  EXPECT_THAT(RunMock("--cases 40 --out whole"),
              Ends(1, "more than its share of 1%; one of them is whole/seeds/grid-waived-w.seed"));
  EXPECT_THAT(Run("gridcheck replay whole/seeds/*.seed --subject m.subject"),
              Ends(2, "after step 2 (cr)"));
  EXPECT_THAT(Run("for k in 1 2 3 4 5 6 7 8 9 10; do gridcheck run --subject m.subject --cases 20 "
                  "--shard $k/10 --jobs 1 --out s/$k >/dev/null; done\n"
                  "gridcheck report s"),
              Ends(1, "more than its share"));
}

TEST_F(VerdictTest, TooFewOpsJudgedIsNoVerdictUnlessTheFloorIsLowered) {
  const std::string waiver = Waiver("when any\nshare 100%\n");
  Mock("blank", waiver);
  EXPECT_THAT(RunMock("--cases 8"), Ends(1, "below the floor of 50%"));
  EXPECT_EQ(RunMock("--cases 8 --min-judged 1%").status, 0);
  Mock("blank", "min-judged 0%\n" + waiver);
  EXPECT_EQ(RunMock("--cases 8").status, 0);
}

TEST_F(VerdictTest, EachLineOfAWaiverCanBeStale) {
  const std::string waiver = Waiver("when cr\nwhen bs\nshare 100%\n");
  Mock("cr bs", waiver);
  EXPECT_EQ(RunMock("--cases 5").status, 0);
  Mock("cr", waiver);
  EXPECT_THAT(RunMock("--cases 5"), Ends(1, "the line `when bs` of waiver w is stale"));
  Mock("bs", waiver);
  const ShellResult pinned_mended = RunMock("--cases 5");
  EXPECT_THAT(pinned_mended, Ends(1, "the line `when cr` of waiver w is stale"));
  EXPECT_THAT(pinned_mended.out, HasSubstr("`when bs` is still needed"));
  EXPECT_THAT(pinned_mended.out, Not(HasSubstr("remove the waiver")));
}

TEST_F(VerdictTest, ReplaySaysWhichExpectLinesItSkipped) {
  Mock("");
  Seed("a.seed", "size 4x2\nprint \"a\"\nexpect history 7\n");
  EXPECT_THAT(Run("gridcheck replay a.seed --subject m.subject --html a.html"),
              Ends(1, "skipped `expect history 7`: mock does not show history"));
  EXPECT_THAT(shell_.Read("a.html"), HasSubstr(R"("status":"no verdict")"));
  Seed("a.seed", "size 4x2\nprint \"a\"\nexpect history 7\nexpect row 1 \"a\"\n");
  EXPECT_THAT(Run("gridcheck replay a.seed --subject m.subject"),
              Ends(0, "skipped `expect history 7`"));
}

TEST_F(VerdictTest, ASeedThatFailsOnlyWhenPlayedAgainHasNoVerdict) {
  Mock("wrong=3");  // The first terminal is not judged.
  Seed("a.seed", "size 4x2\nprint \"a\"\n");
  EXPECT_THAT(Run("gridcheck replay a.seed --subject m.subject"), Ends(1, "when played again"));
}

TEST_F(VerdictTest, AFalseExpectRowMarksItsCell) {
  Seed("a.seed", "size 4x1\nprint \"abc\"\nexpect row 1 \"abX\"\nprint \"d\"\n");
  EXPECT_THAT(Run("gridcheck replay a.seed --html a.html"), Ends(2, "│  ^ │"));
  EXPECT_THAT(shell_.Read("a.html"),
              testing::ContainsRegex(R"("lines":\[\[1,0,[0-9]+,[0-9]+,\[2\]\]\])"));
}

TEST_F(VerdictTest, ASeedOfAnotherSubjectHasNoVerdictUnlessOursIsAskedFor) {
  Seed("a.seed", "subject xtermjs\nprint \"a\"\n");
  Seed("ours.seed", "print \"a\"\n");
  EXPECT_THAT(Run("gridcheck replay a.seed"), Ends(1, "replay a.seed --subject xtermjs\n"));
  EXPECT_THAT(Run("gridcheck replay a.seed ours.seed"), Ends(1, "ours.seed: grid on core held"));
  EXPECT_THAT(Run("gridcheck replay a.seed --subject core"), Ends(0, "grid on core held"));
}

TEST_F(VerdictTest, ResumingNeedsTheSameSubject) {
  shell_.Write("broken.subject", "gridcheck-subject 1\ncommand false\n");
  EXPECT_THAT(Run("gridcheck run --subject broken.subject --out a; gridcheck run --resume --out a"),
              Ends(1, "another --subject"));
  Mock("slow=20");
  ASSERT_EQ(RunMock("--cases 500 --for 0.01s --out b").status, 0);
  EXPECT_THAT(Run("gridcheck run --resume --out b"), Ends(1, "another subject"));
  Mock("blind");
  EXPECT_THAT(RunMock("--resume --out b"), Ends(1, "another subject"));
  Mock("");
  EXPECT_THAT(RunMock("--resume --out b"), Ends(0, "500 cases judged"));
}

TEST_F(VerdictTest, ProbeRefusesAnAdapterThatShowsNothing) {
  Mock("blank");
  EXPECT_THAT(Run("gridcheck probe --subject m.subject"), Ends(1, "FAILED text"));
}

TEST_F(VerdictTest, ShardsThatStoppedEarlyMergeAndSayWhatWasLeftOut) {
  const auto merged = [&](std::string_view flags) {
    return Run(
        Cat("for k in 1 2; do gridcheck run --subject m.subject --cases 100000 --shard $k/2 --out "
            "s/$k ",
            flags, "; done >log; gridcheck report s"));
  };
  Mock("");
  EXPECT_THAT(merged("--for 0.05s"), Ends(0, " to 49999, as it was told to stop early"));
  Mock("cr");
  EXPECT_THAT(merged("--fail-fast"), Ends(2, "s/2: left out cases 500"));
}

TEST_F(VerdictTest, ARunThatTimeCutShortGoesOn) {
  const auto finished = [&](std::string_view flags) {
    return std::stoi(Run(Cat("gridcheck run --for 0.05s --out out ", flags,
                             " >log && sed -n 's/.*\"finished\"://p' out/manifest.json"))
                         .out);
  };
  const int first = finished("--cases 10000000");
  EXPECT_GT(finished("--cases 10000000 --resume"), first);
}

#ifndef ABSL_HAVE_ADDRESS_SANITIZER  // Which needs terabytes of address space.
TEST_F(VerdictTest, RunningOutOfMemoryIsNoCrashOfTheSubject) {
  Seed("a.seed", "size 4096x1024\nprint \"a\"\n");
  EXPECT_THAT(Run("ulimit -v 300000; gridcheck replay a.seed --quiet"), Ends(1, "out of memory"));
}
#endif

TEST_F(VerdictTest, AHistoryThatResizesKeepStretchingIsNeitherALeakNorAHang) {
  Seed("cycle.seed",
       "property footprint\nsize 8x2\nhistory 16\ncup 2 1\nprint \" 文 𠀀a \"\n"
       "resize 1x2\nnel\nnel\nresize 8x2\n");
  EXPECT_THAT(Run("gridcheck replay cycle.seed"), Ends(1, "rightly stretch its history"));
}

TEST_F(VerdictTest, LinksPastTheCoresLimitAreDeclined) {
  std::string links;
  for (int i = 0; i < 70'000; ++i) links += Cat("\\e]8;;x:", i, "\\ax");
  Seed("a.seed", Cat("bytes \"", links, "\"\n"));
  EXPECT_THAT(Run("gridcheck replay a.seed --quiet"),
              Ends(1, "declined: step 1 is past the subject's limit"));
}

}  // namespace
}  // namespace gridcheck
