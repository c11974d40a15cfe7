// Sightings that are put aside until a run has seen them all, by their names.

#pragma once

#include <algorithm>
#include <functional>
#include <map>
#include <string>
#include <utility>
#include <vector>

#include "properties/internal/triage/triage.h"

namespace gridcheck {

struct SightingGroup {
  uint64_t count = 0;
  std::vector<Sighting> some;  // The first few hundred, each ending at its failure if it blames it.
};

class SightingGroups {
 public:
  bool empty() const { return groups_.empty(); }

  void Add(Sighting sighting) {
    constexpr size_t kMostKept = 500;
    SightingGroup& group = groups_[{sighting.property, sighting.name}];
    ++group.count;
    if (group.some.size() < kMostKept || sighting.failure.test_case.steps.size() < 6)
      group.some.push_back(std::move(sighting));
  }

  // Within each, the simplest case comes first.
  std::vector<SightingGroup> LargestFirst() && {
    std::vector<SightingGroup> groups;
    for (auto& [name, group] : groups_) {
      std::ranges::stable_sort(group.some, [](const Sighting& one, const Sighting& other) {
        return Simpler(one.failure.test_case, other.failure.test_case);
      });
      groups.push_back(std::move(group));
    }
    std::ranges::stable_sort(groups, std::greater(), &SightingGroup::count);
    return groups;
  }

 private:
  std::map<std::pair<size_t, std::string>, SightingGroup> groups_;
};

}  // namespace gridcheck
