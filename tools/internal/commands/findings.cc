#include <algorithm>
#include <iostream>
#include <memory>

#include "model/base/cat.h"
#include "model/base/text.h"
#include "properties/internal/catalog/catalog.h"
#include "tools/internal/commands/commands.h"
#include "tools/internal/findings/pages.h"
#include "tools/internal/upkeep/generated_pages.h"

namespace gridcheck {
namespace {

struct FindingsArguments {
  std::vector<std::string> seeds;
  std::string subject;
  bool summary = false;
};

// A seed may come from anyone, so the path in it is never run unasked.
absl::StatusOr<std::string> SubjectOf(const KnownFinding& finding, const std::string& chosen) {
  if (!chosen.empty()) return chosen;
  const std::string& named = finding.seed.subject;
  if (named.empty()) return "core";
  if (named == "core" || std::ranges::count(PeerNames(), named) > 0) return named;
  return BadInput(finding.path, " is a finding in ", Quote(named), "; give that as --subject");
}

absl::StatusOr<int> PrintFindings(const FindingsArguments& args) {
  if (args.seeds.empty()) {
    ASSIGN_OR_RETURN(const std::vector<KnownFinding> findings, ShippedFindings(args.subject));
    std::cout << (args.summary ? FindingsSummary(findings) : FindingsPage(findings));
  }
  for (const std::string& path : args.seeds) {
    ASSIGN_OR_RETURN(const KnownFinding finding, ReadFinding(path));
    ASSIGN_OR_RETURN(const std::string subject, SubjectOf(finding, args.subject));
    ASSIGN_OR_RETURN(const std::string report, BugReport(finding, subject));
    std::cout << (&path == args.seeds.data() ? "" : "\n") << report;
  }
  return kExitClean;
}

}  // namespace

Command FindingsCommand() {
  const auto args = std::make_shared<FindingsArguments>();
  return {
      "findings",
      "List what was found in other cores, or print seeds as bug reports",
      "gridcheck findings seeds/findings/libvterm/rep-with-nothing-hangs.seed",
      {{"SEED", &args->seeds, "Seeds to print as bug reports, in Markdown"},
       {"--subject", &args->subject, "The subject, if not the one that a seed names"},
       {"--summary", &args->summary, "For gridcheck's own docs: count them by terminal and class"}},
      [args] { return PrintFindings(*args); }};
}

}  // namespace gridcheck
