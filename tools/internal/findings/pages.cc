#include "tools/internal/findings/pages.h"

#include <algorithm>
#include <filesystem>

#include "absl/strings/str_split.h"
#include "model/base/cat.h"
#include "model/base/text.h"
#include "model/ops/op_table.h"
#include "properties/internal/probes/policies.h"
#include "properties/internal/triage/safe_judge.h"
#include "reports/internal/phrases.h"
#include "reports/internal/reports.h"
#include "tools/internal/comparison/comparison.h"

namespace gridcheck {
namespace {

// Indented, so that nothing in it can end the block.
std::string AsCodeBlock(const std::string& text) {
  std::string block = "\n";
  for (const absl::string_view line : absl::StrSplit(text, '\n', absl::SkipEmpty())) {
    block += Cat("    ", line, "\n");
  }
  return block + "\n";
}

std::string ClassNameOf(const KnownFinding& finding) {
  return finding.standing.substr(0, finding.standing.find('.'));
}

std::string LinkTo(const KnownFinding& finding) {
  const std::filesystem::path path = finding.path;
  return Cat("[", MarkdownText(path.stem().string()), "](../seeds/findings/",
             path.parent_path().filename().string(), "/", path.filename().string(), ")");
}

std::string FindingRow(const KnownFinding& finding) {
  return Cat("| ", LinkTo(finding), " | ", MarkdownText(finding.sentence), " | ",
             finding.seed.test_case.steps.size(), " | ", MarkdownText(ClassNameOf(finding)), " | ",
             MarkdownText(finding.xterm), " |\n");
}

std::string SummaryRow(std::span<const KnownFinding> findings) {
  const auto versioned = std::ranges::max_element(findings, {}, &KnownFinding::version);
  const std::string& subject = findings[0].seed.subject;
  std::string row = Cat("| ", MarkdownText(subject), " | ", MarkdownText(versioned->version), " | ",
                        IsLiveTerminal(subject) ? "live" : "adapter", " |");
  auto rest = std::ssize(findings);
  for (const Standing standing :
       {Standing::kCrash, Standing::kInvariant, Standing::kLoneFault, Standing::kContested}) {
    const auto count = std::ranges::count(findings, NameIn(kStandingNames, standing), ClassNameOf);
    rest -= count;
    row += Cat(" ", count, " |");
  }
  return Cat(row, " ", rest, " |\n");
}

// Links to the findings of one subject that are of these classes.
std::string SummaryLinks(std::span<const KnownFinding> findings,
                         std::initializer_list<Standing> standings) {
  std::string links;
  for (const KnownFinding& finding : findings) {
    const auto is_its = [&](Standing one) {
      return NameIn(kStandingNames, one) == ClassNameOf(finding);
    };
    if (std::ranges::any_of(standings, is_its)) {
      links += Cat(links.empty() ? "" : ", ", LinkTo(finding));
    }
  }
  return links.empty() ? ""
                       : Cat("- **", MarkdownText(findings[0].seed.subject), ":** ", links, "\n");
}

std::string HowToReproduce(const Seed& seed, Oracle oracle) {
  const Case& test_case = seed.test_case;
  std::string text = Cat("In a fresh terminal of ", CountOf(test_case.config.size.cols, "column"),
                         " and ", CountOf(test_case.config.size.rows, "row"));
  if (test_case.config.history_limit != kDefaultHistory) {
    text += Cat(" that keeps ", CountOf(test_case.config.history_limit, "row"), " of history");
  }
  text += ":\n" + AsCodeBlock(PrintfLine(test_case));
  if (std::ranges::count(test_case.steps, OpKind::kResize, &Op::kind) > 0) {
    text += "`CSI 8 ; rows ; columns t` stands for a resize.\n";
  }
  if (oracle == Oracle::kNeverRestored) {
    text += "Restore a fresh terminal from a snapshot where the steps say, or else at the end.\n";
  }
  if (oracle == Oracle::kOneWrite) text += "Compare one write with smaller ones.\n";
  std::string steps;
  for (const Op& op : test_case.steps) steps += ToText(op) + "\n";
  return text + "Step by step:\n" + AsCodeBlock(steps);
}

}  // namespace

absl::StatusOr<std::string> PoliciesPage() {
  std::string page =
      "# Policies\n\n"
      "Where terminals rightly differ, a switch makes the model follow the subject. With all of\n"
      "them off, the model follows xterm. `gridcheck probe` works them out for a subject; one "
      "that\n"
      "the subject cannot show stays off. This page is the output of `gridcheck subjects "
      "--policies`.\n"
      "\n| Policy | When it is on |";
  std::vector<Policy> policies;
  for (const std::string& name : PeerNames()) {
    if (IsLiveTerminal(name)) continue;
    ASSIGN_OR_RETURN(const auto file,
                     ReadSubjectFile(Cat(DataFolder(), "/subjects/", name, ".subject")));
    policies.push_back(file.policy);
    page += Cat(" ", MarkdownText(name), " |");
  }
  page += "\n|";
  for (size_t column = 0; column < policies.size() + 2; ++column) page += "---|";
  for (const PolicySpec& known : AllPolicies()) {
    page += Cat("\n| `", known.name, "` | ", known.meaning, " |");
    for (const Policy& policy : policies) page += policy.*known.member ? " on |" : " |";
  }
  return page + "\n";
}

std::string FindingsSummary(std::span<const KnownFinding> findings) {
  std::string table;
  std::string breakdowns;
  std::string faults;
  while (!findings.empty()) {
    const auto next = std::ranges::find_if(findings, [&](const KnownFinding& finding) {
      return finding.seed.subject != findings[0].seed.subject;
    });
    const std::span<const KnownFinding> of_one(findings.begin(), next);
    table += SummaryRow(of_one);
    breakdowns += SummaryLinks(of_one, {Standing::kCrash, Standing::kInvariant});
    faults += SummaryLinks(of_one, {Standing::kLoneFault});
    findings = findings.subspan(of_one.size());
  }
  return Cat(R"(# Findings

Each finding is a seed that fails on another terminal. To see one, to see what the other terminals
do with it, and to list all of one terminal's:

    gridcheck replay SEED --subject zellij
    gridcheck compare SEED
    gridcheck findings --subject zellij

The classes are those of [`gridcheck compare`](live-terminals.md#who-agrees-with-whom). *Other*
counts the seeds that too few terminals can judge, and those of properties that hold a core against
itself. One bug can be behind several seeds. The seeds come from campaigns and from sweeps of short
directed cases, and their sentences are generated or model-labelled.

| Terminal | Version | Checked | Crashes and hangs | Broken invariants | Lone faults | Contested | Other |
|---|---|---|---|---|---|---|---|
)",
             table, R"(
The picture shows how often two subjects give the same result, in percent of the seeds on which both
can tell. Every seed was chosen because it shows a difference, so ordinary output fares far better.

![How often each pair of terminals agrees](agreement.svg)

## Crashes, hangs and broken invariants

)",
             breakdowns, "\n## Lone faults\n\n", faults, R"(
This page is the output of `gridcheck findings --summary`. The classes and the picture come from
`gridcheck compare seeds/findings/*/*.seed --save --svg docs/agreement.svg`.
)");
}

std::string FindingsPage(std::span<const KnownFinding> findings) {
  std::vector<size_t> lengths;
  for (const KnownFinding& finding : findings) {
    lengths.push_back(finding.seed.test_case.steps.size());
  }
  std::ranges::sort(lengths);
  std::string page = Cat("# Findings\n\n", CountOf(findings.size(), "difference"),
                         " in other terminal cores, with a median of ",
                         CountOf(lengths.empty() ? 0 : lengths[lengths.size() / 2], "op"),
                         ". Each is a seed that fails on\n",
                         "the version that `gridcheck subjects` lists. Some are plain faults and "
                         "some are choices; the\n"
                         "sentences are model-labelled. The last column says what xterm 379 does "
                         "with the same bytes.\n\n"
                         "`gridcheck findings SEED` prints one as a bug report,\n"
                         "and `gridcheck replay SEED --subject S` shows it.\n");
  std::string subject;
  for (const KnownFinding& finding : findings) {
    if (&finding == findings.data() || finding.seed.subject != subject) {
      subject = finding.seed.subject;
      page += Cat("\n## ", MarkdownText(subject),
                  "\n\n| Seed | What happens | Ops | Class | xterm |\n|---|---|---|---|---|\n");
    }
    page += FindingRow(finding);
  }
  return page;
}

absl::StatusOr<std::string> BugReport(const KnownFinding& finding, const std::string& subject) {
  const Seed& seed = finding.seed;
  ASSIGN_OR_RETURN(
      const auto judge,
      SafeJudge::Open({.property = seed.property, .subject = OpenerOf(subject), .waivers = false}));
  ASSIGN_OR_RETURN(const Verdict verdict, judge->Replay(seed));
  const SubjectInfo& info = judge->judge().info();
  if (!verdict.violated()) {
    return BadInput(finding.path, " does not fail on ", info.name,
                    ", so there is nothing to report");
  }
  ASSIGN_OR_RETURN(const Trace trace, judge->TraceOf(seed.test_case, verdict, seed.earlier));

  const std::string witness = InWords(verdict.witness, seed.test_case);
  std::string report =
      Cat("# ", MarkdownText(finding.sentence.empty() ? witness : finding.sentence), "\n\n",
          MarkdownText(Cat(info.name, " ", info.version)), ". ",
          HowToReproduce(seed, judge->judge().spec().oracle));
  if (!trace.frames.empty() && !trace.frames.back().differences.empty()) {
    report += "Expected, on the left, and actual:\n" +
              AsCodeBlock(SideBySide(trace, trace.frames.back(), /*color=*/false));
  } else {
    report += "Expected and actual:\n" + AsCodeBlock(witness);
  }
  if (!finding.xterm.empty()) report += Cat("xterm 379: ", MarkdownText(finding.xterm), ".\n");
  return report;
}

}  // namespace gridcheck
