// Runs fresh cases and the neighbours of failing ones, until its waivers stop being surprised.

#pragma once

#include <chrono>
#include <cstdint>
#include <deque>
#include <functional>
#include <span>
#include <vector>

#include "properties/internal/baseline/neighbours.h"
#include "properties/internal/baseline/theory.h"
#include "properties/internal/triage/safe_judge.h"

namespace gridcheck {

// The time that there is, of which each stage may use up a share.
class TimeBudget {
 public:
  explicit TimeBudget(double seconds) : seconds_(seconds) {}

  double Passed() const {
    return std::chrono::duration<double>(std::chrono::steady_clock::now() - start_).count();
  }
  bool Within(double share) const { return Passed() < share * seconds_; }

 private:
  std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
  double seconds_;
};

// A surprise is a difference that the waivers of that moment did not cover.
struct Learning {
  uint64_t cases = 0;  // Fresh ones.
  uint64_t neighbours = 0;
  std::vector<uint64_t> surprises;  // The fresh cases that had one, ascending.
  int unexplained = 0;              // Surprises that no waiver can cover.
  size_t waivers = 0;

  // Of the last cases, which all met the final waivers.
  uint64_t measured = 0;
  uint64_t ops = 0;
  uint64_t ops_waived = 0;
  std::vector<uint64_t> uses;  // For each of Learner::waivers().

  uint64_t QuietCases() const { return cases - (surprises.empty() ? 0 : surprises.back() + 1); }
};

struct LearnOptions {
  uint64_t seed = 0;
  uint64_t quiet_cases = 0;  // So many in a row without a surprise are enough.
  // Called after each case. Returns false to interrupt.
  std::function<bool(const Learning&)> on_progress;
};

class Learner {
 public:
  // What the `kept` waivers cover is not learned again.
  Learner(SafeJudge& judge, std::vector<Waiver> kept, LearnOptions options);

  absl::Status Run(const TimeBudget& time);

  const Learning& learning() const { return learning_; }
  const Theory& theory() const { return theory_; }
  const std::vector<Draft>& drafts() const { return drafts_; }
  // The kept ones, and then one for each draft.
  const std::vector<Waiver>& waivers() const { return waivers_; }

 private:
  std::span<const Waiver> Kept() const { return {waivers_.data(), kept_}; }
  const Policy& policy() const { return judge_.judge().policy(); }

  absl::Status RunStage(int neighbours_a_case, absl::FunctionRef<bool()> go_on);
  absl::Status TryFreshCase();
  absl::Status TryNeighbour(size_t lead);
  absl::Status TryNeighbours(int count);
  absl::StatusOr<Verdict> Observe(const Case& attempt, int settled);
  absl::Status NoteFailure(const Case& attempt, const Witness& witness);
  absl::StatusOr<std::optional<Failure>> Reduce(const Failure& surprise);
  absl::Status LearnFrom(const Failure& surprise, bool fresh);
  void Redraft();

  SafeJudge& judge_;
  LearnOptions options_;
  Theory theory_;
  Neighbourhood neighbourhood_;
  size_t kept_;
  std::vector<Waiver> waivers_;
  std::vector<Waiver> hang_waivers_;
  std::vector<Draft> drafts_;
  // For each surprise, a few failing cases that were found near it.
  std::vector<std::vector<Case>> leads_;
  std::deque<Failure> pending_;  // Surprises among neighbours.
  bool settled_ = false;
  Learning learning_;
};

// Without the steps that the waivers keep from a subject, because they crash or hang it.
Case Spared(const Case& test_case, std::span<const Waiver> waivers, const Policy& policy);

}  // namespace gridcheck
