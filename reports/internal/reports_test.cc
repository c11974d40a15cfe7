#include "reports/internal/reports.h"

#include <gmock/gmock.h>

#include <set>

#include "absl/strings/match.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/str_split.h"
#include "model/base/cat.h"
#include "reports/internal/documents.h"
#include "reports/internal/finding_order.h"
#include "reports/internal/manifest.h"
#include "reports/internal/reproduce.h"
#include "reports/internal/sample_run.h"

namespace gridcheck {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::Not;

std::string ManifestError(const char* from, const char* to) {
  const std::string text = absl::StrReplaceAll(FormatManifest(SampleRun()), {{from, to}});
  return std::string(ParseManifest(text, "m").status().message());
}

TEST(Manifest, ReadsBackWhatWasWritten) {
  const RunRecord run = SampleRun();
  const std::string text = FormatManifest(run);
  const absl::StatusOr<RunRecord> read = ParseManifest(text, "m");
  ASSERT_TRUE(read.ok()) << read.status();
  EXPECT_EQ(FormatManifest(*read), text);
  EXPECT_EQ(read->seed, run.seed);
  EXPECT_EQ(read->digest, run.digest);
  EXPECT_EQ(read->findings[0].seed, run.findings[0].seed);
}

TEST(Manifest, HasTheFieldsThatScriptsRelyOn) {
  const std::string text = FormatManifest(SampleRun());
  for (const char* name :
       {"schema", "property", "subject", "seed", "start", "cases", "commit", "unicode", "scope",
        "status", "judged", "declined", "ops", "coverage", "waived", "findings", "digest"}) {
    EXPECT_THAT(text, HasSubstr(Cat("\n  \"", name, "\": ")));
  }
}

TEST(Manifest, NamesWhatIsWrong) {
  EXPECT_THAT(ManifestError("\"schema\": 1", "\"schema\": 2"),
              HasSubstr("schema 2 is not supported"));
  EXPECT_EQ(ManifestError("\"exit_status\": 2", "oops"), "m:3: not valid JSON");
  EXPECT_EQ(ManifestError("\"judged\": 1000", "\"judged\": -1"),
            "m: judged: must be a whole number");
  EXPECT_EQ(ManifestError("\"version\"", "\"v\""), "m: subject.version: must be present");
  EXPECT_EQ(ManifestError("\"finished\": 1000", "\"finished\": 1001"),
            "m: finished: must be at most `cases`");
  EXPECT_THAT(ManifestError("size 30x2", "size big"), HasSubstr("m: findings[0].seed:"));
  EXPECT_THAT(ManifestError("violated", "clean"), HasSubstr("empty in a clean run"));
}

TEST(SideBySide, MarksDifferencesWithoutColour) {
  const Finding finding = SampleFinding({4, 2}, {Op::Print("ab中d"), Op::Of(OpKind::kCup, 1, 2),
                                                 Op::Of(OpKind::kLf), Op::Print("X")});
  const Frame& frame = finding.trace.frames[0];
  EXPECT_THAT("\n" + SideBySide(finding.trace, frame, false), testing::StartsWith(R"(
       model (expected)           toy
       ┌────┐                     ┌────┐ screen
     0 │ab中│↩                    │ab中│↩
     1 │dX  │                   ≠ │d   │
       │ ^  │                     │ ^  │
       └────┘                     └────┘
       cursor 1,2                 cursor 1,1
     ≠ screen[1][1].text is)"));
  EXPECT_THAT(SideBySide(finding.trace, frame, true), HasSubstr("41mX\x1b[0m"));
}

TEST(SideBySide, MarksARowThatTheHistoryLost) {
  const Finding finding = SampleFinding({3, 1}, {Op::Print("a"), Op::Of(OpKind::kLf)});
  EXPECT_THAT(SideBySide(finding.trace, finding.trace.frames[0], false),
              testing::ContainsRegex("│a  │ +≠ │░░░│\n +│\\^\\^\\^│"));
}

TEST(SideBySide, ShowsThePartOfALargeGridThatDiffers) {
  const Finding finding = SampleFinding({200, 60}, {Op::Of(OpKind::kCup, 40, 150), Op::Print("X")});
  const std::string text = SideBySide(finding.trace, finding.trace.frames[0], false);
  EXPECT_THAT(text, HasSubstr("X"));
  EXPECT_THAT(text, HasSubstr("columns 117-164 of 200"));
  EXPECT_LT(std::ranges::count(text, '\n'), 16);
}

TEST(Summary, EndsWithTheReplayCommandAndHasNoControls) {
  RunRecord run = SampleRun();
  run.subject.version = "\x1b[2J";
  const std::string text = RunSummary(run, false);
  EXPECT_THAT(text, testing::EndsWith("\ngridcheck replay out/seeds/a.seed\n"));
  EXPECT_THAT(text, HasSubstr("1 of 2 situations reached; never: repeat"));
  EXPECT_THAT(text, Not(HasSubstr("\x1b")));
}

TEST(Summary, PrintsASeedThatCouldNotBeSaved) {
  RunRecord run = SampleRun();
  run.findings[0].seed_path.clear();
  EXPECT_THAT(RunSummary(run, false), HasSubstr(FormatSeed(run.findings[0].seed)));
}

TEST(Documents, KeepMarkupAsText) {
  std::vector<RunRecord> runs = {SampleRun()};
  runs[0].subject.name = kMarkupText;
  EXPECT_THAT(JunitXml(runs), HasSubstr("&lt;/script&gt;&lt;b&gt;&amp;&quot;"));
  EXPECT_THAT(JunitXml(runs), Not(HasSubstr("<b>")));
  EXPECT_THAT(RunsPage(runs), Not(HasSubstr("<b>")));
  EXPECT_THAT(MarkdownSummary(runs),
              HasSubstr(R"(| grid on &lt;/script\>&lt;b\>\&"\`\`\`\| 1.0 |)"));
  EXPECT_THAT(MarkdownSummary(runs), HasSubstr("\n````text\ngridcheck-seed"));
}

TEST(Page, HoldsWhatWasLeftOutAndOrdersTheFindings) {
  std::vector<RunRecord> runs = {SampleRun()};
  RunRecord& run = runs[0];
  run.omitted = {{"lacking", {"decfra", "deccolm", "reveal"}}};
  run.policies = {{"no_bce", "erases plainly"}};
  run.listed = {SampleFinding({4, 2}, {Op::Of(OpKind::kHt)})};
  run.findings = {SampleFinding({4, 2}, {Op::Of(OpKind::kLf)}),
                  SampleFinding({4, 2}, {Op::Of(OpKind::kReverseWrap, 1), Op::Print("a")})};
  run.findings[0].diagnosis.far_fetched = true;
  run.findings[1].diagnosis.op = "reverse-wrap";
  const std::string page = RunsPage(runs);
  EXPECT_THAT(page, HasSubstr(R"([["decfra","\\e[…$x"],["deccolm","\\e[?3h/l"],["reveal",""]])"));
  EXPECT_THAT(page, HasSubstr(R"("policies":[["no_bce","erases plainly"]])"));
  EXPECT_THAT(page, testing::ContainsRegex(
                        R"("op":"reverse-wrap".*"op":"lf".*"op":"ht"[^}]*"fails":false)"));
}

TEST(Documents, JunitNeverPassesARunWithoutAVerdict) {
  std::vector<RunRecord> runs = {SampleRun()};
  EXPECT_THAT(JunitXml(runs), HasSubstr(R"(tests="1" failures="1" errors="0")"));
  runs[0].findings.clear();
  runs[0].status = RunStatus::kInterrupted;
  EXPECT_THAT(JunitXml(runs), HasSubstr(R"(tests="1" failures="0" errors="1")"));
  runs[0].status = RunStatus::kClean;
  EXPECT_THAT(JunitXml(runs), HasSubstr(R"(tests="1" failures="0" errors="0")"));
}

TEST(ShellText, PrintfLineIsPortable) {
  const Case test_case = {{},
                          {Op::Print("-'%\\é"), Op::Of(OpKind::kCut), Op::Of(OpKind::kResize, 8, 4),
                           Op::Of(OpKind::kLf)}};
  EXPECT_EQ(PrintfLine(test_case), R"(printf '\055\047%%\\\303\251'; printf '\033[8;4;8t\n')");
  EXPECT_EQ(ShellQuote("it's"), R"('it'\''s')");
}

Finding Named(std::string name, uint64_t count, std::vector<Op> steps = {Op::Print("a")}) {
  Finding finding = SampleFinding({4, 2}, std::move(steps));
  finding.seed.finding = std::move(name);
  finding.count = count;
  return finding;
}

TEST(FindingOrder, IsByHarmAndThenByCount) {
  std::vector<Finding> findings = {Named("cuf-cursor", 5),       Named("el-text", 90),
                                   Named("ich-text", 2),         Named("rep-hang", 1),
                                   Named("resize-graphemes", 3), Named("crash", 2)};
  findings[2].witness.differences.push_back({Flaw::kInvariant});
  findings[4].witness.differences = {{Flaw::kLostText}};
  findings[3].witness.differences = {{Flaw::kHang}};
  findings[5].witness.differences = {{Flaw::kCrash}};
  std::vector<std::string> names;
  for (const Finding* finding : WorstFirst(findings)) names.push_back(finding->seed.finding);
  EXPECT_THAT(names, ElementsAre("crash", "rep-hang", "resize-graphemes", "ich-text", "el-text",
                                 "cuf-cursor"));
}

// Each as `classname="..." name="..." time="..."`.
std::set<std::string> JunitTests(const std::vector<RunRecord>& runs) {
  std::set<std::string> tests;
  for (const absl::string_view line : absl::StrSplit(JunitXml(runs), '\n')) {
    if (absl::StartsWith(line, "    <testcase ")) tests.emplace(line.substr(line.find("class")));
  }
  return tests;
}

TEST(Documents, JunitNamesOutlastAnotherOrderSeedAndVersion) {
  std::vector<RunRecord> runs = {SampleRun()};
  runs[0].seconds = 3;
  runs[0].findings = {Named("lf-text", 1),
                      Named("lf-text", 2, {Op::Of(OpKind::kDecom, 1), Op::Print("a")})};
  const std::set<std::string> before = JunitTests(runs);
  EXPECT_THAT(
      before,
      ElementsAre(R"(classname="gridcheck.toy.grid" name="lf-text with decom" time="1.500">)",
                  R"(classname="gridcheck.toy.grid" name="lf-text" time="1.500">)"));
  runs[0].seed = 2;
  runs[0].subject.version = "2.0";
  runs[0].findings[0] = Named("lf-text", 9, {Op::Print("other")});
  EXPECT_EQ(JunitTests(runs), before);
}

TEST(Documents, JunitNamesAreUnique) {
  std::vector<RunRecord> runs(4, SampleRun());
  for (RunRecord& run : runs) {
    run.findings = {Named("text", 1), Named("text", 1), Named("text", 1, {Op::Print("b")})};
  }
  runs[1].seed = 2;
  runs[2].against = "other";
  EXPECT_EQ(JunitTests(runs).size(), 12);
}

TEST(ShellText, FindsTheProgramOfALinkedReplay) {
  EXPECT_EQ(LinkedProgramOf(LinkedReplayCommand("it's a.seed", R"(a b/it's \)")), R"(a b/it's \)");
  EXPECT_EQ(LinkedProgramOf("gridcheck replay a.seed"), std::nullopt);
}

TEST(Reproduce, TheReplayCommandHoldsTheSeedInAscii) {
  Finding finding = Named("text", 1, {Op::Print("$é")});
  finding.seed.subject = "my core.subject";
  finding.seed.against = "tmux";
  EXPECT_EQ(ShellText(PortableReplay(finding)),
            R"(gridcheck replay /dev/stdin --subject 'my core.subject' --against tmux <<'SEED'
gridcheck-seed 1
property grid
size 4x2
print "$\u{e9}"
SEED)");
}

TEST(Reproduce, TheTerminalLineEndsAtTheFailureAndSaysWhatItLacks) {
  Finding finding = Named("text", 1, {Op::Print("ab"), Op::Of(OpKind::kLf), Op::Print("later")});
  finding.witness.step = 1;
  EXPECT_THAT(RecipeForTerminal(finding).line, HasSubstr(R"('\033c\033[3J' 'ab' '\n'; do)"));
  EXPECT_THAT(RecipeForTerminal(finding).needs, ElementsAre(HasSubstr("4 columns by 2 rows")));
  finding.oracle = Oracle::kOneWrite;
  EXPECT_THAT(RecipeForTerminal(finding).line, HasSubstr(R"( 'a' 'b' '\n'; do)"));
  finding.oracle = Oracle::kNeverRestored;
  finding.seed.test_case.config.history_limit = 1;
  EXPECT_THAT(RecipeForTerminal(finding).needs, ElementsAre(testing::_, HasSubstr("exactly 1 row"),
                                                            HasSubstr("after the last step")));
}

TEST(Reproduce, TheTerminalLineGivesTheKeyboardBack) {
  const Finding finding =
      Named("text", 1, {Op::Of(OpKind::kKam, 1), Op::Of(OpKind::kKittyPush, 8), Op::Print("a")});
  EXPECT_THAT(RecipeForTerminal(finding).line, HasSubstr(R"('a' '\033[2l\033[=0u'; do)"));
}

}  // namespace
}  // namespace gridcheck
