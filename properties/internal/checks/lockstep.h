// Runs a subject beside the model, or beside the subject that stands in for it, and compares them
// after every step.

#pragma once

#include "model/reference/reference.h"
#include "properties/internal/checks/property.h"
#include "properties/internal/checks/twins.h"

namespace gridcheck {

class Lockstep : public Property {
 public:
  explicit Lockstep(const Pairing& pairing);

  Scope scope() const override { return scope_; }
  absl::StatusOr<Verdict> Judge(const Case& test_case, Evidence& evidence) override;

 protected:
  const Pairing& pairing() const { return pairing_; }

 private:
  absl::StatusOr<Verdict> BesideModel(const Case& test_case, Evidence& evidence);
  bool KnowsMoreThanItSays(const Case& test_case, int step, Reading& reading);
  absl::StatusOr<Verdict> BesideSubject(const Case& test_case, Evidence& evidence);

  Pairing pairing_;
  Scope scope_;
  Script script_;
  Reference reference_;
  Twins twins_;
};

// Applies the case to the model, only to see which situations it reaches.
void NoteSituations(const Case& test_case, const Policy& policy, Reference& reference,
                    Situations& situations);

}  // namespace gridcheck
