// Finds the first step at which two subjects differ from each other, with no model.

#pragma once

#include "properties/internal/checks/property.h"
#include "properties/internal/checks/twins.h"

namespace gridcheck {

// A violation is a change, with the other subject's values as those expected; a fix if only the
// other breaks down; and has no shift if both break down alike.
class Parting final : public Property {
 public:
  Parting(Subject& subject, Subject& other, Scope scope)
      : subject_(subject), other_(other), scope_(scope) {}

  Scope scope() const override { return scope_; }
  absl::StatusOr<Verdict> Judge(const Case& test_case, Evidence& evidence) override;

 private:
  // The verdict, if the two spell all their states alike.
  absl::StatusOr<std::optional<Verdict>> BySpelling(const Case& test_case, int first);
  absl::StatusOr<Verdict> ByStates(const Case& test_case, int first, Trace* trace);
  void WriteScript(const Case& test_case, int first, int end, bool unparsed = false);

  Subject& subject_;
  Subject& other_;
  Scope scope_;
  Script script_;
  Twins twins_;
  std::vector<size_t> spellings_;  // A hash of each of the other's.
  OpSet hung_both_;                // The ops at which that was seen.
};

}  // namespace gridcheck
