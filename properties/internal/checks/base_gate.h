// Holds a subject to another one: to an earlier build of itself, the base, with the model as the
// referee, or with --against to any other, with none. docs/gate.md has the rules.

#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "properties/internal/checks/parting.h"
#include "properties/internal/checks/tested_subjects.h"
#include "properties/internal/waivers/leave_out.h"

namespace gridcheck {

class BaseGate {
 public:
  // `alone` is the property as it judges the subject by itself.
  static absl::StatusOr<std::unique_ptr<BaseGate>> Open(TestedSubjects& subjects,
                                                        const PropertySpec& spec, Property& alone);

  // The first shift, with no step left out. It is a regression or a fix only if one of the builds
  // is wholly the model's after every step. Shifts other than one that is `sought` may be missed.
  absl::StatusOr<Verdict> ShiftOf(const Case& test_case, Evidence& evidence,
                                  Shift sought = Shift::kNone);

  // Every shift in the case, each without the steps that were wrong before it. A breakdown of both
  // builds is among them, with no shift. The verdict only says whether the case was declined.
  absl::StatusOr<Verdict> Walk(const Case& test_case, Evidence& evidence,
                               std::vector<Failure>& shifts);

  // The property's verdict on the base by itself.
  absl::StatusOr<Verdict> OfBase(const Case& test_case);

 private:
  struct Pair {
    Property* subject = nullptr;
    Property* base = nullptr;
  };

  BaseGate(TestedSubjects& subjects, const PropertySpec& spec);
  absl::StatusOr<Verdict> Refereed(Pair pair, const Case& test_case, Evidence& evidence,
                                   bool only_regression = false);
  absl::StatusOr<Verdict> WalkRefereed(LeaveOutLoop& loop, std::vector<Failure>& shifts);

  TestedSubjects& subjects_;
  const PropertySpec& spec_;
  Parting parting_;
  Pair own_;
  Pair grid_;
  std::vector<std::unique_ptr<Property>> owned_;
  OpSet hang_when_absurd_;  // In both builds, so such steps are not sent again.
};

}  // namespace gridcheck
