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

absl::StatusOr<std::string> PolicyTable() {
  std::string page = "| Policy | When it is on |";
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
  std::string table =
      "| Terminal | Version | Checked | Crashes and hangs | Broken invariants | Lone faults | "
      "Contested | Other |\n|---|---|---|---|---|---|---|---|\n";
  while (!findings.empty()) {
    const auto next = std::ranges::find_if(findings, [&](const KnownFinding& finding) {
      return finding.seed.subject != findings[0].seed.subject;
    });
    table += SummaryRow({findings.begin(), next});
    findings = {next, findings.end()};
  }
  return table;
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
