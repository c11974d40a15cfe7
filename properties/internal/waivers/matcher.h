// Finds the steps of a case at which waivers' conditions hold, by playing it on the model.

#pragma once

#include <optional>
#include <span>
#include <vector>

#include "absl/functional/function_ref.h"
#include "model/ops/decoder.h"
#include "model/reference/reference.h"
#include "properties/internal/waivers/waiver.h"

namespace gridcheck {

struct Match {
  int waiver;  // An index.
  int step;
};

// A condition is tried on each step as it stands, on each op that raw bytes decode to, and on each
// code point of text.
class Matcher {
 public:
  Matcher(std::span<const Waiver> waivers, const Policy& policy)
      : waivers_(waivers), policy_(policy) {}

  // The step from which a waiver is wanted, if it is.
  using Wanted = absl::FunctionRef<std::optional<int>(const Waiver& waiver)>;

  // The matches up to `last_step`, earliest first.
  // The step past the last is a snapshot, as the end of a case is to the properties that take one.
  // The first `settled` steps are as they were in the last call, so they need not be played again.
  std::vector<Match> Find(const Case& test_case, int last_step, Wanted wanted, int settled = 0);
  // The earliest of them. It plays no further.
  std::optional<Match> FindFirst(const Case& test_case, int last_step, Wanted wanted,
                                 int settled = 0);

 private:
  struct Place {
    Reference model;
    Decoder decoder;
    int step = -1;  // The next to be played; -1 before any case.
  };

  void PlayTo(int step, const Case& test_case);
  void TryStep(const Op& step);
  void TryDecoded(const Op& op);
  void Try(const Op& op, absl::FunctionRef<void()> apply);
  Moment Now(const Op& op) const;
  bool Done() const { return only_first_ && !matches_.empty(); }

  std::span<const Waiver> waivers_;
  Policy policy_;
  Place at_;
  Place bookmark_;               // Where the last call began to look.
  std::vector<int> candidates_;  // The waivers wanted at this step.
  std::vector<Match> matches_;
  bool only_first_ = false;
};

}  // namespace gridcheck
