// Comparisons for people to read.

#pragma once

#include <span>
#include <string>

#include "tools/internal/comparison/comparison.h"

namespace gridcheck {

struct ComparedSeed {
  std::string path;
  Case test_case;
  CaseComparison comparison;
};

std::string ComparisonInWords(const ComparedSeed& seed);

// How often each pair of subjects is in one camp, of the seeds on which both are in some.
std::string AgreementPicture(std::span<const ComparedSeed> seeds);

// One file that needs no other, and runs no script.
std::string ComparisonPage(std::span<const ComparedSeed> seeds);

}  // namespace gridcheck
