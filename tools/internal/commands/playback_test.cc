// render, snapshot, log and exec, as a person uses them.

#include <gmock/gmock.h>

#include "tools/internal/testing/shell.h"

namespace gridcheck {
namespace {

using ::testing::HasSubstr;

TEST(RenderCommand, PrintsTheSameStateForCoreAndModel) {
  for (const char* subject : {"core", "model"}) {
    const ShellResult result =
        Shell().Run(Cat("gridcheck render --cols 4 --rows 3 --format json --subject ", subject),
                    "abcdef\r\ng\r\nhijkl\x1b[2;3r\x1b[?6h中xy");
    EXPECT_THAT(result.out,
                HasSubstr(R"("screen":["g","中xy","l"],"cursor":[1,3],"pending_wrap":true,)"
                          R"("history":["abcd","ef"],"wrapped":[1],"history_wrapped":[0],)"
                          R"("margins":[1,2,0,3],"origin_mode":true,"orphans":[])"))
        << result;
  }
}

TEST(RenderCommand, KeepsToItsLimits) {
  const Shell shell;
  EXPECT_EQ(shell.Run("gridcheck render --rows 1 --history 1 --with-history", "a\r\nb\r\nc").out,
            "b\nc\n");
  EXPECT_EQ(shell.Run("gridcheck render --rows 1 --max-marks 1", "e\u0301\u0302").out, "e\u0301\n");
  for (const char* flag : {"--cols 0", "--rows 1025", "--history 1000001", "--max-marks 16"}) {
    const ShellResult result = shell.Run(Cat("gridcheck render ", flag));
    EXPECT_EQ(result.status, 1) << flag;
    EXPECT_THAT(result.err, HasSubstr("must be")) << flag;
  }
}

TEST(RenderCommand, WarnsOnStandardErrorOnly) {
  const ShellResult result = Shell().Run(
      "gridcheck render", "{\"version\":2,\"width\":5,\"height\":1}\n[0,\"o\",\"hi\"]\n[1,\"o");
  EXPECT_EQ(result.status, 0);
  EXPECT_EQ(result.out, "hi\n");
  EXPECT_THAT(result.err, HasSubstr("warning: standard input:3: the recording is cut off"));
}

TEST(SnapshotCommand, RestoresTheStateAndGivesTheTailApart) {
  const Shell shell;
  shell.Write("in",
              "one\r\ntwo\r\nAB\x1b"
              "7\x1b[1;5H\x1b[3");
  const std::string rest = "printf 'mC\\0338D') | gridcheck render --rows 2 --format json";
  const std::string original = shell.Run("(cat in; " + rest).out;
  EXPECT_THAT(original, HasSubstr(R"("screen":["two C","ABD"])"));
  EXPECT_EQ(shell.Run("(gridcheck snapshot in --rows 2; " + rest).out, original);
  EXPECT_EQ(shell.Run("(gridcheck snapshot in --rows 2 --tail t; cat t; " + rest).out, original);
  EXPECT_EQ(shell.Read("t"), "\x1b[3");
}

TEST(LogCommand, JoinsWrapsAndKeepsTheLastStateOfALine) {
  EXPECT_EQ(Shell().Run("gridcheck log --cols 4 --rows 2", "abcdefg\r\n10%\r99%\r\nend").out,
            "abcdefg\n99%\nend\n");
}

TEST(LogCommand, FollowsAStreamThatIsStillOpen) {
  // The writer ends only once the first line has come out.
  EXPECT_EQ(Shell()
                .Run("mkfifo back; (printf 'the first line\\r\\nb\\r\\nc'; read x < back) |"
                     "timeout 20 gridcheck log --rows 2 | (read x; echo $x; echo > back; cat)")
                .out,
            "the first line\nb\nc\n");
}

TEST(LogCommand, FailsOnAFullDisk) {
  EXPECT_EQ(Shell().Run("seq 100 | gridcheck log > /dev/full").status, 1);
}

TEST(ExecCommand, PrintsTheScreenAndPassesOnTheStatus) {
  const Shell shell;
  const ShellResult result = shell.Run(
      "gridcheck exec --cols 30 --rows 3 -- sh -c 'stty size < /dev/tty; echo $TERM; exit 7'");
  EXPECT_EQ(result.out, "3 30\nxterm-256color\n\n");
  EXPECT_EQ(result.status, 7);
  EXPECT_EQ(shell.Run("gridcheck exec -- sh -c 'kill -TERM $$'").status, 143);
  EXPECT_EQ(shell.Run("gridcheck exec --rows 2 -- seq 20000").out, "20000\n\n");
}

TEST(ExecCommand, AnswersQueries) {
  const Shell shell;
  shell.Write("ask", R"(stty raw -echo; printf 'ab\033[6n'; head -c 6 | tail -c 4)");
  EXPECT_EQ(shell.Run("gridcheck exec --rows 1 --timeout 20 -- sh ask").out, "ab1;3R\n");
}

TEST(ExecCommand, ResizesOnlyWhenAllowed) {
  const Shell shell;
  shell.Write(
      "ask",
      R"(stty raw -echo; printf '\033[8;1;9t\033[5n'; x=$(head -c 4); stty size | tr -d '\n')");
  EXPECT_EQ(shell.Run("gridcheck exec --rows 2 -- sh ask").out, "2 80\n\n");
  EXPECT_EQ(shell.Run("gridcheck exec --rows 2 --allow-window-ops -- sh ask").out, "1 9\n");
}

TEST(ExecCommand, TypesPipedInput) {
  EXPECT_EQ(Shell().Run("gridcheck exec --rows 3 --timeout 20 -- tr a-z A-Z", "hi\n").out,
            "hi\nHI\n\n");
}

TEST(ExecCommand, SaysWhyAProgramDidNotFinish) {
  const Shell shell;
  EXPECT_EQ(shell.Run("gridcheck exec --timeout 0 -- sleep 60").status, 124);
  const ShellResult missing = shell.Run("gridcheck exec -- ./no-such-program");
  EXPECT_EQ(missing.status, 1);
  EXPECT_THAT(missing.err, HasSubstr("cannot run \"./no-such-program\": No such file"));
}

}  // namespace
}  // namespace gridcheck
