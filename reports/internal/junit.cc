#include <algorithm>
#include <map>

#include "absl/strings/str_format.h"
#include "model/base/cat.h"
#include "model/base/text.h"
#include "model/ops/op_table.h"
#include "reports/internal/documents.h"
#include "reports/internal/finding_order.h"
#include "reports/internal/phrases.h"
#include "reports/internal/reports.h"
#include "reports/internal/reproduce.h"
#include "shrinkers/internal/case_hash.h"

namespace gridcheck {
namespace {

// A CI server follows a test from build to build by its name, so a name holds nothing that varies
// between builds, unless that alone tells two tests apart.
struct JunitName {
  std::string stable;
  std::string tiebreak;
};

std::vector<std::string> UniqueNames(const std::vector<JunitName>& wanted) {
  std::vector<std::string> names;
  std::map<std::string, int> uses;
  for (const auto& [stable, tiebreak] : wanted) {
    const bool shared = std::ranges::count(wanted, stable, &JunitName::stable) > 1;
    const std::string name = shared ? Cat(stable, " ", tiebreak) : stable;
    const int use = ++uses[name];
    names.push_back(use == 1 ? name : Cat(name, " ", use));
  }
  return names;
}

JunitName SuiteName(const RunRecord& run) {
  return {Cat("gridcheck.", run.subject.name, ".", run.property,
              run.against == "model" ? "" : " against " + run.against,
              run.generator.empty() ? "" : Cat(" (", run.generator, ")")),
          Cat("seed ", run.seed)};
}

// Such as "lf-cursor with decstbm decom".
JunitName FindingName(const Finding& finding) {
  const Case& test_case = finding.seed.test_case;
  const OpSet kinds = KindsOf(test_case.steps);
  std::string rules;
  for (size_t i = 0; i < kOpKindCount; ++i) {
    const auto kind = static_cast<OpKind>(i);
    const std::string_view op = SpecOf(kind).name;
    const bool named = finding.seed.finding.starts_with(Cat(op, "-"));
    if (kinds.Has(kind) && SpecOf(kind).Is(kSetsRules) && !named) rules += Cat(" ", op);
  }
  return {Cat(finding.seed.finding.empty() ? "finding" : finding.seed.finding,
              rules.empty() ? "" : " with", rules),
          absl::StrFormat("%06x", HashOf(test_case) >> 40U)};
}

struct JunitTest {
  std::string name;
  std::string_view outcome;  // "failure", "error", or empty for a pass.
  std::string message;
  std::string detail;
};

std::vector<JunitTest> TestsOf(const RunRecord& run) {
  std::vector<JunitTest> tests;
  const std::vector<std::string> problems = ProblemsOf(run);
  if (run.status == RunStatus::kClean) {
    tests.push_back({"campaign"});
  } else if (run.findings.empty() || !problems.empty()) {
    std::string detail;
    for (const std::string& problem : problems) detail += problem + "\n";
    tests.push_back({"campaign", run.status == RunStatus::kViolated ? "failure" : "error",
                     problems.empty() ? std::string(StatusWord(run.status)) : problems.front(),
                     detail});
  }
  const std::vector<const Finding*> findings = WorstFirst(run.findings);
  std::vector<JunitName> wanted(findings.size());
  std::ranges::transform(findings, wanted.begin(), [](auto* found) { return FindingName(*found); });
  const std::vector<std::string> names = UniqueNames(wanted);
  for (size_t i = 0; i < findings.size(); ++i) {
    const Finding& finding = *findings[i];
    tests.push_back({names[i], "failure", InWords(finding.witness, finding.seed.test_case),
                     Cat(FindingSummary(finding, false), "\nTo replay:\n",
                         ShellText(PortableReplay(finding)), "\n")});
  }
  return tests;
}

std::string TotalsXml(const std::vector<JunitTest>& tests, double seconds) {
  return absl::StrFormat(R"(tests="%d" failures="%d" errors="%d" time="%.3f")", tests.size(),
                         std::ranges::count(tests, "failure", &JunitTest::outcome),
                         std::ranges::count(tests, "error", &JunitTest::outcome), seconds);
}

std::string SuiteXml(const RunRecord& run, const std::string& name,
                     const std::vector<JunitTest>& tests) {
  std::string xml =
      Cat("  <testsuite name=\"", XmlText(name), "\" ", TotalsXml(tests, run.seconds), ">\n");
  for (const JunitTest& test : tests) {
    // Servers add up the tests' times, so they share the run's.
    absl::StrAppendFormat(&xml, R"(    <testcase classname="%s" name="%s" time="%.3f")",
                          XmlText(name), XmlText(test.name),
                          run.seconds / static_cast<double>(tests.size()));
    xml += test.outcome.empty()
               ? "/>\n"
               : Cat(">\n      <", test.outcome, " message=\"", XmlText(test.message), "\">",
                     XmlText(test.detail), "</", test.outcome, ">\n    </testcase>\n");
  }
  return Cat(xml, "    <system-out>", XmlText(Cat(RunTitle(run), ", ", RunRange(run))),
             "</system-out>\n  </testsuite>\n");
}

}  // namespace

std::string JunitXml(std::span<const RunRecord> runs) {
  std::vector<JunitName> wanted(runs.size());
  std::ranges::transform(runs, wanted.begin(), SuiteName);
  const std::vector<std::string> names = UniqueNames(wanted);
  std::string suites;
  std::vector<JunitTest> all;
  double seconds = 0;
  for (size_t i = 0; i < runs.size(); ++i) {
    const std::vector<JunitTest> tests = TestsOf(runs[i]);
    suites += SuiteXml(runs[i], names[i], tests);
    all.insert(all.end(), tests.begin(), tests.end());
    seconds += runs[i].seconds;
  }
  return Cat("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites name=\"gridcheck\" ",
             TotalsXml(all, seconds), ">\n", suites, "</testsuites>\n");
}

}  // namespace gridcheck
