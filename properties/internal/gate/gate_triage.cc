#include "properties/internal/gate/gate_triage.h"

#include <algorithm>
#include <utility>

#include "properties/internal/gate/nearby_cases.h"
#include "reports/internal/gate_rule.h"

namespace gridcheck {
namespace {

// One change to a core shows under many names. So many of the commonest get a finding, and the
// others are counted; but no shift passes unseen that might fail the gate.
constexpr int kMostListed = 8;
constexpr int kMostFailing = 6;
constexpr int kEvaluationsIfListed = 200;
constexpr int kEvaluationsIfFailing = 700;

bool MayFail(Shift shift) { return shift == Shift::kRegression || shift == Shift::kChange; }

}  // namespace

GateTriage::GateTriage(const JudgeSet& judges, std::vector<Waiver> intended, RunRecord& run)
    : judges_(judges),
      record_(judges.subjects().options().record.get()),
      intended_(std::move(intended)),
      run_(run),
      recorded_(record_),
      unmended_(record_),
      sorted_{.seed = run.seed} {
  for (const auto& judge : judges.judges())
    triages_.emplace_back(*judge, judges.source(), sorted_, nullptr);
}

void GateTriage::Take(Sighting sighting) {
  const Judge& judge = judges_.at(sighting.property).judge();
  const Failure& failure = sighting.failure;
  Shift shift = failure.witness.shift;
  if (shift == Shift::kNone && recorded_.Has(judge.spec(), failure)) return;
  if (shift == Shift::kFix) unmended_.Forget(judge.spec(), failure);
  const bool allowed = shift == Shift::kChange && !failure.witness.harms &&
                       judges_.subjects().options().allow_changes;
  if (MayFail(shift) &&
      (allowed || IsCovered(failure, judge.spec().oracle, intended_, judge.policy())))
    shift = Shift::kMeant;
  run_.unsorted = true;
  ++seen_[shift];
  groups_[shift].Add(std::move(sighting));
}

bool GateTriage::IsLost() const {
  const auto seen = [&](Shift shift) { return seen_.contains(shift) ? seen_.at(shift) : 0; };
  return seen(Shift::kRegression) >= 8 + 4 * (seen(Shift::kFix) + seen(Shift::kMeant));
}

// Fixes come first, since they explain the others.
absl::Status GateTriage::TakeGroups() {
  const auto failing = [&] {
    return std::ranges::count_if(sorted_.findings, [&](const Finding& one) {
      return MayFail(one.witness.shift) && !PassesGate(one, sorted_.findings);
    });
  };
  const auto room = [&](int most) { return judges_.subjects().out_of_time() ? 1 : most; };
  for (const Shift shift :
       {Shift::kFix, Shift::kMeant, Shift::kRegression, Shift::kChange, Shift::kNone}) {
    for (int place = 0; SightingGroup & one : std::move(groups_[shift]).LargestFirst()) {
      const SightingGroup& group = taken_.emplace_back(std::move(one));
      if (MayFail(shift) ? failing() < room(kMostFailing) : place++ < room(kMostListed)) {
        RETURN_IF_ERROR(TakeGroup(group, shift == Shift::kMeant));
        continue;
      }
      AddCount(run_.tolerated,
               {"rarer symptoms were not shrunk", group.count, group.some[0].index});
      for (const Sighting& sighting : group.some) {
        if (MayFail(shift)) failing_.push_back(&sighting);
      }
    }
  }
  return absl::OkStatus();
}

absl::Status GateTriage::Finish(const Triage::OnFinding& on_finding,
                                const Triage::OnFinding& on_listed) {
  RETURN_IF_ERROR(TakeGroups());
  std::vector<Finding> failures;
  for (Finding& finding : sorted_.findings) {
    if (record_ != nullptr && finding.witness.shift != Shift::kNone)
      finding.seed.base_seed = finding.seed.case_index = std::nullopt;
    const bool fails = MayFail(finding.witness.shift) && !PassesGate(finding, sorted_.findings);
    if (const Triage::OnFinding& save = fails ? on_finding : on_listed) save(finding);
    if (fails) failures.push_back(finding);
    (fails ? run_.findings : run_.listed).push_back(finding);
  }
  ASSIGN_OR_RETURN(run_.paste, LinesThatMeanIt(judges_, failures, failing_));
  run_.unsorted = false;
  return absl::OkStatus();
}

// A regression that turns out to be an old fault may hide a new one of the same name.
absl::Status GateTriage::TakeGroup(const SightingGroup& group, bool meant) {
  constexpr size_t kMostTries = 3;
  const Shift shift = meant ? Shift::kMeant : group.some[0].failure.witness.shift;
  const size_t tries = MayFail(shift) ? std::min(kMostTries, group.some.size()) : 1;
  // A record cannot say that a smaller case was right before. So if an old fault newly shows only
  // in cases with a mended op, shrinking must keep that op.
  const bool keeps_fix =
      shift == Shift::kRegression && std::ranges::all_of(group.some, [&](const Sighting& one) {
        return recorded_.Has(judges_.at(one.property).judge().spec(), one.failure) &&
               HasFixedOp(one, one.failure.test_case);
      });
  bool repeated = false;
  for (size_t i = 0; i < tries; ++i) {
    ASSIGN_OR_RETURN(const std::optional<size_t> place,
                     Investigate(group.some[i * group.some.size() / tries], meant, keeps_fix));
    if (!place) continue;
    Finding& finding = sorted_.findings[*place];
    if (!std::exchange(repeated, true)) finding.count += group.count - 1;
    if (!MayFail(shift)) break;
    if (PassesGate(finding, sorted_.findings)) {
      if (shift == Shift::kChange) break;
      continue;
    }
    for (const Sighting& sighting : group.some) failing_.push_back(&sighting);
    break;
  }
  if (!repeated && MayFail(shift)) CountUnrepeated(group);
  return absl::OkStatus();
}

bool GateTriage::HasFixedOp(const Sighting& sighting, const Case& test_case) const {
  const Finding trial = {.seed = {.test_case = test_case},
                         .oracle = judges_.at(sighting.property).judge().spec().oracle};
  return std::ranges::any_of(sorted_.findings, [&](const Finding& one) {
    return one.witness.shift == Shift::kFix && Explains(one, trial);
  });
}

// A core that corrupts its memory dies at random in every build, and did so before this one.
void GateTriage::CountUnrepeated(const SightingGroup& group) {
  const Sighting& first = group.some[0];
  const bool crashed_before =
      record_ == nullptr ? std::ranges::count(run_.tolerated, kBothBreakDown, &NamedCount::name) > 0
                         : std::ranges::any_of(record_->tapes, [](const Tape& tape) {
                             return std::ranges::any_of(tape.departures, [](const auto& one) {
                               return one.second.Has(Flaw::kCrash);
                             });
                           });
  const bool rare = 100 * group.count <= run_.finished + run_.recorded_cases;
  if (first.failure.witness.IsBreakdown() && crashed_before && rare) {
    AddCount(run_.tolerated, {"it broke down and did not do so again, as the base may too",
                              group.count, first.index});
  } else {
    AddCount(run_.unrepeated, {first.name, group.count, first.index});
  }
}

// A record cannot be asked about another case. So where it has a fault of this name, a smaller case
// counts only if it keeps clear of all that the recorded one was not in.
absl::StatusOr<Verdict> GateTriage::AsSeen(SafeJudge& judge, const Failure& seen,
                                           const Case& candidate) {
  const Witness& witness = seen.witness;
  if (record_ == nullptr) return judge.Once(candidate, witness.shift);
  if (witness.shift == Shift::kNone) return judge.Rule(candidate);
  if (witness.differences[0].flaw == Flaw::kDropped)
    return judge.judge().Loss(candidate).value_or(Verdict());
  const PropertySpec& spec = judge.judge().spec();
  const bool known = recorded_.Has(spec, seen);
  const bool exact = witness.shift == Shift::kChange || (known && !spec.blames_step);
  if ((known || exact) && !IsNoMoreAwkward(candidate, seen.test_case, judge.judge().policy(), true))
    return Verdict();
  ASSIGN_OR_RETURN(Verdict verdict, judge.Once(candidate));
  if (!verdict.violated() ||
      (spec.blames_step && verdict.witness.step + 1 < std::ssize(candidate.steps)) ||
      (exact ? DepartureOf(verdict.witness) != DepartureOf(witness)
             : !known && recorded_.Has(spec, {candidate, verdict.witness}))) {
    return Verdict();
  }
  if (exact) verdict.witness.differences = witness.differences;
  verdict.witness.shift = witness.shift;
  verdict.witness.harms = witness.harms;
  return verdict;
}

absl::StatusOr<std::optional<size_t>> GateTriage::Investigate(const Sighting& sighting, bool meant,
                                                              bool keeps_fix) {
  SafeJudge& judge = judges_.at(sighting.property);
  Failure seen = sighting.failure;
  const Shift shift = seen.witness.shift;
  judge.judge().AdmitSize(seen.test_case.config.size);
  // Only the record knows what a mended step did.
  if (record_ == nullptr || shift != Shift::kFix) {
    ASSIGN_OR_RETURN(Verdict verdict, AsSeen(judge, seen, seen.test_case));
    if (verdict.witness.shift != shift || !verdict.violated()) {
      seen.test_case = AsItWasSent(seen);
      ASSIGN_OR_RETURN(verdict, AsSeen(judge, seen, seen.test_case));
    }
    if (verdict.witness.shift != shift || !verdict.violated()) return std::nullopt;
    seen.witness = std::move(verdict.witness);
    const Failure first = seen;
    ASSIGN_OR_RETURN(seen, judge.ShrinkBy(
                               first,
                               [&](const Case& one) {
                                 return keeps_fix && !HasFixedOp(sighting, one)
                                            ? Verdict()
                                            : AsSeen(judge, first, one);
                               },
                               shift == Shift::kRegression && !meant ? kEvaluationsIfFailing
                                                                     : kEvaluationsIfListed));
  }
  if (shift == Shift::kNone && recorded_.Has(judge.judge().spec(), seen)) return std::nullopt;
  Finding trial = {.seed = {.test_case = seen.test_case},
                   .witness = seen.witness,
                   .oracle = judge.judge().spec().oracle};
  if (shift == Shift::kRegression && !meant) {
    ASSIGN_OR_RETURN(trial.near_old_fault, IsNearOldFault(judge.judge(), seen));
  }
  if (meant) {
    seen.witness.shift = Shift::kMeant;
  } else if (MayFail(shift) && !PassesGate(trial, sorted_.findings)) {
    ASSIGN_OR_RETURN(const bool repeats, Repeats(judge, seen));
    if (!repeats) return std::nullopt;
  }
  const size_t known = sorted_.findings.size();
  ASSIGN_OR_RETURN(const size_t place,
                   triages_[sighting.property].File(seen, sighting.index, sighting.original_steps));
  Finding& finding = sorted_.findings[place];
  if (place == known) finding.near_old_fault = trial.near_old_fault;
  if (finding.near_old_fault && !trial.near_old_fault) {
    finding.near_old_fault = false;
    finding.seed.test_case = seen.test_case;
    finding.witness = seen.witness;
    ASSIGN_OR_RETURN(finding.trace,
                     judge.TraceOf(seen.test_case, {Outcome::kViolated, seen.witness}));
  }
  return place;
}

// In new processes. A crash may depend on where memory lies, so it has to come several times.
absl::StatusOr<bool> GateTriage::Repeats(SafeJudge& judge, const Failure& failure) {
  if (failure.witness.differences[0].flaw == Flaw::kDropped) return true;
  for (int times = failure.witness.IsBreakdown() && !failure.witness.IsHang() ? 3 : 1; times > 0;
       --times) {
    RETURN_IF_ERROR(judges_.subjects().Restart());
    ASSIGN_OR_RETURN(const Verdict verdict, AsSeen(judge, failure, failure.test_case));
    if (!verdict.violated() || verdict.witness.shift != failure.witness.shift) return false;
  }
  return true;
}

absl::StatusOr<bool> GateTriage::IsNearOldFault(Judge& judge, const Failure& failure) {
  const Difference& first = failure.witness.differences[0];
  if (failure.witness.IsHang() || first.flaw == Flaw::kDropped) return false;
  if (record_ != nullptr) return unmended_.Has(judge.spec(), failure);
  // A parameter of SGR that is misread shows in whichever attribute it is taken for.
  const auto part = [](const Difference& one) {
    return one.Shape().starts_with("pen.") ? "pen" : one.Shape();
  };
  const auto fails_alike = [&](const Verdict& verdict, const Case& neighbour) {
    const auto fewer = std::ssize(failure.test_case.steps) - std::ssize(neighbour.steps);
    return verdict.violated() && verdict.witness.step + fewer == failure.witness.step &&
           std::ranges::count(verdict.witness.differences, part(first), part) > 0;
  };
  const auto waiting = Waiting(judge, Wait::kShort);
  for (const Case& neighbour : NeighboursOf(failure.test_case)) {
    if (!judge.Lack(neighbour).empty() ||
        !IsNoMoreAwkward(neighbour, failure.test_case, judge.policy(), false))
      continue;
    ASSIGN_OR_RETURN(const Verdict before, judge.gate()->OfBase(neighbour));
    if (!fails_alike(before, neighbour)) continue;
    ASSIGN_OR_RETURN(const Verdict after, judge.Alone(neighbour));
    if (fails_alike(after, neighbour)) return true;
  }
  return false;
}

}  // namespace gridcheck
