// What judging a range of generated cases comes to.

#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "properties/internal/checks/judge.h"

namespace gridcheck {

// A failing case, as much of it as is needed to tell whether it is worth shrinking.
struct Sighting {
  uint64_t index = 0;
  std::string signature;
};

struct Counts {
  uint64_t cases = 0;
  uint64_t declined = 0;
  uint64_t ops = 0;
  uint64_t ops_judged = 0;
  uint64_t ops_waived = 0;
  uint64_t digest = 0;
  Situations situations;

  // Counts what is known of a case before it is judged.
  void AddCase(const Case& test_case, uint64_t index);
};

struct Tally {
  Counts counts;
  std::vector<uint64_t> waived;  // Cases, for each of the subject's waivers.
  std::vector<Sighting> sightings;
};

struct Range {
  uint64_t seed = 0;
  uint64_t start = 0;
  uint64_t cases = 0;
};

absl::StatusOr<Tally> JudgeRange(Judge& judge, Range range);

}  // namespace gridcheck
