#include "properties/internal/faults/screening.h"

#include <algorithm>
#include <string>
#include <utility>

#include "model/base/cat.h"
#include "model/base/status.h"
#include "model/base/text.h"
#include "properties/internal/campaign/pool.h"

namespace gridcheck {
namespace {

absl::StatusOr<std::optional<uint64_t>> FirstFailingCase(const JudgeOptions& options, Range range) {
  ASSIGN_OR_RETURN(const JudgeSet judges, JudgeSet::Open(options, /*isolated=*/true));
  for (Pool pool(judges, range, /*jobs=*/1); !pool.done();) {
    ASSIGN_OR_RETURN(const std::optional<Tally> next, pool.Next());
    if (const std::optional<Tally>& tally = next; tally && !tally->sightings.empty()) {
      return tally->sightings.front().index;
    }
  }
  return std::nullopt;
}

}  // namespace

absl::StatusOr<std::optional<std::string>> ScreenFault(const SubjectOpener& subject,
                                                       std::span<const SeedFile> corpus,
                                                       uint64_t seed, uint64_t grid_cases) {
  ASSIGN_OR_RETURN(const JudgeSet all,
                   JudgeSet::Open({std::string(kAllProperties), subject}, /*isolated=*/true));
  for (const auto& [path, one] : corpus) {
    SafeJudge* const judge = all.For(one.property);
    if (judge == nullptr) return BadInput(Printable(path), ": there is no such property");
    ASSIGN_OR_RETURN(const Verdict verdict, judge->Once(one.test_case));
    if (verdict.violated()) return Cat(one.property, " fails on ", Printable(path));
  }
  const uint64_t whole = GridProperty().smoke_cases;
  if (grid_cases == 0) grid_cases = whole;
  for (uint64_t start = 0, end = 200; start < grid_cases; start = std::exchange(end, end * 4)) {
    for (const PropertySpec& spec : AllProperties()) {
      const uint64_t first = spec.smoke_cases * start / whole;
      const uint64_t last = spec.smoke_cases * std::min(end, grid_cases) / whole;
      ASSIGN_OR_RETURN(
          const std::optional<uint64_t> failing,
          FirstFailingCase({std::string(spec.name), subject}, {seed, first, last - first}));
      if (const std::optional<uint64_t>& index = failing)
        return Cat(spec.name, " fails on case ", *index);
    }
  }
  return std::nullopt;
}

}  // namespace gridcheck
