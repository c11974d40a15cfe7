// --base fails what has got worse, and nothing else.

#include <gmock/gmock.h>

#include "tools/internal/testing/mock.h"

namespace gridcheck {
namespace {

class BaseTest : public testing::Test {
 protected:
  // What the command printed, after its exit status.
  std::string Gate(std::string_view before, std::string_view after,
                   std::string_view command) const {
    WriteMock(shell_, "old", before);
    WriteMock(shell_, "new", after);
    return Outcome(Cat("gridcheck ", command, " --subject new.subject --base old.subject"));
  }
  std::string Outcome(std::string_view script) const {
    const ShellResult result = shell_.Run(script);
    return Cat("exit ", result.status, "\n", result.out, result.err);
  }
  static auto Exits(int status, const std::string& words) {
    return AllOf(testing::StartsWith(Cat("exit ", status)), testing::HasSubstr(words));
  }

  Shell shell_;
};

TEST_F(BaseTest, KnownFaultsPassWithEveryOpJudged) {
  EXPECT_THAT(Gate("cr bs", "cr bs", "run --cases 12 --out out"), Exits(0, "since mock 1: clean"));
  EXPECT_THAT(shell_.Read("out/manifest.json"), testing::HasSubstr(R"("tolerated": [])"));
}

TEST_F(BaseTest, ARegressionBehindAKnownFaultShrinksAndReplays) {
  EXPECT_THAT(Gate("cr", "cr bs", "run --cases 12 --fail-fast --out out"),
              Exits(2, "a regression: after step 2 (bs)"));
  EXPECT_THAT(Outcome("gridcheck report out --out merged"),
              Exits(2, "--subject new.subject --base old.subject"));
  EXPECT_THAT(Gate("cr", "cr bs", "replay out/seeds/grid-regression-bs-cursor.seed"),
              Exits(2, "a regression"));
}

TEST_F(BaseTest, AFixIsListedAndAddsUpOverShards) {
  for (const char* shard : {"1", "2"}) {
    EXPECT_THAT(Gate("cr bs", "cr", Cat("run --cases 8 --shard ", shard, "/2 --out s/", shard)),
                Exits(0, "clean"));
  }
  const std::string whole = Gate("cr bs", "cr", "run --cases 8 --out whole");
  const size_t at = whole.find("fixed: BS gets the cursor's column wrong");
  ASSERT_NE(at, std::string::npos) << whole;
  EXPECT_THAT(Outcome("gridcheck report s"), Exits(0, whole.substr(at, whole.find('\n', at) - at)));
}

TEST_F(BaseTest, JudgingGoesOnAfterAFix) {
  shell_.Write("a.seed", "gridcheck-seed 1\nsize 6x2\nprint \"abc\"\nbs\ncr\n");
  EXPECT_THAT(Gate("bs", "cr", "replay a.seed"),
              AllOf(Exits(2, "a regression: after step 3 (cr)"),
                    testing::HasSubstr("fixed: cursor.col after bs")));
  EXPECT_THAT(Gate("bs", "cr", "shrink a.seed"), Exits(2, "from 3 steps to 2"));
}

TEST_F(BaseTest, AnotherWrongResultFailsUnlessAllowed) {
  shell_.Write("a.seed", "gridcheck-seed 1\nsize 6x4\nprint \"abc\"\ncr\n");
  EXPECT_THAT(Gate("crlf=1", "crlf=2", "replay a.seed"),
              Exits(2, "a change to another wrong result"));
  EXPECT_THAT(Gate("crlf=1", "crlf=2", "replay a.seed --allow-changes"),
              Exits(0, "changed, as allowed"));
}

TEST_F(BaseTest, AStepThatIsRightFromAWrongCursorIsAFix) {
  shell_.Write("a.seed", "gridcheck-seed 1\nsize 6x2\nprint \"abc\"\ncr\nbs\n");
  EXPECT_THAT(Gate("cr bs", "cr", "replay a.seed"), Exits(0, "fixed: cursor.col after bs"));
}

TEST_F(BaseTest, OtherPropertiesAreGatedToo) {
  const std::string run = "gridcheck run --cases 500 --fail-fast --out out --property snapshot";
  const std::string faulty = "fault:snapshot-drops-unfinished";
  EXPECT_THAT(Outcome(Cat(run, " --subject ", faulty, " --base core")), Exits(2, "a regression"));
  EXPECT_THAT(Outcome(Cat(run, " --subject core --base ", faulty)), Exits(0, "fixed: "));
  EXPECT_THAT(Outcome(Cat(run, " --subject ", faulty, " --base ", faulty)),
              Exits(0, "the same program: " + faulty));
}

TEST_F(BaseTest, FlagsThatDoNotGoTogetherAreRefused) {
  EXPECT_THAT(Outcome("gridcheck run --base core --against core --out out"),
              Exits(1, "only one of"));
  EXPECT_THAT(Outcome("gridcheck run --allow-changes --out out"), Exits(1, "needs --base"));
}

}  // namespace
}  // namespace gridcheck
