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

TEST(PlaybackCommands, KeepEveryCharacterUnlessToldToEraseAsXterm) {
  const Shell shell;
  shell.Write("in", "123456789\x1b[01;31m\x1b[KX\x1b[m\x1b[Kmore\r\n");
  for (const std::string flag : {"", "--erase-as-xterm"}) {
    const std::string flags = "--cols 10 --rows 3 " + flag;
    for (const std::string& command :
         {"render in " + flags, "render in --subject model " + flags, "log in " + flags,
          "snapshot in " + flags, "exec " + flags + " -- cat in"}) {
      const ShellResult result = shell.Run("gridcheck " + command);
      EXPECT_THAT(result.out, HasSubstr("ore")) << command;
      EXPECT_EQ(result.out.find('X') != std::string::npos, flag.empty()) << command;
    }
  }
}

TEST(PlaybackCommands, NeverWriteOverAnInput) {
  const Shell shell;
  shell.Write("in", "text");
  for (const char* command : {"snapshot in --tail in", "snapshot link --tail ./in",
                              "snapshot --tail in <in", "render in >>in", "log in >>link",
                              "log --from-snapshots /dev/null in >>in", "exec true <in >>in"}) {
    const ShellResult result = shell.Run(Cat("ln -sf in link; gridcheck ", command));
    EXPECT_EQ(result.status, 1) << command;
    EXPECT_THAT(result.err, HasSubstr("it is also read as")) << command;
    EXPECT_EQ(shell.Read("in"), "text") << command;
  }
}

TEST(LogCommand, SaysWhyItIsEmpty) {
  for (const char* input : {"\x1b[?1049htext", "\x1b[?1049htext\x1b[?1049l"}) {
    EXPECT_THAT(Shell().Run("gridcheck log", input).err, HasSubstr("alternate screen"));
  }
  EXPECT_EQ(Shell().Run("gridcheck log", "a\x1b[?1049htext\x1b[?1049l").err, "");
}

TEST(RenderCommand, GivesStylesWhenAsked) {
  const Shell shell;
  shell.Write("in", "\x1b[1;31mab\x1b[m\r\nc\x1b[4:3;48;2;1;2;3m\x1b]8;;u\a中");
  for (const char* subject : {"core", "model"}) {
    EXPECT_THAT(
        shell
            .Run(
                Cat("gridcheck render in --rows 1 --format json --with-styles --subject ", subject))
            .out,
        HasSubstr(R"("styles":[{"row":-1,"col":0,"length":2,"fg":1,"bold":true},)"
                  R"({"row":0,"col":1,"length":2,"bg":"#010203","underline":3,"link":";u"}])"));
  }
  EXPECT_THAT(shell.Run("gridcheck render in --format json").out,
              testing::Not(HasSubstr("styles")));
  EXPECT_THAT(shell.Run("gridcheck render in --with-styles").err, HasSubstr("needs --format json"));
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

TEST(LogCommand, LosesNothingToGrepsColours) {
  const std::string grep =
      "echo 0123456789abc | GREP_COLORS= grep --color=always 89 | gridcheck log --cols 10";
  EXPECT_EQ(Shell().Run(grep).out, "0123456789abc\n");
  EXPECT_EQ(Shell().Run(grep + " --erase-as-xterm").out, "012345678abc\n");
}

TEST(LogCommand, IsExactWhenAResizeBringsRowsBack) {
  EXPECT_EQ(Shell()
                .Run("gridcheck log", R"({"version":2,"width":10,"height":3}
[0,"o","1\r\n2\r\n3\r\n4\r\n5"]
[0,"r","10x6"]
[0,"o","\u001b[1;1Hone\u001b[3;1Hthree"]
)")
                .out,
            "one\n2\nthree\n4\n5\n");
}

TEST(LogCommand, CanDropWhatIsRepainted) {
  const char* const frames = "done\r\nf1\x1b[2J\x1b[3J\x1b[Hdone\r\nf2";
  EXPECT_EQ(Shell().Run("gridcheck log", frames).out, "done\nf1\ndone\nf2\n");
  EXPECT_EQ(Shell().Run("gridcheck log --drop-repainted", frames).out, "done\nf2\n");
}

TEST(LogCommand, WritesTheLastScreenWhenItIsInterrupted) {
  for (const auto& [name, status] : {std::pair{"INT", 130}, {"TERM", 143}}) {
    const ShellResult result =
        Shell().Run(Cat("mkfifo in out; gridcheck log --rows 2 < in > out & exec 3> in 4< out;"
                        "printf 'the first line\\r\\nb\\r\\nc' >&3; read x <&4; kill -",
                        name, " $!; cat <&4; wait $!"));
    EXPECT_EQ(result.out, "b\nc\n") << name;
    EXPECT_EQ(result.status, status);
  }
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

TEST(ExecCommand, EndsTheInputOfEveryKindOfReader) {
  const Shell shell;
  const std::string exec = "gridcheck exec --timeout 20 -- ";
  for (const char* input : {"print(6 * 7)\n", "if 1:\n  print(6 * 7)\n"}) {
    const ShellResult result = shell.Run("HOME=. " + exec + "/usr/bin/python3 -q", input);
    EXPECT_EQ(result.status, 0) << result;
    EXPECT_THAT(result.out, HasSubstr("\n42\n"));
  }
  EXPECT_EQ(shell.Run(exec + "sh -c 'cat; cat'", "no newline").status, 0);
}

TEST(ExecCommand, TypesALongLineWhole) {
  for (const int length : {3999, 4000, 4001, 8000, 10'000}) {
    const Shell shell;
    shell.Run("gridcheck exec --timeout 20 -- sh -c 'wc -c > count'",
              std::string(length, 'x') + "\n");
    EXPECT_EQ(shell.Read("count"), Cat(length + 1, "\n"));
  }
}

TEST(ExecCommand, HidesTheCallersTerminal) {
  EXPECT_EQ(Shell()
                .Run("TMUX=a TERM_PROGRAM=b TMUX_TMPDIR=c gridcheck exec --rows 1 -- "
                     "sh -c 'printf %s $TMUX $TERM_PROGRAM $TMUX_TMPDIR'")
                .out,
            "c\n");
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
