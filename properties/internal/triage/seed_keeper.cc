#include "properties/internal/triage/seed_keeper.h"

#include <algorithm>
#include <cerrno>

#include "model/base/cat.h"
#include "reports/internal/reports.h"

namespace gridcheck {

std::string SubjectNames::ReplayCommand(const std::string& path) const {
  const std::string command = ShellQuote(program.empty() ? program_invocation_name : program);
  if (linked) return Cat("GRIDCHECK_REPLAY=", ShellQuote(path), " ", command);
  return Cat(command, " replay ", ShellQuote(path.starts_with('-') ? "./" + path : path),
             " --subject ", ShellQuote(subject),
             against.empty() ? "" : " --against " + ShellQuote(against));
}

absl::Status SubjectNames::SaveFinding(Finding& finding, const std::string& folder,
                                       std::string stem, bool* is_new) const {
  Seed& seed = finding.seed;
  seed.subject = subject;
  seed.against = against;
  seed.comments = {InWords(finding.witness, seed.test_case)};
  if (stem.empty()) stem = Cat(seed.property, "-", seed.finding);
  // A seed from a manifest may hold any name, and must still land in the folder.
  std::ranges::replace(stem, '/', '-');
  ASSIGN_OR_RETURN(const std::string path, SaveSeed(seed, folder, stem, is_new));
  finding.seed_path = path;
  finding.replay_command = ReplayCommand(path);
  return absl::OkStatus();
}

}  // namespace gridcheck
