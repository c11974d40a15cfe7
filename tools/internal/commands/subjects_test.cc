// The commands subjects, probe and findings, and campaigns on a subject file.

#include <gmock/gmock.h>

#include "tools/internal/testing/mock.h"

namespace gridcheck {
namespace {

using testing::AllOf;
using testing::HasSubstr;

// Its screen stays blank, so every letter is a difference.
constexpr std::string_view kBlankAdapter = R"(#!/bin/sh
echo '{"protocol":1,"name":"blank one","version":"1","shows":["text"],"ops":["cr"]}'
while read -r request; do
  case $request in
    *'"new"'*) rows=${request#*rows\":} rows=${rows%%,*} screen='""'
      while [ $((rows -= 1)) -gt 0 ]; do screen="$screen,\"\""; done
      echo '{}' ;;
    *'"read"'*) echo "{\"screen\":[$screen]}" ;;
    *) echo '{}' ;;
  esac
done
)";

class BlankSubject : public testing::Test {
 protected:
  BlankSubject() {
    shell_.Write("my dir/blank.sh", kBlankAdapter);
    shell_.Run("chmod +x 'my dir/blank.sh'");
  }

  ShellResult RunWithWaiver(const std::string& share, const std::string& pinned) const {
    shell_.Write("my dir/a.seed", "gridcheck-seed 1\nsize 2x1\n" + pinned);
    shell_.Write("my dir/a.subject",
                 "gridcheck-subject 1\ncommand ./blank.sh\nmin-judged 0%\nwaiver no-text\n"
                 "reason It shows none.\nwhen print\npaths screen[].text\nseed a.seed\nshare " +
                     share);
    return shell_.Run("gridcheck run --subject 'my dir/a.subject' --cases 3 --jobs 1 --out out");
  }

  const Shell shell_;
};

TEST_F(BlankSubject, CheckSaysWhatIsWrong) {
  const ShellResult result = shell_.Run("gridcheck subjects --check 'my dir/blank.sh'");
  EXPECT_EQ(result.status, 1) << result;
  EXPECT_THAT(result.out, AllOf(HasSubstr("FAILED new parser"), HasSubstr(R"(expected "Hi")")));
}

TEST_F(BlankSubject, ProbeWritesAFileThatWorksFromAnywhereAndReplacesNone) {
  const std::string probe = "gridcheck probe --subject 'my dir/blank.sh' --out sub/b.subject";
  EXPECT_THAT(shell_.Run(probe).err, HasSubstr("does not show what it says"));
  shell_.Write("my dir/blank.sh", Cat("#!/bin/sh\nexec ", MockCommand(), "\n"));
  shell_.Run("chmod +x 'my dir/blank.sh'");
  EXPECT_EQ(shell_.Run(probe).status, 0);
  EXPECT_EQ(shell_.Read("sub/b.subject"),
            "gridcheck-subject 1\nfolder ..\ncommand \"my dir/blank.sh\"\n");
  EXPECT_THAT(shell_.Run("cd sub; gridcheck probe --subject b.subject").out,
              HasSubstr("already has"));
  EXPECT_THAT(shell_.Run(probe).err, HasSubstr("exists"));
}

TEST_F(BlankSubject, AWaiverIsCountedAndHeldToItsShareAndItsSeed) {
  const ShellResult clean = RunWithWaiver("100%", "print \"a\"");
  EXPECT_EQ(clean.status, 0) << clean;
  EXPECT_THAT(shell_.Read("out/manifest.json"), HasSubstr("It shows none."));

  const ShellResult over = RunWithWaiver("1%", "print \"a\"");
  EXPECT_EQ(over.status, 1) << over;
  EXPECT_THAT(over.out, HasSubstr("more than its share"));

  const ShellResult stale = RunWithWaiver("100%", "cr");
  EXPECT_EQ(stale.status, 1) << stale;
  EXPECT_THAT(stale.out, HasSubstr("passes"));
}

TEST_F(BlankSubject, BaselineRefusesABrokenAdapterAndReplacesNoFile) {
  const std::string baseline = "gridcheck baseline --subject 'my dir/blank.sh' --out b.subject";
  EXPECT_THAT(shell_.Run(baseline).err,
              AllOf(HasSubstr("does not show what it says"), HasSubstr("FAILED")));
  EXPECT_NE(shell_.Run("test -e b.subject").status, 0);
  shell_.Write("b.subject", "gridcheck-subject 1\n");
  EXPECT_THAT(shell_.Run(baseline).err, HasSubstr("give --update"));
}

TEST_F(BlankSubject, AFindingPrintsAsABugReport) {
  shell_.Write(
      "a.seed",
      "gridcheck-seed 1\n# No <text>.\n# xterm: sides with the model\nsize 2x1\nprint \"a\"");
  const ShellResult report = shell_.Run("gridcheck findings a.seed --subject 'my dir/blank.sh'");
  EXPECT_THAT(report.out, AllOf(HasSubstr(R"(# No &lt;text\>.)"), HasSubstr("2 columns and 1 row"),
                                HasSubstr("    printf 'a'\n"), HasSubstr("screen[0].text"),
                                HasSubstr("xterm 379: sides with the model.")));
  EXPECT_THAT(shell_.Run("gridcheck findings a.seed").err, HasSubstr("does not fail on core"));
}

TEST(Subjects, AMissingOneSaysHowToGetItAndNeverPasses) {
  const Shell shell;
  const std::string bare = "GRIDCHECK_ADAPTERS=none gridcheck ";
  EXPECT_THAT(shell.Run(bare + "subjects").out, HasSubstr("`tools/dev peers tmux`"));
  const ShellResult run = shell.Run(bare + "run --subject vt100 --out out");
  EXPECT_EQ(run.status, 1);
  EXPECT_THAT(run.err, HasSubstr("`tools/dev peers vt100`"));
  EXPECT_THAT(shell.Run(bare + "run --subject xterm.js --out out").err, HasSubstr("xterm.js"));
}

// Any word of a subject file that names a file in the build tree has to name one in the prefix.
TEST(Subjects, AnInstallationHasEveryFileThatAShippedOneNames) {
  const ShellResult result = Shell().Run(
      Cat("built=", ShellQuote(GRIDCHECK_BIN_DIR), "/.. && cmake -DCMAKE_INSTALL_PREFIX=$PWD -P ",
          ShellQuote(GRIDCHECK_INSTALL_SUBJECTS), R"( >log || exit
      set -f; named=0
      for word in $(cat $(find share -name '*.subject') | tr ' ' '\n' | grep / | sort -u); do
        case $word in
          '${adapters}'*) path=libexec/gridcheck/${word#*/} ;;
          *) path=share/gridcheck/subjects/$word ;;
        esac
        [ -e "$built/$path" ] || continue
        named=$((named + 1))
        [ -e "$path" ] || echo "$path"
      done
      [ $named -gt 20 ])"));
  EXPECT_EQ(result.status, 0) << result;
  EXPECT_EQ(result.out, "");
}

TEST(Subjects, TheManualHasEachPolicyAndTheCurrentTableOfFindings) {
  const Shell shell;
  const ShellResult result = shell.Run(R"(
      gridcheck subjects --policies |
        sed -n 's/^| \(`[^|]*`\) | \([^|]*\) |.*/- \1: \2/p' >policies &&
      sed '1,/^## Policies/d' "$TOP/docs/rules.md" | grep '^- ' | diff policies - &&
      gridcheck findings --summary >findings &&
      sed -n '/^| Terminal | /,/^$/p' "$TOP/docs/evidence.md" | grep . | diff findings -)");
  EXPECT_EQ(result.status, 0) << result;
}

}  // namespace
}  // namespace gridcheck
