#include "tools/internal/check/long_case.h"

#include <algorithm>
#include <optional>

#include "absl/strings/ascii.h"
#include "tools/internal/check/cases.h"

namespace gridcheck {
namespace {

// Takes a long failing case down to a length that the shrinker can afford.
class Reducer {
 public:
  Reducer(SafeJudge& judge, Case failing, Failure as_judged)
      : judge_(judge), best_(std::move(failing)), as_judged_(std::move(as_judged)) {}

  absl::StatusOr<Failure> Run() {
    if (Try(best_)) {
      KeepShortestEnding();
      HideText();
      RemoveRuns();
    }
    if (!health_.ok()) return health_;
    // A subject that minds where writes end may fail only on the bundles.
    if (best_.steps.size() > kLongestUnbundled) return as_judged_;
    const absl::StatusOr<Verdict> verdict = judge_.Confirm(best_);
    if (!verdict.ok()) return verdict.status();
    return verdict->violated() ? Failure{best_, verdict->witness} : as_judged_;
  }

 private:
  static constexpr size_t kShortEnough = 8;
  static constexpr size_t kLongestUnbundled = 500;

  // Keeps the candidate if the same kind of thing differs, and where a step is blamed, at the last.
  bool Try(Case candidate) {
    if (!health_.ok() || tries_left_ == 0) return false;
    --tries_left_;
    Case bundled = Bundle(candidate, candidate.steps.size() - 1, 1).test_case;
    absl::StatusOr<Verdict> verdict = judge_.Rule(bundled);
    health_ = verdict.status();
    if (!verdict.ok() || !verdict->violated()) return false;
    Failure failure = {std::move(bundled), std::move(verdict->witness)};
    const bool at_last_step = failure.witness.step + 1 == std::ssize(failure.test_case.steps);
    if ((judge_.judge().spec().blames_step && !at_last_step) ||
        SignatureOf(failure, false) != SignatureOf(as_judged_, false)) {
      return false;
    }
    best_ = std::move(candidate);
    as_judged_ = std::move(failure);
    return true;
  }

  bool TryWithout(size_t first, size_t count) {
    Case candidate = best_;
    const auto begin = candidate.steps.begin() + static_cast<ptrdiff_t>(first);
    candidate.steps.erase(begin, begin + static_cast<ptrdiff_t>(count));
    return Try(std::move(candidate));
  }

  // Most faults need only what came just before them.
  void KeepShortestEnding() {
    for (size_t kept = 1; kept < best_.steps.size(); kept *= 2) {
      if (TryWithout(0, best_.steps.size() - kept)) return;
    }
  }

  // All at once, so that the text is gone even if shrinking runs out of tries.
  void HideText() {
    Case candidate = best_;
    for (Op& op : candidate.steps) {
      if (op.kind == OpKind::kTitle) op.text = "a";
      if (op.kind == OpKind::kPrint) std::ranges::replace_if(op.text, absl::ascii_isgraph, 'a');
    }
    Try(std::move(candidate));
  }

  // The last step always stays.
  void RemoveRuns() {
    for (size_t count = best_.steps.size() / 2; count > 0; count /= 2) {
      for (size_t end = best_.steps.size() - 1; end > 0 && best_.steps.size() > kShortEnough;) {
        if (tries_left_ == 0) return;
        const size_t first = end - std::min(end, count);
        TryWithout(first, end - first);
        end = first;
      }
    }
  }

  SafeJudge& judge_;
  Case best_;
  Failure as_judged_;  // `best_` in bundles, or at first the case that was seen to fail.
  int tries_left_ = 1000;
  absl::Status health_;
};

}  // namespace

absl::StatusOr<LongVerdict> JudgeLongCase(SafeJudge& judge, Case test_case, size_t bundle) {
  std::optional<Failure> failure;
  // Each round looks more closely at the bundle that failed in the round before.
  for (size_t from = 0;;) {
    Bundled bundled = Bundle(test_case, from, bundle);
    absl::StatusOr<Verdict> verdict = judge.Confirm(bundled.test_case);
    if (!verdict.ok()) return verdict.status();
    if (!verdict->violated()) {
      if (failure) break;
      const bool held = verdict->outcome == Outcome::kHeld;
      return LongVerdict{*std::move(verdict), {}, held ? test_case.steps.size() : 0};
    }
    const int step = std::max(0, verdict->witness.step);
    test_case.steps.resize(bundled.ends[step]);
    failure = {std::move(bundled.test_case), std::move(verdict->witness)};
    if (bundle == 1) break;
    from = step == 0 ? 0 : bundled.ends[step - 1];
    constexpr size_t kFinerBy = 32;
    bundle = std::max<size_t>(1, std::min(bundle, test_case.steps.size()) / kFinerBy);
    if (!judge.judge().spec().blames_step) break;
  }
  const size_t steps_judged = test_case.steps.size();
  absl::StatusOr<Failure> shrunk = Reducer(judge, std::move(test_case), *std::move(failure)).Run();
  if (shrunk.ok()) shrunk = judge.Shrink(*shrunk);
  if (!shrunk.ok()) return shrunk.status();
  return LongVerdict{{Outcome::kViolated, shrunk->witness}, shrunk->test_case, steps_judged};
}

}  // namespace gridcheck
