#include "properties/internal/baseline/pinning.h"

#include "model/base/status.h"
#include "shrinkers/internal/shrink.h"

namespace gridcheck {
namespace {

// Examples start nearly minimal.
constexpr ShrinkBudget kPinBudget = {.evaluations = 120, .leaps = 0};

// With `whole`, the waiver has to cover every difference; otherwise another may help.
absl::StatusOr<std::optional<Failure>> Shown(SafeJudge& judge, const Waiver& waiver,
                                             const Case& test_case, bool whole) {
  if (!judge.judge().Lack(test_case).empty()) return std::nullopt;
  ASSIGN_OR_RETURN(const Verdict verdict, judge.Once(test_case, 0));
  if (!verdict.violated()) return std::nullopt;
  Witness witness = verdict.witness;
  const auto covered = [&](const Witness& part) {
    return Covers({&waiver, 1}, judge.judge().policy(), test_case, part);
  };
  if (!covered(witness)) {
    if (whole) return std::nullopt;
    std::erase_if(witness.differences, [&](const Difference& difference) {
      return !covered({witness.step, {difference}});
    });
  }
  if (witness.differences.empty()) return std::nullopt;
  return Failure{test_case, witness};
}

}  // namespace

absl::StatusOr<std::optional<Failure>> Pin(SafeJudge& judge, const Waiver& waiver,
                                           std::span<const Case> examples, bool shrink) {
  for (const bool whole : {true, false}) {
    for (const Case& example : examples) {
      ASSIGN_OR_RETURN(std::optional<Failure> pinned, Shown(judge, waiver, example, whole));
      if (!pinned) continue;
      if (!shrink || pinned->witness.IsHang()) return pinned;
      const auto short_wait = ShortWaitForHangs(judge.judge(), pinned->witness);
      const FailureKey key(example, pinned->witness, /*blames_step=*/true);
      absl::Status health;
      const auto still_shows = [&](const Case& candidate) {
        if (!health.ok()) return false;
        const auto shown = Shown(judge, waiver, candidate, whole);
        health = shown.status();
        if (!shown.ok() || !*shown || !key.Admits({candidate, (*shown)->witness, true}))
          return false;
        pinned = *shown;
        return true;
      };
      Shrink(example, still_shows, kPinBudget);
      RETURN_IF_ERROR(health);
      return pinned;
    }
  }
  return std::nullopt;
}

absl::StatusOr<bool> StillShows(SafeJudge& judge, const Waiver& waiver) {
  ASSIGN_OR_RETURN(const auto shown, Shown(judge, waiver, waiver.pinned, !waiver.learned));
  return shown.has_value();
}

}  // namespace gridcheck
