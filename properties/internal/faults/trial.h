// Runs generated cases against a faulty subject, once for each base seed, to see how soon and how
// clearly the suite convicts it.

#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "properties/internal/catalog/catalog.h"
#include "seeds/internal/seed.h"

namespace gridcheck {

enum class Sentence : uint8_t {
  kConvicted,      // By its own property, on every base seed.
  kNotFound,       // On some base seed, by no property.
  kOtherProperty,  // On some base seed, only by another property.
  kJudgedNothing,
  kHarnessBroke,
};

struct TrialOptions {
  uint64_t first_seed = 1;
  uint64_t seeds = 20;
  std::optional<uint64_t> cases;  // For each seed; by default the property's smoke budget.
};

struct Conviction {
  uint64_t cases = 0;  // Up to and including the first that failed.
  Seed shrunk;
};

struct Trial {
  Sentence sentence = Sentence::kConvicted;
  std::string message;                  // Unless convicted.
  std::vector<Conviction> convictions;  // One for each base seed, up to the first without one.

  uint64_t MedianCases() const;
  uint64_t MostCases() const;
  size_t MedianSteps() const;
  // How many of the base seeds shrank to the commonest case.
  size_t Agreeing() const;
};

Trial TryFault(const SubjectOpener& subject, const std::string& property,
               const TrialOptions& options);

// The upper one of two middle values; 0 for none.
uint64_t MedianOf(std::vector<uint64_t> values);

}  // namespace gridcheck
