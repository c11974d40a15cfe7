// grid: after every op, the subject's state is the model's.

#include "properties/internal/checks/lockstep.h"

namespace gridcheck {

PropertySpec GridProperty() {
  PropertySpec spec = {
      .name = "grid",
      .make = [](const Rig& rig) -> absl::StatusOr<std::unique_ptr<Property>> {
        return std::make_unique<Lockstep>(rig);
      },
      .recipe = {.sources = {{"mixed", 898},
                             {"bytes", 50},
                             {"reflow", 25},
                             {"runs", 24},
                             {"churn", 2},
                             {"tui", 1}}},
      .smoke_cases = 25'000,
      .blames_step = true,
  };
  for (auto i = 0; i <= static_cast<int>(Situation::kResizeOnAlternate); ++i) {
    spec.situations.push_back(static_cast<Situation>(i));
  }
  return spec;
}

}  // namespace gridcheck
