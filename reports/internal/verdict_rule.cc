#include "reports/internal/verdict_rule.h"

#include <cmath>

#include "absl/strings/str_format.h"
#include "model/base/cat.h"
#include "model/base/text.h"
#include "model/reference/situations.h"
#include "reports/internal/gate_rule.h"
#include "reports/internal/phrases.h"

namespace gridcheck {
namespace {

using Problems = std::vector<std::string>;

uint64_t TimesReached(const RunRecord& run, Situation situation) {
  for (const auto& [name, count] : run.coverage) {
    if (name == NameOf(situation)) return count;
  }
  return 0;
}

// The log property declines a frame whose shift two snapshots do not determine.
void CheckFrames(const RunRecord& run, Problems& problems) {
  constexpr uint64_t kMostDeclinedPercent = 20;
  constexpr uint64_t kFewestFramesForCap = 1000;
  const uint64_t declined = TimesReached(run, Situation::kShiftAmbiguous);
  const uint64_t frames = declined + TimesReached(run, Situation::kShiftDetermined);
  if (frames < kFewestFramesForCap || declined * 100 <= frames * kMostDeclinedPercent) return;
  problems.push_back(Cat(declined, " of ", frames, " frames were declined, more than the cap of ",
                         kMostDeclinedPercent, "%"));
}

std::string FirstDeclined(const RunRecord& run) {
  if (run.declined_for.empty()) return "";
  const NamedCount& first = run.declined_for.front();
  return Cat("; case ", first.first_case, " was declined: ", Printable(first.name));
}

void CheckCounts(const RunRecord& run, Problems& problems) {
  for (const auto& [name, count] : run.coverage) {
    if (run.require_coverage && count == 0)
      problems.push_back("no case reached the situation " + name);
  }
  CheckFrames(run, problems);
  // A record is the whole gate, and fresh cases only search.
  if (run.has_record) return;
  for (const WaiverUse& use : run.waived) {
    if (!Overruns(use, run)) continue;
    problems.push_back(absl::StrFormat(
        "the waiver %s covers %d of %d cases, more than its share of %g%%; %s", Printable(use.name),
        use.cases, run.finished, 100 * use.max_share,
        use.seed_path.empty()
            ? Cat("the first is case ", use.first_case, ", which a run with --no-waivers shrinks")
            : "one of them is " + Printable(use.seed_path)));
  }
  // A failure ends its case, so a run with findings always has ops left over.
  if (!run.findings.empty()) return;
  const double judged =
      run.ops == 0 ? 1 : static_cast<double>(run.ops_judged) / static_cast<double>(run.ops);
  uint64_t noisy = 0;
  for (const NamedCount& declined : run.declined_for) {
    if (declined.name.starts_with(kUnclearGrowth)) noisy += declined.count;
  }
  if (run.judged == 0) {
    problems.push_back("the run judged no case" + FirstDeclined(run));
  } else if (run.declined > noisy) {
    problems.push_back(Cat(WithCommas(run.declined), " of ", CountOf(run.finished, "case"),
                           " could not be judged", FirstDeclined(run)));
  } else if (run.gate && run.ops > 0 && run.ops_judged == 0) {
    problems.emplace_back("the run judged no step, since both builds broke down on all of them");
  } else if (!run.gate && judged < run.min_judged) {
    problems.push_back(absl::StrFormat(
        "%s left only %.1f%% of the ops to be judged, below the floor of %g%%; "
        "--min-judged, or a min-judged line in the subject file, lowers it",
        noisy > 0 ? "noise in its memory" : "waivers", 100 * judged, 100 * run.min_judged));
  }
}

}  // namespace

// A share is of the usual mix, for which it was written, and not of what is added to provoke
// faults. Another base seed gives another count, so the count may be four deviations above the
// share.
bool Overruns(const WaiverUse& waiver, const RunRecord& run) {
  const double expected = waiver.max_share * static_cast<double>(run.finished - run.odd_cases);
  return static_cast<double>(waiver.cases - waiver.provoked) >
         std::ceil(expected + 4 * std::sqrt(expected * (1 - waiver.max_share)));
}

void Conclude(RunRecord& run) {
  run.problems.clear();
  SortShifts(run);
  if (run.findings.empty()) run.paste.clear();
  const bool complete =
      run.finished == run.cases && run.status != RunStatus::kInterrupted && !run.unsorted;
  const bool cut_at_finding = run.left_out > 0 && !run.findings.empty();
  if (complete && run.errors.empty() && !cut_at_finding) CheckCounts(run, run.problems);
  for (const NamedCount& seen : run.unrepeated) {
    run.problems.push_back(
        Cat(Printable(seen.name), " was seen in ", WithCommas(seen.count), " of ",
            CountOf(run.finished, "case"), ", first in case ", seen.first_case,
            ", but could not be repeated",
            run.gate ? " in a new process" : ", not even after the cases before it"));
  }
  run.problems.insert(run.problems.end(), run.errors.begin(), run.errors.end());

  if (!run.findings.empty()) {
    run.status = RunStatus::kViolated;
  } else if (!run.problems.empty()) {
    run.status = RunStatus::kNoVerdict;
  } else {
    run.status = complete ? RunStatus::kClean : RunStatus::kInterrupted;
  }
}

void ConcludeCase(const Verdict& verdict, RunRecord& run) {
  run.finished = ++run.cases;
  ++(verdict.outcome == Outcome::kDeclined ? run.declined : run.judged);
  if (verdict.outcome == Outcome::kDeclined) run.errors.push_back(verdict.reason);
  if (verdict.violated()) run.findings.push_back({.witness = verdict.witness});
  Conclude(run);
}

RunStatus StatusOf(const Verdict& verdict) {
  RunRecord run;
  ConcludeCase(verdict, run);
  return run.status;
}

}  // namespace gridcheck
