#include "properties/internal/baseline/learner.h"

#include <algorithm>
#include <utility>

#include "model/base/status.h"
#include "model/base/text.h"
#include "properties/internal/baseline/draft_text.h"
#include "shrinkers/internal/reduce.h"

namespace gridcheck {
namespace {

// A neighbour costs about a sixth of a fresh case.
constexpr int kNeighboursACase = 4;
constexpr int kNeighboursOfASurprise = 24;
constexpr size_t kCasesOfALead = 8;
constexpr size_t kLongestLead = 8;
constexpr size_t kMostPending = 64;
constexpr int kMostLessonsOfACase = 8;
constexpr int kMostHangsOfAReduction = 3;
// For the shares.
constexpr uint64_t kCasesToMeasure = 600;
constexpr uint64_t kLeastCasesToMeasure = 50;

bool IsLongText(const Op& op) {
  return op.kind == OpKind::kPrint && ToCodePoints(op.text).size() > 1;
}

Scene LastSceneOf(const Case& test_case, const Policy& policy) {
  const int steps = static_cast<int>(test_case.steps.size());
  return ScenesOf(test_case, policy, steps, [&](int step) { return step + 1 == steps; }).back();
}

}  // namespace

Case Spared(const Case& test_case, std::span<const Waiver> waivers, const Policy& policy) {
  Case sent;
  const auto keep = [&](const Case& attempt, int /*settled*/) {
    sent = attempt;
    return Verdict();
  };
  JudgeWithWaivers(test_case, Oracle::kModel, waivers, policy, keep, keep).IgnoreError();
  return sent;
}

Learner::Learner(SafeJudge& judge, std::vector<Waiver> kept, LearnOptions options)
    : judge_(judge),
      options_(std::move(options)),
      theory_(judge.judge().scope()),
      neighbourhood_(options_.seed, judge.judge().abilities().min_size,
                     /*any_size=*/judge.judge().abilities().sizes.empty()),
      kept_(kept.size()),
      waivers_(std::move(kept)) {
  Redraft();
}

// Narrow rules are surprised often, which gathers evidence. Then those that are left with little of
// it are widened, and fresh cases show how well that holds.
absl::Status Learner::Run(const TimeBudget& time) {
  judge_.judge().SetShortWait(true);
  const uint64_t enough = options_.quiet_cases;
  uint64_t next_revision = 30;
  RETURN_IF_ERROR(RunStage(kNeighboursACase, [&] {
    if (learning_.cases == next_revision) {
      next_revision += next_revision / 2;
      theory_.ReviseAll();
      Redraft();
    }
    return learning_.cases < enough / 4 && time.Within(0.35);
  }));
  theory_.ReviseAll();
  theory_.Settle();
  theory_.ReviseAll();
  Redraft();
  settled_ = true;
  const uint64_t settled_at = learning_.cases;
  RETURN_IF_ERROR(RunStage(kNeighboursACase, [&] {
    return std::min(learning_.QuietCases(), learning_.cases - settled_at) < enough &&
           time.Within(0.8);
  }));
  RETURN_IF_ERROR(RunStage(0, [&] {
    return learning_.measured < (time.Within(0.92) ? std::min(kCasesToMeasure, enough)
                                 : time.Within(1)  ? kLeastCasesToMeasure
                                                   : 1);
  }));
  judge_.judge().SetShortWait(false);
  return absl::OkStatus();
}

absl::Status Learner::RunStage(int neighbours_a_case, absl::FunctionRef<bool()> go_on) {
  while (go_on()) {
    RETURN_IF_ERROR(TryFreshCase());
    RETURN_IF_ERROR(TryNeighbours(neighbours_a_case));
    if (options_.on_progress && !options_.on_progress(learning_)) {
      return absl::CancelledError("interrupted; nothing was written");
    }
  }
  return absl::OkStatus();
}

absl::Status Learner::TryFreshCase() {
  Case test_case;
  judge_.judge().Generate(options_.seed, learning_.cases, test_case);
  neighbourhood_.AddOps(test_case);
  Case last;
  const auto observe = [&](const Case& attempt, int settled) {
    last = attempt;
    return Observe(attempt, settled);
  };
  for (int lessons = 0; lessons < kMostLessonsOfACase; ++lessons) {
    ASSIGN_OR_RETURN(const Ruling ruling, JudgeWithWaivers(test_case, Oracle::kModel, waivers_,
                                                           policy(), observe, observe));
    if (!ruling.verdict.violated()) {
      neighbourhood_.AddMaterial(last);
      learning_.ops += test_case.steps.size();
      learning_.ops_waived += ruling.ops_waived;
      for (const int waiver : ruling.waivers_used) ++learning_.uses[waiver];
      break;
    }
    if (lessons == 0) learning_.surprises.push_back(learning_.cases);
    // The ruling counts steps in the case as it was given.
    const int left_out = static_cast<int>(test_case.steps.size() - last.steps.size());
    ASSIGN_OR_RETURN(const Verdict verdict,
                     judge_.Once(last, std::max(0, ruling.verdict.witness.step - left_out)));
    if (!verdict.violated()) break;
    const int unexplained = learning_.unexplained;
    RETURN_IF_ERROR(LearnFrom(EndingAt(last, verdict.witness), /*fresh=*/true));
    if (learning_.unexplained > unexplained) break;
  }
  ++learning_.cases;
  ++learning_.measured;
  return absl::OkStatus();
}

absl::Status Learner::TryNeighbours(int count) {
  for (; count > 0 && !leads_.empty(); --count) {
    // The latest leads are the least explored, and the rarest.
    const int span = neighbourhood_.rng().OneOf({4, 32, static_cast<int>(leads_.size())});
    const size_t back = neighbourhood_.rng().Below(std::min<size_t>(span, leads_.size()));
    RETURN_IF_ERROR(TryNeighbour(leads_.size() - 1 - back));
    if (pending_.empty()) continue;
    const Failure surprise = std::move(pending_.front());
    pending_.pop_front();
    if (Covers(waivers_, policy(), surprise.test_case, surprise.witness)) continue;
    RETURN_IF_ERROR(LearnFrom(surprise, /*fresh=*/false));
  }
  return absl::OkStatus();
}

// With no waivers but those for hangs, so that the bounds of a crash are seen too.
absl::Status Learner::TryNeighbour(size_t lead) {
  Rng& rng = neighbourhood_.rng();
  std::vector<Case>& cases = leads_[lead];
  const auto [near, settled] = neighbourhood_.Near(rng.Pick(cases));
  if (Spared(near, hang_waivers_, policy()) != near) return absl::OkStatus();
  ++learning_.neighbours;
  ASSIGN_OR_RETURN(const Verdict verdict, Observe(near, settled));
  if (!verdict.violated() || verdict.witness.step < 0) return absl::OkStatus();
  Failure failure = EndingAt(near, verdict.witness);
  const std::vector<Op>& steps = failure.test_case.steps;
  if (!Covers(waivers_, policy(), failure.test_case, failure.witness)) {
    if (pending_.size() < kMostPending) pending_.push_back(std::move(failure));
  } else if (steps.size() <= kLongestLead && steps.back().kind == cases[0].steps.back().kind) {
    Case& place = cases.size() < kCasesOfALead ? cases.emplace_back()
                                               : cases[rng.Between(1, kCasesOfALead - 1)];
    place = std::move(failure.test_case);
  }
  return absl::OkStatus();
}

absl::StatusOr<Verdict> Learner::Observe(const Case& attempt, int settled) {
  ASSIGN_OR_RETURN(Verdict verdict, judge_.Once(attempt, settled));
  if (verdict.outcome == Outcome::kDeclined) return verdict;
  const int end =
      verdict.violated() ? verdict.witness.step : static_cast<int>(attempt.steps.size());
  const auto wanted = [&](int step) {
    return step >= settled && !theory_.HasEnoughAgreements(attempt.steps[step].kind);
  };
  for (const Scene& scene : ScenesOf(attempt, policy(), end, wanted)) theory_.NoteAgreement(scene);
  if (verdict.violated() && end >= 0) RETURN_IF_ERROR(NoteFailure(attempt, verdict.witness));
  return verdict;
}

absl::Status Learner::NoteFailure(const Case& attempt, const Witness& witness) {
  // A short wait takes a slow step for a hang, so a hang counts only once it is seen again.
  if (theory_.HasEnoughFailures(attempt.steps[witness.step].kind) || witness.IsHang() ||
      Covers(Kept(), policy(), attempt, witness)) {
    return absl::OkStatus();
  }
  Case example = EndingAt(attempt, witness).test_case;
  if (!IsLongText(example.steps.back())) {
    theory_.NoteFailure(LastSceneOf(example, policy()), SymptomsOf(witness), example);
    return absl::OkStatus();
  }
  // Conditions are about one code point, so this asks which is at fault.
  const std::u32string text = ToCodePoints(example.steps.back().text);
  example.steps.pop_back();
  for (const char32_t code_point : text)
    example.steps.push_back(Op::Print(ToUtf8({&code_point, 1})));
  return Observe(example, witness.step).status();
}

absl::StatusOr<std::optional<Failure>> Learner::Reduce(const Failure& surprise) {
  std::optional<Failure> reduced;
  absl::Status health;
  int hangs = 0;
  const auto still_surprises = [&](const Case& candidate) {
    if (!health.ok() || hangs == kMostHangsOfAReduction) return false;
    const absl::StatusOr<Verdict> verdict = judge_.Once(candidate, 0);
    health = verdict.status();
    if (!verdict.ok() || !verdict->violated()) return false;
    const Witness& witness = verdict->witness;
    hangs += witness.IsHang() ? 1 : 0;
    if (witness.step + 1 != std::ssize(candidate.steps) ||
        witness.IsBreakdown() != surprise.witness.IsBreakdown() ||
        Covers(waivers_, policy(), candidate, witness)) {
      return false;
    }
    reduced = {candidate, witness};
    return true;
  };
  Reduced(surprise.test_case, still_surprises);
  if (!reduced) still_surprises(surprise.test_case);
  RETURN_IF_ERROR(health);
  return reduced;
}

absl::Status Learner::LearnFrom(const Failure& surprise, bool fresh) {
  std::optional<Failure> reduced;
  if (surprise.witness.step >= 0) {
    ASSIGN_OR_RETURN(reduced, Reduce(surprise));
  }
  if (!reduced) {
    learning_.unexplained += fresh ? 1 : 0;
    return absl::OkStatus();
  }
  const Scene scene = LastSceneOf(reduced->test_case, policy());
  const Symptoms symptoms = SymptomsOf(reduced->witness);
  theory_.NoteSurprise(scene, symptoms, reduced->test_case);
  if (settled_) theory_.Doubt(scene.kind, symptoms, fresh);
  if (!reduced->witness.IsHang()) {
    leads_.push_back({reduced->test_case});
    for (int i = 0; i < kNeighboursOfASurprise; ++i)
      RETURN_IF_ERROR(TryNeighbour(leads_.size() - 1));
  }
  theory_.Revise(scene.kind);
  Redraft();
  return absl::OkStatus();
}

void Learner::Redraft() {
  drafts_ = theory_.Drafts();
  waivers_.resize(kept_);
  for (const Draft& draft : drafts_) waivers_.push_back(WaiverOf(draft, judge_.judge().scope()));
  hang_waivers_ = waivers_;
  std::erase_if(hang_waivers_, [](const Waiver& waiver) {
    return std::ranges::count(waiver.paths, kHangSymptom) == 0;
  });
  learning_.waivers = waivers_.size();
  learning_.measured = learning_.ops = learning_.ops_waived = 0;
  learning_.uses.assign(waivers_.size(), 0);
}

}  // namespace gridcheck
