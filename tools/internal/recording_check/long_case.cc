#include "tools/internal/recording_check/long_case.h"

#include <algorithm>
#include <optional>
#include "model/base/status.h"
#include "shrinkers/internal/long_case.h"

namespace gridcheck {
namespace {

// `as_judged` is `failing` in the bundles that it was seen to fail in.
absl::StatusOr<Failure> Reduce(SafeJudge& judge, Case failing, Failure as_judged) {
  const bool blames_step = judge.judge().spec().blames_step;
  absl::Status health;
  const Case reduced = ReduceLongCase(std::move(failing), [&](const Case& candidate) {
    Case bundled = Bundle(candidate, candidate.steps.size() - 1, 1).test_case;
    absl::StatusOr<Verdict> verdict = health.ok() ? judge.Rule(bundled) : health;
    health = verdict.status();
    return verdict.ok() &&
           AdoptIfAlike(as_judged, std::move(bundled), *std::move(verdict), blames_step);
  });
  if (!health.ok()) return health;
  // A subject that minds where writes end may fail only on the bundles.
  constexpr size_t kLongestUnbundled = 500;
  if (reduced.steps.size() > kLongestUnbundled) return as_judged;
  ASSIGN_OR_RETURN(const Verdict verdict, judge.Confirm(reduced));
  return verdict.violated() ? Failure{reduced, verdict.witness} : as_judged;
}

}  // namespace

absl::StatusOr<LongVerdict> JudgeLongCase(SafeJudge& judge, Case test_case, size_t bundle) {
  std::optional<Failure> failure;
  // Each round looks more closely at the bundle that failed in the round before.
  for (size_t from = 0;;) {
    Bundled bundled = Bundle(test_case, from, bundle);
    ASSIGN_OR_RETURN(Verdict verdict, judge.Confirm(bundled.test_case));
    if (!verdict.violated()) {
      if (failure) break;
      const bool held = verdict.outcome == Outcome::kHeld;
      return LongVerdict{std::move(verdict), {}, held ? test_case.steps.size() : 0};
    }
    const int step = std::max(0, verdict.witness.step);
    test_case.steps.resize(bundled.ends[step]);
    failure = {std::move(bundled.test_case), std::move(verdict.witness)};
    if (bundle == 1) break;
    from = step == 0 ? 0 : bundled.ends[step - 1];
    constexpr size_t kFinerBy = 32;
    bundle = std::max<size_t>(1, std::min(bundle, test_case.steps.size()) / kFinerBy);
    if (!judge.judge().spec().blames_step) break;
  }
  const size_t steps_judged = test_case.steps.size();
  absl::StatusOr<Failure> shrunk = Reduce(judge, std::move(test_case), *std::move(failure));
  if (shrunk.ok()) shrunk = judge.Shrink(*shrunk);
  if (!shrunk.ok()) return shrunk.status();
  return LongVerdict{{Outcome::kViolated, shrunk->witness}, shrunk->test_case, steps_judged};
}

}  // namespace gridcheck
