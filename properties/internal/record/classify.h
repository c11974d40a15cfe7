// The one decision of a gate: what a step says of a core, given what it did before.

#pragma once

#include <map>
#include <string>
#include <vector>

#include "reports/internal/verdict.h"

namespace gridcheck {

// What a core shows after a step, as how that differs from the model. Empty if it does not.
struct Departure {
  // For each path with empty brackets, the core's value there, or a hash of the places and values
  // if the path has brackets. A breakdown is the path `crash` or `hang`, with no value.
  std::map<std::string, std::string> values;
  bool breaks_invariant = false;
  bool lacks_text = false;

  bool Has(Flaw flaw) const;
  static void Members(auto& self, auto& visit) {
    visit(self.values, self.breaks_invariant, self.lacks_text);
  }
  bool operator==(const Departure&) const = default;
};

Departure DepartureOf(const Witness& witness);
// The reverse, as far as a departure tells: it has no places and no expected values.
std::vector<Difference> DifferencesOf(const Departure& departure);

// Both builds were the model's before the step, and are given as they depart from it afterwards.
// kNone if they do the same.
Shift Classify(const Departure& before, const Departure& after);

// Of the earlier of two builds' first failures, where a witness with no differences is none.
// The result has that failure's shift, and starts with what differs between the builds.
Witness FirstShift(const Witness& before, const Departure& departed, const Witness& after);

}  // namespace gridcheck
