#include "absl/strings/str_format.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/str_split.h"
#include "model/base/cat.h"
#include "model/base/text.h"
#include "reports/internal/documents.h"
#include "reports/internal/phrases.h"
#include "reports/internal/reports.h"

namespace gridcheck {
namespace {

// XML has no way to write most controls, or U+FFFE and U+FFFF.
std::string XmlText(const std::string& text) {
  std::string out;
  const char* separator = "";
  for (const absl::string_view line : absl::StrSplit(text, '\n')) {
    out += separator + Printable({line.data(), line.size()});
    separator = "\n";
  }
  return absl::StrReplaceAll(out, {{"&", "&amp;"},
                                   {"<", "&lt;"},
                                   {">", "&gt;"},
                                   {"\"", "&quot;"},
                                   {"\uFFFE", "\\u{FFFE}"},
                                   {"\uFFFF", "\\u{FFFF}"}});
}

struct JunitSuite {
  // `outcome` is "failure", "error", or empty for a pass.
  void Add(const std::string& name, std::string_view outcome, const std::string& message,
           const std::string& detail) {
    ++tests;
    failures += outcome == "failure" ? 1 : 0;
    errors += outcome == "error" ? 1 : 0;
    cases +=
        Cat("    <testcase classname=\"", XmlText(class_name), "\" name=\"", XmlText(name), "\"");
    cases += outcome.empty() ? "/>\n"
                             : Cat(">\n      <", outcome, " message=\"", XmlText(message), "\">",
                                   XmlText(detail), "</", outcome, ">\n    </testcase>\n");
  }

  std::string class_name;
  std::string cases;
  int tests = 0;
  int failures = 0;
  int errors = 0;
};

std::string SuiteXml(const RunRecord& run) {
  JunitSuite suite = {Cat("gridcheck.", run.subject.name, ".", run.property)};
  const std::vector<std::string> problems = ProblemsOf(run);
  if (run.status == RunStatus::kClean) {
    suite.Add("campaign", "", "", "");
  } else if (run.findings.empty() || !problems.empty()) {
    std::string detail;
    for (const std::string& problem : problems) detail += problem + "\n";
    suite.Add("campaign", run.status == RunStatus::kViolated ? "failure" : "error",
              problems.empty() ? std::string(StatusWord(run.status)) : problems.front(), detail);
  }
  for (size_t i = 0; i < run.findings.size(); ++i) {
    const Finding& finding = run.findings[i];
    suite.Add(Cat("finding ", i + 1, ": ", finding.seed.finding), "failure",
              InWords(finding.witness, finding.seed.test_case),
              Cat(FindingSummary(finding, false), "\n", FormatSeed(finding.seed), "\n",
                  finding.replay_command, "\n"));
  }
  return absl::StrFormat(
      "  <testsuite name=\"%s\" tests=\"%d\" failures=\"%d\" errors=\"%d\" time=\"%.3f\">\n"
      "%s  </testsuite>\n",
      XmlText(Cat(RunTitle(run), ", ", RunRange(run))), suite.tests, suite.failures, suite.errors,
      run.seconds, suite.cases);
}

}  // namespace

std::string JunitXml(std::span<const RunRecord> runs) {
  std::string xml = "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites name=\"gridcheck\">\n";
  for (const RunRecord& run : runs) xml += SuiteXml(run);
  return xml + "</testsuites>\n";
}

}  // namespace gridcheck
