#include "properties/internal/checks/parting.h"

#include <functional>
#include <string_view>

#include "absl/cleanup/cleanup.h"
#include "model/base/status.h"
#include "properties/internal/record/classify.h"

namespace gridcheck {
namespace {

std::optional<Witness> AnyState(int /*step*/, Reading& /*reading*/) { return std::nullopt; }

size_t HashOfSpelling(const Reading& reading) {
  return std::hash<std::string_view>()(reading.spelling);
}

// Of two plays that are alike but for how they end, where at least one breaks down.
Verdict OfBreakdowns(const Verdict& before, const Verdict& after) {
  Witness witness = FirstShift(before.witness, DepartureOf(before.witness), after.witness);
  witness.harms = witness.shift == Shift::kRegression || witness.shift == Shift::kChange;
  if (witness.harms) witness.shift = Shift::kChange;
  return {Outcome::kViolated, std::move(witness)};
}

}  // namespace

// Reads after each of the steps from `first` up to `end`. Step -1 is the fresh terminal.
void Parting::WriteScript(const Case& test_case, int first, int end, bool unparsed) {
  script_.Begin(test_case.config);
  if (unparsed) script_.LeaveUnparsed();
  for (int step = -1; step < end; ++step) {
    if (step >= 0) script_.Add(test_case.steps[step], step);
    if (step < first) continue;
    const bool moves_history = step >= 0 && test_case.steps[step].kind == OpKind::kResize;
    script_.Read(step, /*recent=*/unparsed && step + 1 < end && !moves_history);
  }
}

absl::StatusOr<Verdict> Parting::Judge(const Case& test_case, Evidence& evidence) {
  const int first = evidence.trace != nullptr ? -1 : evidence.settled - 1;
  std::optional<Verdict> verdict;
  if (evidence.trace == nullptr && subject_.info().costs.spells_states &&
      other_.info().costs.spells_states) {
    ASSIGN_OR_RETURN(verdict, BySpelling(test_case, first));
  }
  if (!verdict) {
    ASSIGN_OR_RETURN(verdict, ByStates(test_case, first, evidence.trace));
  }
  evidence.ops_judged = StepsJudged(*verdict, test_case);
  return *std::move(verdict);
}

absl::StatusOr<std::optional<Verdict>> Parting::BySpelling(const Case& test_case, int first) {
  WriteScript(test_case, first, static_cast<int>(test_case.steps.size()), /*unparsed=*/true);
  spellings_.clear();
  ASSIGN_OR_RETURN(const Verdict before, Play(other_, script_, [&](int step, Reading& reading) {
                     spellings_.push_back(HashOfSpelling(reading));
                     return AnyState(step, reading);
                   }));
  const int broken = before.witness.step;
  const bool hung = before.violated() && before.witness.IsHang() && broken >= 0;
  // A hang that the two share is waited for in one of them.
  const bool known = hung && hung_both_.Has(test_case.steps[broken].kind);
  if (known) script_ = script_.WithReads(0, spellings_.size());
  const Wait usual = subject_.wait();
  const absl::Cleanup restore = [&] { subject_.SetWait(usual); };
  if (hung && !known && usual == Wait::kShort) subject_.SetWait(Wait::kHangKnown);
  size_t reads = 0;
  ASSIGN_OR_RETURN(
      const Verdict after,
      Play(subject_, script_, [&](int step, Reading& reading) -> std::optional<Witness> {
        if (reads < spellings_.size() && spellings_[reads++] == HashOfSpelling(reading))
          return std::nullopt;
        return Witness{step};
      }));
  if (after.violated() && after.witness.differences.empty()) return std::nullopt;
  if (!after.violated() && (known || !before.violated())) return before;
  const Verdict verdict = OfBreakdowns(before, after);
  if (hung && verdict.witness.shift == Shift::kNone) hung_both_.Set(test_case.steps[broken].kind);
  return verdict;
}

absl::StatusOr<Verdict> Parting::ByStates(const Case& test_case, int first, Trace* trace) {
  BeginTrace(trace, scope_, other_.info().name, subject_.info().name);
  WriteScript(test_case, first, static_cast<int>(test_case.steps.size()));
  ASSIGN_OR_RETURN(const Verdict before, twins_.Record(other_, script_));
  const int broken = before.witness.step;
  Verdict after;
  // The states are compared as far as the other gave any.
  if (before.violated()) WriteScript(test_case, first, broken);
  if (!before.violated() || broken > first) {
    ASSIGN_OR_RETURN(after, twins_.Match(subject_, script_, scope_, trace));
  }
  if (before.violated() && !after.violated()) {
    WriteScript(test_case, broken, broken + 1);
    ASSIGN_OR_RETURN(after, Play(subject_, script_, AnyState));
  }
  if (after.violated() && !after.witness.IsBreakdown()) {
    after.witness.shift = Shift::kChange;
    return after;
  }
  return before.violated() || after.violated() ? OfBreakdowns(before, after) : after;
}

}  // namespace gridcheck
