// What judging a range of cases comes to.

#pragma once

#include <cstdint>
#include <vector>

#include "properties/internal/triage/judge_set.h"
#include "properties/internal/triage/triage.h"

namespace gridcheck {

struct Counts {
  uint64_t cases = 0;
  uint64_t odd_cases = 0;
  uint64_t declined = 0;
  uint64_t ops = 0;
  uint64_t ops_judged = 0;
  uint64_t ops_waived = 0;
  uint64_t digest = 0;
  Situations situations;
  Pairs unreached;
  Redraws redraws;
};

struct Tally {
  Counts counts;
  struct Waived {
    uint64_t cases = 0;
    uint64_t first_case = 0;
    uint64_t provoked = 0;
  };
  std::vector<Waived> waived;  // For each of the subject's waivers.
  std::vector<Sighting> sightings;
  std::vector<NamedCount> declined_for;
  std::vector<NamedCount> tolerated;
  std::vector<WrongWidth> wrong_widths;
  std::vector<Tape> tapes;  // One for each case of kRecord; with no property if it gave none.

  static void Members(auto& self, auto& visit) {
    visit(self.counts, self.waived, self.sightings, self.declined_for, self.tolerated,
          self.wrong_widths, self.tapes);
  }
};

enum class Job : uint8_t {
  kFindAll,    // Each failure of a generated case is left out, and the rest is judged.
  kFindFirst,  // The first ends it.
  kPlayBack,   // These two take the tapes of the record.
  kRecord,
};
inline bool IsOfFreshCases(Job job) { return job < Job::kPlayBack; }

struct Range {
  uint64_t seed = 0;
  uint64_t start = 0;
  uint64_t cases = 0;
  Job job = Job::kFindFirst;
};

// Once it is out of time, it takes only the first part of the range.
absl::StatusOr<Tally> JudgeRange(const JudgeSet& judges, Range range);

}  // namespace gridcheck
