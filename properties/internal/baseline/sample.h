// Chooses the cases of a record.

#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "properties/internal/baseline/clues.h"
#include "properties/internal/checks/judge.h"

namespace gridcheck {

// Prefers the cases that put waived ops in the situations that the sample has least of.
class Sampler {
 public:
  Sampler(const Judge& judge, std::span<const Waiver> waivers, uint64_t seed);

  // It has no step that is known to crash or hang the subject.
  Case Next();

 private:
  // A number for each waived op of the case and each clue that holds there.
  std::vector<size_t> MarksOf(const Case& test_case) const;

  const Judge& judge_;
  std::span<const Waiver> waivers_;
  uint64_t seed_;
  uint64_t index_ = 0;
  OpSet waived_;
  std::vector<int> taken_;  // How many chosen cases have each mark.
};

}  // namespace gridcheck
