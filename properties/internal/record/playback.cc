#include "properties/internal/record/playback.h"

#include <algorithm>
#include <functional>
#include <utility>

#include "absl/strings/str_join.h"
#include "model/base/cat.h"
#include "model/base/status.h"
#include "properties/internal/probes/tiny_case.h"
#include "properties/internal/triage/diagnosis.h"
#include "reports/internal/phrases.h"
#include "shrinkers/internal/reduce.h"

namespace gridcheck {
namespace {

// One regression shows in many ways, and each finding takes a while.
constexpr size_t kMostRecordFindings = 4;

OpKind KindAtFault(const TapeChange& change) { return change.failure.test_case.steps.back().kind; }

absl::Status PlayTape(SafeJudge& judge, const Tape& tape, TapeAudit& audit) {
  const std::vector<Op>& steps = tape.test_case.steps;
  Case attempt = {tape.test_case.config};
  int settled = 0;
  for (int step = 0; step < std::ssize(steps); ++step) {
    attempt.steps.push_back(steps[step]);
    const auto recorded = tape.departures.find(step);
    const bool departs = recorded != tape.departures.end();
    if (!departs && step + 1 < std::ssize(steps)) continue;
    ASSIGN_OR_RETURN(const Verdict verdict, judge.Once(attempt, settled));
    settled = static_cast<int>(attempt.steps.size()) - 1;
    if (verdict.violated() && (!departs || verdict.witness.step < settled)) {
      audit.changes.push_back({EndingAt(attempt, verdict.witness)});
      return absl::OkStatus();
    }
    if (!departs) break;
    const Departure now = verdict.violated() ? DepartureOf(verdict.witness) : Departure();
    if (!std::ranges::includes(recorded->second, now)) {
      audit.changes.push_back({{attempt, verdict.witness}, recorded->second});
    } else if (now != recorded->second) {
      ++audit.mended[steps[step].kind];
    }
    attempt.steps.pop_back();
  }
  return absl::OkStatus();
}

void ExcuseHalfMended(TapeAudit& audit) {
  std::map<OpKind, int> changed;
  for (const TapeChange& change : audit.changes) {
    if (!change.recorded || change.failure.witness.IsBreakdown()) return;
    ++changed[KindAtFault(change)];
  }
  std::erase_if(audit.changes, [&](const TapeChange& change) {
    const auto mended = audit.mended.find(KindAtFault(change));
    return mended != audit.mended.end() && mended->second >= changed[mended->first];
  });
}

// The subject as it was recorded cannot be asked about a smaller case, which might show a known
// difference. So a step is taken out only if neither the registers nor the differences need it.
absl::StatusOr<Failure> CautiouslyReduced(const Failure& failure, SafeJudge& bare) {
  if (failure.witness.IsBreakdown()) return failure;
  const auto before_last = [&](Case test_case) {
    test_case.steps.pop_back();
    return EndState(test_case, bare.judge().policy());
  };
  const State before = before_last(failure.test_case);
  const Scope registers = Scope::All().Without({Field::kMarkTarget, Field::kCursorReport});
  absl::Status health;
  Case reduced = Reduced(failure.test_case, [&](const Case& candidate) {
    if (!health.ok() || !SameRegisters(before, before_last(candidate), registers)) return false;
    const absl::StatusOr<Verdict> verdict = bare.Once(candidate, 0);
    health = verdict.status();
    return verdict.ok() && verdict->witness.step + 1 == std::ssize(candidate.steps) &&
           verdict->witness.differences == failure.witness.differences;
  });
  RETURN_IF_ERROR(health);
  const int last = static_cast<int>(reduced.steps.size()) - 1;
  return Failure{std::move(reduced), {last, failure.witness.differences}};
}

absl::StatusOr<std::optional<Finding>> FindingOfChange(const TapeChange& change, SafeJudge& judge,
                                                       SafeJudge& bare) {
  const Case& test_case = change.failure.test_case;
  ASSIGN_OR_RETURN(const Verdict again, bare.Confirm(test_case));
  if (!again.violated() || DepartureOf(again.witness) == change.recorded) return std::nullopt;
  // Outside the waivers, any smaller case that they do not cover is as good.
  ASSIGN_OR_RETURN(const Verdict ruled, judge.Rule(test_case));
  ASSIGN_OR_RETURN(Failure small,
                   ruled.violated() ? judge.Shrink({test_case, ruled.witness})
                                    : CautiouslyReduced(EndingAt(test_case, again.witness), bare));
  ASSIGN_OR_RETURN(Trace trace, bare.TraceOf(small.test_case, {Outcome::kViolated, small.witness}));
  Finding finding;
  finding.seed.property = judge.judge().spec().name;
  finding.seed.finding = Cat(change.recorded ? "changed-" : "regressed-",
                             FailureKey(small.test_case, small.witness, true).Name());
  finding.seed.test_case = std::move(small.test_case);
  finding.witness = std::move(small.witness);
  finding.original_steps = static_cast<int>(test_case.steps.size());
  finding.trace = std::move(trace);
  Diagnose(finding, bare.judge());
  return finding;
}

}  // namespace

absl::StatusOr<Tape> RecordTape(SafeJudge& judge, Case test_case) {
  Tape tape = {std::string(judge.judge().spec().name), {test_case.config}};
  std::vector<Op>& taped = tape.test_case.steps;
  std::vector<Op>& steps = test_case.steps;
  for (int settled = 0; settled < std::ssize(steps);) {
    ASSIGN_OR_RETURN(const Verdict verdict, judge.Once(test_case, settled));
    if (verdict.outcome == Outcome::kDeclined) break;
    const int end = verdict.violated() ? verdict.witness.step : static_cast<int>(steps.size());
    if (end < settled) break;
    taped.insert(taped.end(), steps.begin() + settled, steps.begin() + end);
    if (!verdict.violated() || verdict.witness.IsHang()) break;
    if (!verdict.witness.IsBreakdown()) {
      tape.departures[static_cast<int>(taped.size())] = DepartureOf(verdict.witness);
      taped.push_back(steps[end]);
    }
    steps.erase(steps.begin() + end);
    settled = end;
  }
  return tape;
}

std::string TapeAudit::MendedInWords() const {
  std::vector<std::string> ops;
  int steps = 0;
  for (const auto& [kind, count] : mended) {
    ops.push_back(Cat(NameOf(kind), " ", count));
    steps += count;
  }
  if (steps == 0) return "";
  return Cat("mended: the core is nearer to the model at ", CountOf(steps, "recorded step"), " (",
             absl::StrJoin(ops, ", "), ")");
}

std::vector<std::string> TapeAudit::Notes(bool confirmed) const {
  std::vector<std::string> notes;
  if (confirmed) {
    const auto moved = std::ranges::count_if(
        changes, [](const TapeChange& change) { return change.recorded.has_value(); });
    notes.push_back(Cat("since the baseline, ", CountOf(changes.size() - moved, "recorded step"),
                        " went from right to wrong, and ", moved, " to another wrong result"));
  }
  if (!mended.empty()) notes.push_back(MendedInWords());
  if (!mended.empty() && !confirmed)
    notes.emplace_back("to keep it so, run `gridcheck baseline --update`");
  return notes;
}

absl::StatusOr<TapeAudit> PlayTapes(SafeJudge& judge, std::span<const Tape> tapes) {
  TapeAudit audit;
  for (const Tape& tape : tapes) {
    if (tape.property != judge.judge().spec().name) continue;
    if (!judge.judge().Lack(tape.test_case).empty()) continue;
    RETURN_IF_ERROR(PlayTape(judge, tape, audit));
    // Each hang takes long, and one is enough to fail.
    if (!audit.changes.empty() && audit.changes.back().failure.witness.IsHang()) break;
  }
  ExcuseHalfMended(audit);
  return audit;
}

absl::StatusOr<std::vector<Finding>> FindingsOf(const TapeAudit& audit, SafeJudge& judge,
                                                JudgeOptions options) {
  std::vector<Finding> findings;
  if (audit.changes.empty()) return findings;
  std::map<std::string, std::vector<const TapeChange*>> by_name;
  for (const TapeChange& change : audit.changes) {
    const Failure& failure = change.failure;
    by_name[FailureKey(failure.test_case, failure.witness, true).Name()].push_back(&change);
  }
  std::vector<std::vector<const TapeChange*>> groups;
  groups.reserve(by_name.size());
  for (auto& [name, group] : by_name) groups.push_back(std::move(group));
  std::ranges::stable_sort(groups, std::greater(), [](const auto& group) { return group.size(); });

  options.waivers = false;
  ASSIGN_OR_RETURN(const auto bare, SafeJudge::Open(options));
  for (const std::vector<const TapeChange*>& group : groups) {
    // A step that used to be right makes the clearest seed.
    const TapeChange* plainest = std::ranges::min(group, {}, [](const TapeChange* change) {
      return std::pair(change->recorded.has_value(), change->failure.test_case.steps.size());
    });
    ASSIGN_OR_RETURN(std::optional<Finding> finding, FindingOfChange(*plainest, judge, *bare));
    if (!finding) continue;
    finding->count = group.size();
    findings.push_back(*std::move(finding));
    if (findings.size() == kMostRecordFindings) break;
  }
  return findings;
}

}  // namespace gridcheck
