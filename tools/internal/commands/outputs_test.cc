// What the commands write to: nothing of the user's is lost, and no work is done in vain.

#include <gmock/gmock.h>

#include "tools/internal/testing/mock.h"

namespace gridcheck {
namespace {

using testing::HasSubstr;

class Outputs : public testing::Test {
 protected:
  Outputs() {
    shell_.Write("a.raw", "abc");
    shell_.Write("a.seed", "gridcheck-seed 1\nsize 4x2\nprint \"a\"\n");
  }

  const Shell shell_;
};

TEST_F(Outputs, AFolderWithSomeoneElsesFileOfAResultsNameIsRefused) {
  ASSERT_EQ(shell_.Run("gridcheck run --cases 2 --jobs 1 --out done").status, 0);
  for (const std::string command : {"run --cases 2", "check a.raw", "report done"}) {
    for (const std::string name : {"manifest.json", "summary.md", "junit.xml", "report.html"}) {
      shell_.Run("rm -rf out; cp -r done out");
      shell_.Write("out/" + name, R"({"name": "my gridcheck app"})");
      const ShellResult result = shell_.Run("gridcheck " + command + " --out out");
      EXPECT_EQ(result.status, 1) << command;
      EXPECT_THAT(result.err, HasSubstr(name + ": is not a result of gridcheck's"));
      EXPECT_THAT(shell_.Read("out/" + name), HasSubstr("my gridcheck app"));
    }
  }
}

TEST_F(Outputs, NoneIsOneOfTheCommandsInputs) {
  WriteMock(shell_, "m", "");
  shell_.Write("a.md", "<!-- bench begin -->\n<!-- bench end -->\n");
  ASSERT_EQ(shell_.Run("cp a.raw ascii.vt; cp a.raw a.svg; ln -s m.subject link").status, 0);
  const std::string all = shell_.Run("cat *").out;
  for (const std::string command :
       {"replay a.seed --subject m.subject --html link",
        "replay a.seed --base m.subject --html ./m.subject",
        "compare a.seed --with m.subject --svg m.subject", "export a.seed --as sh >>a.seed",
        "bench ascii.vt --workload ascii --mib 1 --export .",
        "bench a.svg --subject core --mib 1 --runs 1 --judge-ms 0 --page a.md"}) {
    EXPECT_THAT(shell_.Run("gridcheck " + command).err, HasSubstr("is also read")) << command;
    EXPECT_TRUE(shell_.Run("cat *").out == all) << command;
  }
}

// The subject does not start, so the error tells which was tried first.
TEST_F(Outputs, OneThatCannotBeWrittenIsRefusedAtTheStart) {
  shell_.Write("broken.subject", "gridcheck-subject 1\ncommand false\n");
  for (const std::string command :
       {"run --out /proc", "check a.raw --out /proc", "explore --out /proc",
        "replay a.seed --html /proc/a.html", "compare a.seed --with core --svg a.raw/a.svg",
        "export a.seed --as sh --out /proc/new/a.sh"}) {
    const ShellResult result = shell_.Run("gridcheck " + command + " --subject broken.subject");
    EXPECT_EQ(result.status, 1) << command;
    EXPECT_THAT(result.err, HasSubstr("cannot write")) << command;
  }
}

TEST(Help, IsGroupedByTaskWithTheMainPathFirst) {
  EXPECT_THAT(Shell().Run("gridcheck --help").out,
              testing::ContainsRegex("Check a terminal:\n  run .*Read a finding:\n  replay "));
}

TEST(Workflow, LeavesTheJobsSummaryToTheRunWhichWritesIt) {
  EXPECT_THAT(ReadFile("tools/workflows/gridcheck.yml", 1 << 20).value(),
              testing::Not(HasSubstr("GITHUB_STEP_SUMMARY")));
}

}  // namespace
}  // namespace gridcheck
