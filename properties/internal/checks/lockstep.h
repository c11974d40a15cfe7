// Runs a subject beside the model, and compares them after every step.

#pragma once

#include <utility>
#include <vector>

#include "model/reference/reference.h"
#include "properties/internal/checks/property.h"
#include "properties/internal/checks/twins.h"

namespace gridcheck {

class Lockstep : public Property {
 public:
  explicit Lockstep(Pairing pairing) : pairing_(std::move(pairing)), scope_(pairing_.scope()) {}

  Scope scope() const override { return scope_; }
  absl::StatusOr<Verdict> Judge(const Case& test_case, Evidence& evidence) override;

 protected:
  const Pairing& pairing() const { return pairing_; }

 private:
  // The steps after which the two are compared. Nothing is played past them.
  struct Stretch {
    int first;  // -1 for the fresh terminal.
    int end;
    bool sparing = false;  // What is off the screen is compared only now and then.
    bool joined = false;   // The steps up to the first are sent in as few writes as can be.
  };

  void WriteScript(const Case& test_case, Stretch stretch);
  absl::StatusOr<Verdict> JudgeStretch(const Case& test_case, Stretch stretch, Evidence& evidence);
  absl::StatusOr<Verdict> JudgeLong(const Case& test_case, Evidence& evidence);
  absl::StatusOr<Verdict> TraceBack(const Case& test_case, Verdict verdict, Evidence& evidence);
  absl::StatusOr<Verdict> BesideModel(const Case& test_case, Stretch stretch, Evidence& evidence);
  void Rewind(const Case& test_case, int settled);
  std::optional<Witness> CompareWhole(int step, Reading& reading, Trace* trace);

  Pairing pairing_;
  Scope scope_;
  Script script_;
  Reference reference_;
  // The model after `bookmarked_`, for a case that is judged again and again.
  Reference bookmark_;
  Case bookmarked_;
  std::vector<bool> whole_;  // For each read of the script, whether it takes all of the history.
  int last_whole_ = -1;      // The latest step after which all of the two states agreed.
  std::vector<Difference> glimpsed_;  // By the latest failed read that showed only a part.
};

// Applies the case to the model, only to see which situations it reaches.
void NoteSituations(const Case& test_case, const Policy& policy, Reference& reference,
                    Situations& situations);

}  // namespace gridcheck
