// Holds a subject to an earlier build of itself, the base, with the model as the referee.
// docs/pull-requests.md has the rules.

#pragma once

#include <memory>
#include <optional>

#include "properties/internal/checks/property.h"
#include "properties/internal/checks/twins.h"

namespace gridcheck {

class BaseGate : public Property {
 public:
  struct Build {
    Subject* subject = nullptr;
    std::unique_ptr<Property> property;  // As it would judge this build alone.
  };
  struct Options {
    Policy policy;
    bool blames_step = false;  // The property's.
    bool allow_changes = false;
  };

  BaseGate(Build subject, Build base, Options options);

  Scope scope() const override { return subject_.property->scope() & base_.property->scope(); }
  absl::StatusOr<Verdict> Judge(const Case& test_case, Evidence& evidence) override;

 private:
  // Each of these is violated at the first step where the builds differ, or fail alike; the latter
  // has no shift. The first `settled` steps are known to have no such step among them.
  absl::StatusOr<Verdict> FirstShift(const Case& test_case, int settled, Trace* trace);
  absl::StatusOr<Verdict> ShiftOfVerdicts(const Case& test_case, Trace* trace);
  absl::StatusOr<Verdict> ShiftOfStates(const Case& test_case, int settled, Trace* trace);
  // The same, but only a breakdown has its shift yet.
  absl::StatusOr<Verdict> Parting(const Case& test_case, int settled, Trace* trace);

  struct Referee {
    Shift shift;
    bool plain;  // One of the builds is right in everything.
  };
  // Both of these are of a case whose last step parts the builds.
  absl::StatusOr<Referee> AskModel(const Case& test_case);
  absl::StatusOr<Shift> ShiftAtEnd(Case test_case);
  Referee Weigh(const State& before, const State& after, const State& model) const;

  Build subject_;
  Build base_;
  Options options_;
  std::optional<Policy> base_policy_;  // Probed when it is first needed.
  Scope shown_;                        // By both, and known to the model.
  Scope compared_;                     // In the case at hand.
  Twins twins_;
};

}  // namespace gridcheck
