// The kinds of export that need another test runner are run by tools/trial/exports.py.

#include <gmock/gmock.h>

#include <cstdlib>
#include <nlohmann/json.hpp>

#include "absl/strings/escaping.h"
#include "model/state/diff.h"
#include "properties/internal/probes/tiny_case.h"
#include "properties/internal/triage/safe_judge.h"
#include "tools/internal/findings/known_finding.h"
#include "tools/internal/testing/shell.h"

namespace gridcheck {
namespace {

using testing::AllOf;
using testing::HasSubstr;

class ExportCommandTest : public testing::Test {
 protected:
  ShellResult Export(const std::string& steps, std::string_view flags) const {
    shell_.Write("a.seed", "gridcheck-seed 1\n" + steps);
    return shell_.Run(Cat("gridcheck export a.seed ", flags));
  }
  // The JSON without its layout.
  std::string Json(const std::string& steps, std::string_view flags) const {
    return Export(steps, Cat("--as json ", flags, " | tr -d ' \\n'")).out;
  }

  Shell shell_;
  const std::string kept_wrap_ = "size 2x1\nprint \"ab\"\ncuf 1\n";
  const std::string on_fault_ = "--subject fault:cuf-keeps-pending-wrap";
};

TEST_F(ExportCommandTest, HoldsTheBytesAndWhatWasWrong) {
  EXPECT_THAT(Json(kept_wrap_, on_fault_),
              AllOf(HasSubstr(R"("cols":2,"rows":1)"), HasSubstr(R"("hex":"1b5b3143")"),
                    HasSubstr(R"({"screen":["ab"],"cursor":[0,1],"cursor.pending_wrap":false})")));
}

TEST_F(ExportCommandTest, WithoutAFailingSubjectTheSeedSaysWhatMatters) {
  EXPECT_THAT(Json("finding cuf-cursor.pending_wrap\n" + kept_wrap_, ""),
              HasSubstr(R"("cursor.pending_wrap":false)"));
  EXPECT_THAT(Json("size 2x1\nprint \"abc\"\n", ""), HasSubstr(R"("history":["ab"])"));
}

TEST_F(ExportCommandTest, ARestoreIsAStepAndTheOriginalIsWhatIsExpected) {
  EXPECT_THAT(Json("property reveal\nsize 4x1\nbytes \"\\e[\"\nsnapshot\nbytes \"C\"\n",
                   "--subject fault:snapshot-drops-unfinished"),
              AllOf(HasSubstr(R"({"do":"restore"})"), HasSubstr(R"("screen":[""])")));
}

TEST_F(ExportCommandTest, ACaseMovesToTheEdgeOfALargerGrid) {
  EXPECT_THAT(Json(kept_wrap_, on_fault_ + " --size 80x24"),
              AllOf(HasSubstr(R"("cols":80,"rows":24)"), HasSubstr(R"("cursor":[0,79])")));
  EXPECT_THAT(Export(kept_wrap_, "--as json --size 80x24").err, HasSubstr("needs a --subject"));
  EXPECT_THAT(Export(kept_wrap_, on_fault_ + " --as sh --size 0x9").err, HasSubstr("--size"));
}

TEST_F(ExportCommandTest, TheScriptPassesInARightTerminalAndFailsInAWrongOne) {
  const std::string run = "gridcheck exec --erase-as-xterm --allow-window-ops -- sh t.sh";
  const std::string steps = "# $(touch pwned) \\\nsize 5x2\nprint \"'$%`\"\nil\n";
  ASSERT_EQ(Export(steps, "--as sh --out t.sh").status, 0);
  EXPECT_EQ(shell_.Run(run + " && ! test -e pwned").status, 0);
  EXPECT_THAT(Export(steps, "--as sh --out t.sh").err, HasSubstr("exists"));
  EXPECT_EQ(shell_.Run("gridcheck exec -- sh t.sh").status, 77);

  // Without that write, the core stands in for a terminal that ignores IL.
  const ShellResult wrong = shell_.Run(R"(sed -i '/033\[L/d' t.sh; )" + run);
  EXPECT_EQ(wrong.status, 1);
  EXPECT_THAT(wrong.out, HasSubstr("FAIL: the cursor report is [1;5], expected [1;1]"));
}

TEST_F(ExportCommandTest, AScriptAsksForAModeAndForTheMargins) {
  const auto run_without = [&](const std::string& steps, const std::string& sequence) {
    EXPECT_EQ(Export(steps, "--as sh >t.sh").status, 0);
    const std::string run = "gridcheck exec --erase-as-xterm --cols 60 --rows 5 -- sh t.sh";
    EXPECT_EQ(shell_.Run(run).status, 0);
    return shell_.Run(Cat("sed -i '/^send /s/", sequence, "/m/' t.sh; ", run)).out;
  };
  EXPECT_THAT(run_without("finding decawm-modes.autowrap\nsize 60x5\ndecawm off\n", "?7l"),
              HasSubstr("FAIL: modes.autowrap should be false"));
  EXPECT_THAT(run_without("finding decstbm-margins.top\nsize 60x5\ndecstbm 2 4\n", "2;4r"),
              HasSubstr("FAIL: margins.top should be 1"));
}

TEST_F(ExportCommandTest, WhatATestCannotHoldIsRefused) {
  EXPECT_THAT(Export("property log\nprint \"a\"\n", "--as json").err,
              HasSubstr("a.seed: the property log judges more"));
  EXPECT_EQ(Export("print \"a\"\n", "--as cobol").status, 1);
}

Case StepsOfExport(const nlohmann::json& test) {
  Case steps = {{.size = {test["cols"], test["rows"]}, .history_limit = test["history_limit"]}};
  for (const nlohmann::json& step : test["steps"]) {
    steps.steps.push_back(
        step["do"] == "write"
            ? Op::WithText(OpKind::kBytes, absl::HexStringToBytes(step["hex"].get<std::string>()))
        : step["do"] == "resize"
            ? Op::Of(OpKind::kResize, step["cols"].get<int>(), step["rows"].get<int>())
            : Op::Of(OpKind::kSnapshot));
  }
  return steps;
}

// What a filled-in play() would return. A path's value is known only where `other` differs.
nlohmann::json ResultOfPlay(const State& state, const State& other) {
  nlohmann::json result = {{"cursor", {state.cursor.at.row, state.cursor.at.col}},
                           {"last_reply", state.replies.empty() ? "" : state.replies.back().bytes},
                           {"history", nlohmann::json::array()}};
  for (const Row& row : state.screen) result["screen"].push_back(RowText(row));
  for (const Row& row : state.history) result["history"].push_back(RowText(row));
  for (const Difference& one : Diff(state, other, Scope::All(), SIZE_MAX)) {
    if (one.Path() == "replies") continue;  // No terminal returns a difference's words.
    const auto typed = nlohmann::json::parse(one.expected, nullptr, /*allow_exceptions=*/false);
    result[one.Path()] = typed.is_discarded() ? nlohmann::json(one.expected) : typed;
  }
  return result;
}

class ExportOfFindings : public testing::TestWithParam<const char*> {};

// All of them at night, and otherwise those that are hardest to get right.
TEST_P(ExportOfFindings, FailsOnTheFaultyCoreAndPassesOnOurs) {
  if (!DescribeSubject(GetParam()).ok()) GTEST_SKIP() << GetParam() << " is not installed";
  const Shell shell;
  const auto core = OpenSubject("core");
  const auto faulty = SafeJudge::Open({.subject = OpenerOf(GetParam())});
  const auto findings = ShippedFindings(GetParam());
  for (const KnownFinding& finding : findings.value()) {
    const bool hard = finding.path.ends_with("/decrqss-answers-defaults.seed") ||
                      finding.path.ends_with("/charset-depends-on-cuts.seed");
    if (!hard && std::getenv("GRIDCHECK_NIGHTLY") == nullptr) continue;
    const ShellResult exported =
        shell.Run("gridcheck export --as json " + ShellQuote(finding.path));
    EXPECT_EQ(exported.status, 0) << exported;
    // The player below reads a grid, and can neither track places nor redraw nor weigh.
    if (exported.status != 0 || IsOfHost(FindProperty(finding.seed.property).value()->oracle))
      continue;
    const nlohmann::json test = nlohmann::json::parse(exported.out);
    const auto passes = [&](nlohmann::json result) {
      const nlohmann::json before = result;
      result.update(test["expected"]);
      return result == before;
    };
    const State ours = EndState(StepsOfExport(test), *core->subject).value();
    const std::optional<State> theirs = (*faulty)->EndStateOf(StepsOfExport(test)).value();
    SCOPED_TRACE(finding.path + ": " + test["expected"].dump());
    EXPECT_TRUE(passes(ResultOfPlay(ours, theirs.value_or(ours))));
    EXPECT_FALSE(theirs && passes(ResultOfPlay(*theirs, ours)));
  }
}

INSTANTIATE_TEST_SUITE_P(Peers, ExportOfFindings, testing::Values("xtermjs", "libvterm"));

}  // namespace
}  // namespace gridcheck
