#include "tools/internal/commands/judging.h"

#include <cerrno>
#include <csignal>
#include <filesystem>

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
          .given_as = {subject, base.empty() ? against : base},
          .base = base.empty() ? nullptr : OpenerOf(base),
          .allow_changes = allow_changes};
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
