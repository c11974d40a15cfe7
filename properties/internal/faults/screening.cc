#include "properties/internal/faults/screening.h"

#include <string>
#include <utility>

#include "model/base/status.h"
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

absl::StatusOr<std::optional<FirstFailure>> ScreenFault(const SubjectOpener& subject,
                                                        uint64_t seed) {
  constexpr std::pair<uint64_t, uint64_t> kTurns[] = {{0, 60}, {60, 1000}, {1000, 3000}};
  for (const auto& [start, end] : kTurns) {
    for (const PropertySpec& spec : AllProperties()) {
      if (end > 1000 && &spec != &AllProperties().front()) continue;
      ASSIGN_OR_RETURN(
          const std::optional<uint64_t> failing,
          FirstFailingCase({std::string(spec.name), subject}, {seed, start, end - start}));
      if (const std::optional<uint64_t>& index = failing) return FirstFailure{spec.name, *index};
    }
  }
  return std::nullopt;
}

}  // namespace gridcheck
