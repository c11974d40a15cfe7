#include "tools/internal/commands/judging.h"

#include <algorithm>
#include <cerrno>
#include <csignal>
#include <filesystem>

#include "model/internal/cat.h"
#include "reports/internal/reports.h"

namespace gridcheck {
namespace {

volatile std::sig_atomic_t interrupt_seen = 0;

}  // namespace

JudgeOptions SubjectFlags::For(const std::string& property, bool waivers) const {
  const bool other_oracle = !against.empty() && against != "model";
  return {.property = property,
          .subject = OpenerOf(subject),
          .against = other_oracle ? OpenerOf(against) : nullptr,
          .waivers = waivers,
          .given_as = {subject, against}};
}

std::string SubjectFlags::ReplayCommand(const std::string& path) const {
  return Cat(ShellQuote(program_invocation_name), " replay ",
             ShellQuote(path.starts_with('-') ? "./" + path : path), " --subject ",
             ShellQuote(subject), against.empty() ? "" : " --against " + ShellQuote(against));
}

absl::Status SubjectFlags::SaveFinding(Finding& finding, const std::string& folder) const {
  Seed& seed = finding.seed;
  seed.subject = subject;
  seed.against = against;
  seed.comments = {InWords(finding.witness, seed.test_case)};
  // A seed from a manifest may hold any name, and must still land in the folder.
  std::string stem = Cat(seed.property, "-", seed.finding);
  std::ranges::replace(stem, '/', '-');
  const absl::StatusOr<std::string> path = SaveSeed(seed, folder, stem);
  if (!path.ok()) return path.status();
  finding.seed_path = *path;
  const std::optional<std::string> linked = LinkedProgramOf(finding.replay_command);
  finding.replay_command = linked ? LinkedReplayCommand(*path, *linked) : ReplayCommand(*path);
  return absl::OkStatus();
}

std::string RegressionsFolder() {
  const std::filesystem::path tail = "seeds/regressions";
  std::error_code error;
  const std::filesystem::path here = std::filesystem::current_path(error);
  for (auto folder = here; folder.has_relative_path(); folder = folder.parent_path()) {
    if (is_directory(folder / tail, error)) return (folder / tail).lexically_relative(here);
  }
  return tail;
}

void CatchInterrupts() {
  struct sigaction action = {};
  action.sa_handler = [](int /*signal*/) { interrupt_seen = 1; };
  action.sa_flags = SA_RESTART;
  for (const int signal : {SIGTERM, SIGHUP, SIGINT}) sigaction(signal, &action, nullptr);
}

bool Interrupted() { return interrupt_seen != 0; }

}  // namespace gridcheck
