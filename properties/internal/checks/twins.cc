#include "properties/internal/checks/twins.h"

#include <utility>

namespace gridcheck {
namespace {

// Frames hold whole states, so a long case keeps only its latest ones.
constexpr size_t kMostFrames = 512;

}  // namespace

std::optional<Witness> Compare(int step, const State& expected, Reading& reading, Scope scope,
                               Trace* trace) {
  const bool matches = reading.Matches(expected, scope);
  if (matches && trace == nullptr) return std::nullopt;

  const State& actual = reading.state();
  std::vector<Difference> differences = Diff(expected, actual, scope);
  if (std::optional<Difference> broken = Verify(actual, scope); broken && !matches) {
    differences.push_back(*std::move(broken));
  }

  if (trace != nullptr) {
    std::vector<Frame>& frames = trace->frames;
    if (frames.size() == kMostFrames) {
      frames.erase(frames.begin(), frames.begin() + kMostFrames / 2);
    }
    frames.push_back({step, expected, actual, differences});
  }
  if (differences.empty()) return std::nullopt;
  return Witness{step, std::move(differences)};
}

void BeginTrace(Trace* trace, Scope scope, std::string_view expected, std::string_view actual) {
  if (trace != nullptr) *trace = {scope, std::string(expected), std::string(actual)};
}

absl::StatusOr<Verdict> Twins::Record(Subject& subject, const Script& script) {
  size_t reads = 0;
  return Play(subject, script, [&](int /*step*/, Reading& reading) -> std::optional<Witness> {
    if (reads == states_.size()) states_.emplace_back();
    states_[reads++] = reading.state();
    return std::nullopt;
  });
}

absl::StatusOr<Verdict> Twins::Match(Subject& subject, const Script& script, Scope scope,
                                     Trace* trace) {
  size_t reads = 0;
  return Play(subject, script, [&](int step, Reading& reading) {
    return Compare(step, states_.at(reads++), reading, scope, trace);
  });
}

int StepsJudged(const Verdict& verdict, const Case& test_case) {
  if (verdict.outcome == Outcome::kDeclined) return 0;
  return verdict.violated() ? verdict.witness.step + 1 : static_cast<int>(test_case.steps.size());
}

}  // namespace gridcheck
