// Live terminals, `here` and `compare`. The terminal is `gridcheck exec`, so our own core.

#include <gmock/gmock.h>

#include "properties/internal/catalog/catalog.h"
#include "tools/internal/testing/shell.h"

namespace gridcheck {
namespace {

using testing::HasSubstr;
using testing::Not;

class Live : public testing::Test {
 protected:
  // `between` stands between the core and the agent.
  void WriteTerminal(const std::string& name, const std::string& between = "") const {
    shell_.Write(name + ".subject", Cat("gridcheck-subject 1\nterminal gridcheck exec "
                                        "--erase-as-xterm --cols ${cols} --rows ${rows} "
                                        "--allow-window-ops -- ",
                                        between, " ${agent}\ndisplay none\nhang-after 0.1s\n"));
  }

  void WriteFaultyTerminal(const std::string& fault) const {
    ASSERT_EQ(shell_.Run("cp \"$TOP\"/tools/internal/testing/faulty_terminal.py .").status, 0);
    WriteTerminal(fault, "/usr/bin/python3 -S faulty_terminal.py " + fault);
  }

  const Shell shell_;
};

TEST_F(Live, OurCoreInATerminalOfThreeLinesIsCleanAndLeavesNothing) {
  WriteTerminal("ours");
  const ShellResult run = shell_.Run(
      "mkdir tmp; TMPDIR=$PWD/tmp gridcheck run --subject ours.subject --cases 120 --jobs 1 "
      "--out out && ls tmp && sed /omitted/q out/manifest.json");
  EXPECT_EQ(run.status, 0) << run;
  EXPECT_THAT(run.out, Not(HasSubstr("\ngridcheck-")));
  for (const char* field : {"\"text\"", "\"pending_wrap\"", "\"margins\"", "\"autowrap\""}) {
    EXPECT_THAT(run.out, HasSubstr(field));
  }
  EXPECT_THAT(run.out, Not(HasSubstr("\"history\"")));
}

TEST_F(Live, AFaultIsBlamedOnItsStepAndComparedWithOthers) {
  WriteFaultyTerminal("short-cuf");
  WriteTerminal("one");
  WriteTerminal("two");
  shell_.Write("a.seed", "gridcheck-seed 1\nsize 10x5\nlf\nprint \"a\"\ncuf 2\nprint \"b\"\n");
  const ShellResult replayed = shell_.Run("gridcheck replay a.seed --subject short-cuf.subject");
  EXPECT_EQ(replayed.status, 2) << replayed;
  EXPECT_THAT(replayed.out, HasSubstr("after step 3 (cuf 2), cursor.col is 2, expected 3"));

  const std::string compare = "gridcheck compare a.seed --subject short-cuf.subject --html a.html";
  const ShellResult lone = shell_.Run(compare + " --with one.subject --with two.subject --save");
  EXPECT_THAT(lone.out, HasSubstr("  model, one.subject, two.subject\n      as the model\n"))
      << lone;
  EXPECT_THAT(shell_.Read("a.seed"), HasSubstr("# class: lone fault."));
  EXPECT_THAT(shell_.Read("a.html"), HasSubstr("<h3>short-cuf.subject</h3>"));
  EXPECT_THAT(shell_.Run(compare + " --with core").out, HasSubstr("unsettled."));
  EXPECT_THAT(shell_.Run(compare + " --with ./short-cuf.subject").out, HasSubstr("contested."));
  shell_.Write("short-cuf.subject", shell_.Read("short-cuf.subject") + "family short\n");
  EXPECT_THAT(shell_.Run(compare + " --with ./short-cuf.subject").out, HasSubstr("unsettled."));
}

TEST_F(Live, AChangeOfScreenIsNotBlamedForTheTextThatItBringsBack) {
  WriteFaultyTerminal("short-ech");
  shell_.Write(
      "a.seed",
      "gridcheck-seed 1\nsize 10x5\nprint \"ab\"\ncr\nech 2\nlf\nalt47 on\nlf\nalt47 off\n");
  const ShellResult replayed = shell_.Run("gridcheck replay a.seed --subject short-ech.subject");
  EXPECT_THAT(replayed.out, HasSubstr("after step 3 (ech 2)")) << replayed;
}

TEST_F(Live, ACrashAndAHangAreFindingsAtTheirStep) {
  shell_.Write("a.seed", "gridcheck-seed 1\nsize 10x5\nlf\nlf\nri\nlf\nlf\n");
  for (const std::string fault : {"crash", "hang"}) {
    WriteFaultyTerminal(fault);
    const ShellResult replayed =
        shell_.Run("gridcheck replay --quiet a.seed --subject " + fault + ".subject");
    EXPECT_EQ(replayed.status, 2) << replayed;
    EXPECT_THAT(replayed.out, HasSubstr("step 3 (ri)"));
    EXPECT_THAT(replayed.out, HasSubstr(fault == "crash" ? "crashed" : "hung"));
  }
}

TEST_F(Live, ADaemonOfTheTerminalEndsWhenGridcheckIsKilled) {
  shell_.Write(
      "daemon.subject",
      "gridcheck-subject 1\ndisplay none\n"
      "terminal sh -c \"setsid sh -c 'echo $$ $DISPLAY >pid; exec sleep 60' &\" ${agent}\n");
  const ShellResult run = shell_.Run(
      "DISPLAY=mine gridcheck subjects --check daemon.subject & "
      "until [ -s pid ]; do sleep 0.02; done; kill -KILL $!\n"
      "for _ in $(seq 250); do [ -e /proc/$(cat pid) ] || exit 0; sleep 0.02; done; exit 1");
  EXPECT_EQ(run.status, 0) << run;
  EXPECT_THAT(shell_.Read("pid"), Not(HasSubstr("mine")));
}

TEST_F(Live, AMistakeInTheFileOrATerminalThatFailsIsExplained) {
  const auto error_of = [&](const std::string& lines) {
    shell_.Write("t.subject", "gridcheck-subject 1\n" + lines);
    const ShellResult checked = shell_.Run("gridcheck subjects --check t.subject");
    EXPECT_EQ(checked.status, 1) << checked;
    return checked.err;
  };
  EXPECT_THAT(error_of("terminal t ${agent}\n"), HasSubstr("t.subject:2: a terminal needs a line"));
  EXPECT_THAT(error_of("terminal t\n"), HasSubstr("t.subject:2: the terminal has to run ${agent}"));
  EXPECT_THAT(error_of("display x11\n"), HasSubstr("t.subject:2: this needs a `terminal` line"));
  EXPECT_THAT(error_of("terminal t ${agent}\ndisplay waylnd\n"), HasSubstr("wayland"));
  EXPECT_THAT(error_of("terminal no-such ${agent}\ndisplay none\n"),
              HasSubstr("no-such is not installed"));
  EXPECT_THAT(error_of("terminal sh -c \"echo no font; exit 3\" ${agent}\ndisplay pty\n"),
              HasSubstr("exited with status 3\n  no font"));
}

TEST_F(Live, ATerminalThatRefusesSmallGridsIsCheckedAtThoseThatItTakes) {
  shell_.Write("tall.sh", Cat("exec ", ShellQuote(GRIDCHECK_BIN_DIR),
                              "/gridcheck exec --cols $1 --rows $(($2 < 4 ? 4 : $2)) -- $3\n"));
  shell_.Write("tall.subject",
               "gridcheck-subject 1\nterminal sh tall.sh ${cols} ${rows} ${agent}\ndisplay none\n");
  const auto opened = OpenSubject(shell_.Path("tall.subject"));
  ASSERT_TRUE(opened.ok()) << opened.status();
  EXPECT_EQ(opened->subject->info().abilities.sizes,
            (std::vector<Size>{{10, 5}, {4, 4}, {7, 4}, {20, 4}}));
}

TEST_F(Live, HereIsGivenBackBeforeTheShellHearsOfItsEnd) {
  shell_.Write("session.sh",
               "stty -g >before; ulimit -c 0\n"
               "for signal in KILL QUIT; do\n"
               "  env --default-signal gridcheck run --subject here --for 60s --jobs 1 --out out "
               "</dev/tty &\n"
               "  until [ \"$(stty -g)\" != \"$(cat before)\" ]; do sleep 0.02; done\n"
               "  sleep 0.3; kill -$signal $!; wait $! 2>/dev/null\n"
               "  [ \"$(stty -g)\" = \"$(cat before)\" ] && echo $signal restored >>said\n"
               "  stty raw min 0 time 3; cat >>typed; stty \"$(cat before)\"\n"
               "done\n");
  const ShellResult run = shell_.Run("timeout 60 gridcheck exec -- sh session.sh");
  EXPECT_EQ(shell_.Read("said"), "KILL restored\nQUIT restored\n") << run;
  EXPECT_EQ(shell_.Read("typed"), "");
}

TEST_F(Live, HereChecksItsOwnTerminalAndGivesItBack) {
  shell_.Write("session.sh",
               "seq 30; stty -g >before\n"
               "gridcheck run --subject here --cases 300 --jobs 2 --out out >said; echo status $?\n"
               "[ \"$(stty -g)\" = \"$(cat before)\" ] && echo back\n");
  const ShellResult run = shell_.Run(
      "timeout 60 gridcheck exec --erase-as-xterm --cols 90 --rows 5 --with-history -- sh "
      "session.sh >screen; cat "
      "screen");
  EXPECT_THAT(run.out, HasSubstr("30\ngridcheck will send test sequences")) << run;
  EXPECT_THAT(run.out, HasSubstr("followed by the results.\nstatus 0\n"));
  EXPECT_THAT(run.out, HasSubstr("back\n"));
  EXPECT_THAT(shell_.Read("said"), HasSubstr("300 cases"));
  EXPECT_THAT(shell_.Run("setsid -w gridcheck run --subject here --out out").err,
              HasSubstr("not in the foreground of one"));
}

}  // namespace
}  // namespace gridcheck
