// grid: after every op, the subject's state is the model's.

#include "properties/internal/checks/lockstep.h"

namespace gridcheck {

PropertySpec GridProperty() {
  return {
      .name = "grid",
      .make = [](const Pairing& pairing) -> absl::StatusOr<std::unique_ptr<Property>> {
        return std::make_unique<Lockstep>(pairing);
      },
      .oracle = Oracle::kModel,
      .recipe = {.rotas = {{"bulk", 100, 99}, {"large", 12, 10}, {"pairs", 4, 1}},
                 .sources = {{"mixed", 898},
                             {"bytes", 50},
                             {"reflow", 25},
                             {"runs", 24},
                             {"churn", 2},
                             {"tui", 1}},
                 .oddities = true},
      .smoke_cases = 25'000,
      .gate_share = 64,
      .blames_step = true,
      .takes_recordings = true,
      .counts_pairs = true,
      .situations = {std::begin(kGridSituations), std::end(kGridSituations)},
  };
}

}  // namespace gridcheck
