// What judging a range of generated cases comes to.

#pragma once

#include <cstdint>
#include <vector>

#include "properties/internal/checks/judge.h"
#include "properties/internal/triage/triage.h"

namespace gridcheck {

struct Counts {
  uint64_t cases = 0;
  uint64_t declined = 0;
  uint64_t ops = 0;
  uint64_t ops_judged = 0;
  uint64_t ops_waived = 0;
  uint64_t digest = 0;
  Situations situations;
  Pairs unreached;

  // Counts what is known of a case before it is judged.
  void AddCase(const Case& test_case, uint64_t index);
};

struct Tally {
  Counts counts;
  struct Waived {
    uint64_t cases = 0;
    uint64_t first_case = 0;
  };
  std::vector<Waived> waived;  // For each of the subject's waivers.
  std::vector<Sighting> sightings;
  std::vector<NamedCount> declined_for;
  std::vector<NamedCount> tolerated;
  std::vector<WrongWidth> wrong_widths;

  static void Members(auto& self, auto& visit) {
    visit(self.counts, self.waived, self.sightings, self.declined_for, self.tolerated,
          self.wrong_widths);
  }
};

struct Range {
  uint64_t seed = 0;
  uint64_t start = 0;
  uint64_t cases = 0;
};

absl::StatusOr<Tally> JudgeRange(Judge& judge, Range range);

}  // namespace gridcheck
