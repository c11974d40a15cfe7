#include "properties/internal/triage/seed_keeper.h"

#include <algorithm>
#include <cerrno>

#include "model/base/cat.h"
#include "properties/internal/checks/property.h"
#include "reports/internal/reports.h"

namespace gridcheck {

std::string SubjectNames::ReplayCommand(const std::string& path) const {
  const std::string command = program.empty() ? program_invocation_name : program;
  if (linked) return LinkedReplayCommand(path, command);
  return Cat(ShellQuote(command), " replay ",
             ShellQuote(path.starts_with('-') ? "./" + path : path), " --subject ",
             ShellQuote(subject), against.empty() ? "" : " --against " + ShellQuote(against),
             base.empty() ? "" : " --base " + ShellQuote(base));
}

absl::Status SubjectNames::SaveFinding(Finding& finding, const std::string& folder,
                                       std::string stem, bool* is_new) const {
  Seed& seed = finding.seed;
  if (const auto spec = FindProperty(seed.property); spec.ok()) finding.oracle = (*spec)->oracle;
  seed.subject = subject;
  seed.against = against;
  finding.base = base;
  seed.comments = {InWords(finding.witness, seed.test_case)};
  if (stem.empty()) stem = Cat(seed.property, "-", seed.finding);
  // A seed from a manifest may hold any name, and must still land in the folder.
  std::ranges::replace(stem, '/', '-');
  ASSIGN_OR_RETURN(const std::string path, SaveSeed(seed, folder, stem, is_new));
  finding.seed_path = path;
  // A merged finding of a linked core is still replayed by that core's own program.
  const std::optional<std::string> its_program = LinkedProgramOf(finding.replay_command);
  finding.replay_command =
      its_program ? LinkedReplayCommand(path, *its_program) : ReplayCommand(path);
  return absl::OkStatus();
}

}  // namespace gridcheck
