// The one loop that judges a case, leaves a failing step out, and judges the rest again. Waivers,
// records, a base and a run that goes on past a fault differ only in which steps they excuse.

#pragma once

#include <array>
#include <functional>
#include <optional>
#include <span>
#include <vector>

#include "absl/functional/function_ref.h"
#include "absl/status/statusor.h"
#include "properties/internal/waivers/cover.h"

namespace gridcheck {

// One property on one subject, with no waivers. The first `settled` steps were found to hold in the
// last call, so they need not be compared again, and may be sent in one write.
using JudgeOnce = absl::FunctionRef<absl::StatusOr<Verdict>(const Case&, int settled)>;

class LeaveOutLoop {
 public:
  // Whether to go on without the step of a failure that no waiver covers.
  using Excuse = std::function<bool(const Witness&)>;

  struct Round {
    Oracle oracle;  // Whose waivers apply.
    JudgeOnce judge;
    Excuse excuse = nullptr;
    bool joined = false;  // The judge gets whole ops, so that what cuts cause is left to be found.
    // A step that is known to crash or hang the subject is left out before it is sent, but for the
    // steps of so many first waivers.
    size_t unspared = 0;
  };

  // The case and the waivers outlive it.
  LeaveOutLoop(const Case& test_case, std::span<const Waiver> waivers, const Policy& policy)
      : given_(test_case), waivers_(waivers), policy_(policy) {}

  // Judges until the rest holds, or fails in a way that nothing excuses.
  absl::StatusOr<Verdict> Run(const Round& round);
  // Conditions speak of the model. So for a property that holds the subject to itself, this first
  // takes out the steps where `beside_model`, the grid property, is waived, or with
  // `keeps_to_model` fails at all.
  absl::StatusOr<Verdict> Run(const Round& round, JudgeOnce beside_model, bool keeps_to_model);

  const Case& rest() const { return rest_ ? *rest_ : given_; }
  // The failure that the last verdict is of.
  Failure FailureOf(const Witness& witness) const { return {rest(), witness, settled_, left_out_}; }
  // The steps that are gone, ascending, by their places in the case as it was given.
  const std::vector<int>& left_out() const { return left_out_; }
  int ops_waived() const { return ops_waived_; }
  // Each once, with the step of the given case at which the need for it first showed.
  const std::vector<Match>& waivers_used() const { return waivers_used_; }

 private:
  const Case& Steps(bool joined);
  Cover& CoverOf(bool joined);
  void Spare(const Round& round);
  // Returns false if the step is the restore that ends the case, so that nothing is left to judge.
  bool Waive(std::span<const Match> matches, int shown_at);
  int Drop(int step, bool with_its_pieces);

  const Case& given_;
  std::span<const Waiver> waivers_;
  const Policy& policy_;
  std::optional<Case> rest_;  // Most cases lose no step, and are not copied.
  std::optional<Case> joined_;
  std::array<std::optional<Cover>, 2> covers_;  // Of the steps as they are, and joined.
  std::vector<int> left_out_;
  int settled_ = 0;
  int ops_waived_ = 0;
  std::vector<Match> waivers_used_;
};

}  // namespace gridcheck
