#include "properties/internal/subjects/waiver.h"

namespace gridcheck {

absl::StatusOr<Ruling> JudgeWithWaivers(const Case& test_case, std::string_view /*property*/,
                                        std::span<const Waiver> /*waivers*/,
                                        const Policy& /*policy*/, JudgeOnce judge) {
  absl::StatusOr<Verdict> verdict = judge(test_case);
  if (!verdict.ok()) return verdict.status();
  return Ruling{*std::move(verdict)};
}

absl::StatusOr<std::vector<std::string>> CheckPinnedSeeds(std::string_view /*property*/,
                                                          std::span<const Waiver> /*waivers*/,
                                                          const Policy& /*policy*/,
                                                          JudgeOnce /*judge*/) {
  return std::vector<std::string>();
}

}  // namespace gridcheck
