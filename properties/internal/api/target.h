// What stands behind a Target of gridcheck/gen.h.
#pragma once

#include <map>
#include <memory>
#include <optional>
#include <string>
#include <utility>

#include "gridcheck/gen.h"
#include "properties/internal/triage/safe_judge.h"
#include "properties/internal/triage/seed_keeper.h"

namespace gridcheck {

struct Target::Judges {
  // Opens it on first use. Fails the property that is running if it cannot.
  SafeJudge& For(const std::string& property, Part part = Part::kAll);

  SubjectOpener subject;
  SubjectNames names;
  std::map<std::pair<std::string, Part>, std::unique_ptr<SafeJudge>> opened;
  std::optional<OpSet> ignored;
};

}  // namespace gridcheck
