#include "properties/internal/checks/case_source.h"

#include <algorithm>
#include <iterator>

#include "model/base/status.h"

namespace gridcheck {

absl::StatusOr<CaseSource> CaseSource::Of(std::span<const PropertySpec* const> properties,
                                          const Abilities& abilities, std::string_view generator,
                                          Scope shown) {
  CaseSource source;
  source.abilities_ = abilities;
  const bool any_slow = std::ranges::any_of(properties, &PropertySpec::slow);
  for (const PropertySpec* spec : properties) {
    const uint64_t share = uint64_t{any_slow && !spec->slow ? 10U : 1U} * spec->gate_share;
    for (uint64_t rank = 0; rank < share; ++rank) {
      source.turns_.push_back({source.recipes_.size(), share, rank});
    }
    ASSIGN_OR_RETURN(source.recipes_.emplace_back(), WithOnlySource(spec->recipe, generator));
    source.telltales_.push_back(
        TelltalesFor(abilities, spec->name == "grid" ? shown : Scope::All()));
  }
  // Spread evenly, so that a short run has them in proportion too.
  std::ranges::stable_sort(source.turns_, [](const Turn& one, const Turn& other) {
    return (2 * one.rank + 1) * other.share < (2 * other.rank + 1) * one.share;
  });
  return source;
}

CaseSource::Drawn CaseSource::Generate(uint64_t seed, uint64_t index, Case& test_case) const {
  const Turn& turn = turns_[index % turns_.size()];
  Rng rng = RngFor(seed, index);
  Abilities abilities = abilities_;
  if (const std::vector<Size>& sizes = abilities_.sizes; !sizes.empty()) {
    constexpr uint64_t kCasesOfOneSize = 100;
    abilities.sizes = {sizes[index / kCasesOfOneSize % sizes.size()]};
  }
  const bool odd = GenerateCase(recipes_[turn.property], abilities,
                                index / turns_.size() * turn.share + turn.rank, rng, test_case);
  const Drawn drawn = {turn.property, odd, test_case.steps.size()};
  if (const std::vector<Telltale>& telltales = telltales_[turn.property]; !telltales.empty()) {
    const Telltale& one = rng.Pick(telltales);
    // The rest of the setup only keeps other faults out of a trace, and here any fault is welcome.
    std::ranges::copy_if(one.setup, std::back_inserter(test_case.steps),
                         [](const Op& op) { return SpecOf(op.kind).Is(kMoves); });
    test_case.steps.insert(test_case.steps.end(), one.telling.begin(), one.telling.end());
  }
  return drawn;
}

}  // namespace gridcheck
