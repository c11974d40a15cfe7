#include "tools/internal/upkeep/generated_pages.h"

#include <algorithm>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "model/base/cat.h"
#include "model/base/status.h"
#include "model/base/text.h"
#include "properties/internal/catalog/catalog.h"
#include "properties/internal/probes/policies.h"
#include "reports/internal/phrases.h"
#include "seeds/internal/files.h"

namespace gridcheck {
namespace {

std::string SummaryRow(std::span<const KnownFinding> findings) {
  const auto versioned = std::ranges::max_element(findings, {}, &KnownFinding::version);
  const std::string& subject = findings[0].seed.subject;
  std::string row = Cat("| ", MarkdownText(subject), " | ", MarkdownText(versioned->version), " | ",
                        IsLiveTerminal(subject) ? "live" : "adapter", " |");
  auto rest = std::ssize(findings);
  for (const Standing standing :
       {Standing::kCrash, Standing::kInvariant, Standing::kLoneFault, Standing::kContested}) {
    const auto count =
        std::ranges::count(findings, NameIn(kStandingNames, standing), &KnownFinding::ClassName);
    rest -= count;
    row += Cat(" ", count, " |");
  }
  return Cat(row, " ", rest, " |\n");
}

void SetComment(const std::string& label, const std::string& text, Seed& seed) {
  std::erase_if(seed.comments, [&](const std::string& comment) {
    return absl::StartsWith(absl::StripAsciiWhitespace(comment), label);
  });
  seed.comments.push_back(label + text);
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
  while (!findings.empty()) {
    const auto next = std::ranges::find_if(findings, [&](const KnownFinding& finding) {
      return finding.seed.subject != findings[0].seed.subject;
    });
    table += SummaryRow({findings.begin(), next});
    findings = {next, findings.end()};
  }
  return Cat(R"(# Findings

Each finding is a seed in `seeds/findings/` that fails on another terminal. To list one terminal's,
to see one, and to see what the other terminals do with it:

    gridcheck findings --subject zellij
    gridcheck replay SEED --subject zellij
    gridcheck compare SEED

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

This page is the output of `gridcheck findings --summary`. The classes and the picture come from
`gridcheck compare seeds/findings/*/*.seed --save --svg docs/agreement.svg`.
)");
}

absl::Status SaveStanding(const std::string& path, Seed seed, const CaseComparison& comparison) {
  // The other properties do not hold a subject against the model.
  const bool of_model = seed.property == "grid" || seed.property == "reflow";
  if (comparison.accused.empty() || !of_model) return absl::OkStatus();
  SetComment("class: ", Cat(NameIn(kStandingNames, comparison.standing), ". ", comparison.reason),
             seed);
  SetComment(
      "version: ",
      std::ranges::find(comparison.testimonies, comparison.accused, &Testimony::subject)->version,
      seed);
  return WriteFileAtomically(path, FormatSeed(seed));
}

}  // namespace gridcheck
