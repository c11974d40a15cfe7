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

struct Located {
  Verdict verdict;
  std::optional<Failure> failure;  // In the bundles that it was seen in.
};

// Sends `bundle` steps as one from `from` on. If that fails, the case is cut short there.
absl::StatusOr<Located> Locate(SafeJudge& judge, Case& test_case, size_t from, size_t bundle) {
  Bundled bundled = Bundle(test_case, from, bundle);
  ASSIGN_OR_RETURN(const Verdict verdict, judge.Confirm(bundled.test_case));
  if (!verdict.violated()) return Located{verdict};
  test_case.steps.resize(bundled.ends[std::max(0, verdict.witness.step)]);
  return Located{verdict, Failure{std::move(bundled.test_case), verdict.witness}};
}

// Unpacks one stretch at a time, and sends what comes before it in bundles.
absl::StatusOr<Located> LocateInEveryOp(SafeJudge& judge, Packed& packed, size_t& ops_judged) {
  const std::vector<Op>& steps = packed.test_case.steps;
  const size_t stretch = kMostUnpackedSteps / packed.size + 1;
  for (size_t from = 0;; from += stretch) {
    const size_t end = std::min(from + stretch, steps.size());
    Case part = Unpack(
        {packed.test_case.config, {steps.begin(), steps.begin() + static_cast<ptrdiff_t>(end)}},
        from, judge.judge().abilities());
    ASSIGN_OR_RETURN(Located located, Locate(judge, part, from, 1));
    ops_judged += part.steps.size() - std::min(from, part.steps.size());
    if (located.verdict.outcome == Outcome::kHeld && end < steps.size()) continue;
    packed.test_case = std::move(part);
    return located;
  }
}

}  // namespace

absl::StatusOr<LongVerdict> JudgeLongCase(SafeJudge& judge, Packed packed, size_t bundle) {
  Case& test_case = packed.test_case;
  size_t ops_judged = 0;
  const bool unpacks = bundle == kEveryOp && packed.size > 1;
  ASSIGN_OR_RETURN(Located located, unpacks
                                        ? LocateInEveryOp(judge, packed, ops_judged)
                                        : Locate(judge, test_case, 0, std::max<size_t>(bundle, 1)));
  if (!located.failure) {
    const bool held = located.verdict.outcome == Outcome::kHeld;
    return LongVerdict{std::move(located.verdict), {}, held ? packed.ops : 0};
  }
  if (!unpacks) ops_judged = std::min(packed.ops, test_case.steps.size() * packed.size);
  ASSIGN_OR_RETURN(Failure failure,
                   Reduce(judge, std::move(test_case), *std::move(located.failure)));
  if (packed.size > 1 && PackSizeFor(failure.test_case) == 1) {
    ASSIGN_OR_RETURN(
        failure, Reduce(judge, Unpack(failure.test_case, 0, judge.judge().abilities()), failure));
  }
  failure.keeps_its_ops = true;
  ASSIGN_OR_RETURN(failure, judge.Shrink(failure));
  return LongVerdict{{Outcome::kViolated, failure.witness}, failure.test_case, ops_judged};
}

}  // namespace gridcheck
