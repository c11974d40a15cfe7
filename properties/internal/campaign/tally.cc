#include "properties/internal/campaign/tally.h"

#include "model/base/cat.h"
#include "model/base/status.h"
#include "model/ops/case_hash.h"
#include "properties/internal/process/progress.h"

namespace gridcheck {

void Counts::AddCase(const Case& test_case, uint64_t index) {
  ++cases;
  ops += test_case.steps.size();
  digest += HashOf(test_case, index);
}

absl::StatusOr<Tally> JudgeRange(Judge& judge, Range range) {
  Tally tally;
  tally.waived.resize(judge.waivers().size());
  Counts& counts = tally.counts;
  Case test_case;
  counts.unreached = judge.ReachablePairs();
  Evidence evidence = {.unreached = &counts.unreached};
  for (uint64_t index = range.start; index - range.start < range.cases; ++index) {
    CurrentProgress()->case_index.store(index, std::memory_order_relaxed);
    judge.Generate(range.seed, index, test_case);
    counts.AddCase(test_case, index);
    const absl::StatusOr<Ruling> ruling = judge.Rule(test_case, evidence);
    if (!ruling.ok()) {
      return absl::Status(ruling.status().code(),
                          Cat("case ", index, ": ", ruling.status().message()));
    }
    counts.ops_judged += evidence.ops_judged;
    counts.ops_waived += ruling->ops_waived;
    counts.situations.Add(evidence.situations);
    for (const int waiver : ruling->waivers_used) {
      if (tally.waived[waiver].cases++ == 0) tally.waived[waiver].first_case = index;
    }
    for (const std::string& shift : ruling->verdict.tolerated)
      AddCount(tally.tolerated, {shift, 1, index});
    if (ruling->verdict.outcome == Outcome::kDeclined) {
      ++counts.declined;
      AddCount(tally.declined_for, {ruling->verdict.reason, 1, index});
    }
    if (ruling->verdict.violated()) {
      // The run has failed, and any new kind of hang is confirmed with the full wait.
      if (ruling->verdict.witness.IsHang()) judge.SetShortWait(true);
      tally.sightings.push_back(
          Sighting::Of(index, {test_case, ruling->verdict.witness}, judge.spec().blames_step));
      if (ruling->verdict.witness.IsBreakdown()) continue;
      ASSIGN_OR_RETURN(const std::vector<WrongWidth> wrong, judge.Survey(test_case));
      AddWrongWidths(tally.wrong_widths, wrong);
    }
  }
  return tally;
}

}  // namespace gridcheck
