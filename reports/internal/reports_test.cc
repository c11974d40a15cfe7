#include "reports/internal/reports.h"

#include <gmock/gmock.h>

#include "absl/strings/str_replace.h"
#include "model/base/cat.h"
#include "model/ops/op_table.h"
#include "reports/internal/documents.h"
#include "reports/internal/manifest.h"
#include "reports/internal/sample_run.h"

namespace gridcheck {
namespace {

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
  EXPECT_THAT(SideBySide(finding.trace, frame, false), testing::StartsWith(R"(
       model (expected)           toy
       ┌────┐                     ┌────┐ screen
     0 │ab中│↩                    │ab中│↩
     1 │dX  │                   ≠ │d   │
       │ ^  │                     │ ^  │
       └────┘                     └────┘
       cursor 1,2                 cursor 1,1
     ≠ screen[1][1].text is)" + 1));
  EXPECT_THAT(SideBySide(finding.trace, frame, true), HasSubstr("41mX\x1b[0m"));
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

}  // namespace
}  // namespace gridcheck
