#include "properties/internal/campaign/tally.h"

#include <algorithm>
#include <utility>

#include "model/base/cat.h"
#include "model/base/status.h"
#include "properties/internal/gate/playback.h"
#include "properties/internal/process/progress.h"
#include "reports/internal/gate_rule.h"
#include "shrinkers/internal/case_hash.h"

namespace gridcheck {
namespace {

// After each failure the case is played again, which for a long one takes too long.
size_t MostFailuresOf(const Case& test_case) {
  constexpr size_t kBytesReplayed = 1 << 16;
  size_t bytes = test_case.config.size.cols * test_case.config.size.rows;
  for (const Op& op : test_case.steps) bytes += 8 + op.text.size();
  return std::clamp<size_t>(kBytesReplayed / bytes, 1, 64);
}

class RangeJudge {
 public:
  RangeJudge(const JudgeSet& judges, Range range) : judges_(judges), range_(range) {
    tally_.waived.resize(judges.at(0).judge().waivers().size());
    tally_.counts.unreached = judges.ReachablePairs();
  }

  absl::StatusOr<Tally> Run() && {
    const JudgeOptions& options = judges_.subjects().options();
    const auto late = [&] { return judges_.subjects().out_of_time(); };
    // No hang of a fresh case counts in a gate until it is confirmed.
    if (judges_.is_gate() && IsOfFreshCases(range_.job)) judges_.subjects().SetWait(Wait::kShort);
    for (index_ = range_.start; index_ - range_.start < range_.cases; ++index_) {
      if (late() && (index_ > range_.start || !IsOfFreshCases(range_.job))) break;
      CurrentProgress()->case_index.store(index_, std::memory_order_relaxed);
      const absl::Status status =
          IsOfFreshCases(range_.job) ? TakeFresh() : TakeTape(options.record->tapes[index_]);
      if (!status.ok())
        return absl::Status(status.code(), Cat("case ", index_, ": ", status.message()));
      // Time may have cut the case short, and then its tape would lie.
      if (range_.job == Job::kRecord && late() && tally_.tapes.size() > tally_.counts.cases) {
        tally_.tapes.pop_back();
        break;
      }
      ++tally_.counts.cases;
    }
    return std::move(tally_);
  }

 private:
  absl::Status TakeTape(const Tape& tape) {
    const std::optional<size_t> property = judges_.PlaceOf(tape.property);
    if (!property) {
      if (range_.job == Job::kRecord) tally_.tapes.emplace_back();
      ++tally_.counts.declined;
      return absl::OkStatus();
    }
    Judge& judge = judges_.at(*property).judge();
    std::vector<Failure> failures;
    if (range_.job == Job::kRecord) {
      ASSIGN_OR_RETURN(std::optional<Tape> now, RecordTape(judge, tape, failures));
      tally_.tapes.push_back(std::move(now).value_or(Tape()));
    } else {
      ASSIGN_OR_RETURN(const int steps, PlayTape(judge, tape, failures));
      tally_.counts.ops_judged += steps;
      tally_.counts.declined +=
          steps == 0 && failures.empty() && !tape.test_case.steps.empty() ? 1 : 0;
    }
    AddSightings(*property, std::move(failures));
    return absl::OkStatus();
  }

  absl::Status TakeFresh() {
    const auto [property, odd, telltale] = judges_.source().Generate(range_.seed, index_, case_);
    Judge& judge = judges_.at(property).judge();
    Counts& counts = tally_.counts;
    counts.odd_cases += odd ? 1 : 0;
    counts.ops += case_.steps.size();
    counts.digest += HashOf(case_, index_);
    const bool beside_record = judges_.subjects().options().record != nullptr;
    // The record has a case for each op with such a number, and a hang is slow.
    if (beside_record) std::erase_if(case_.steps, IsAbsurd);
    SparedOps& spared_ops = judges_.SparedBy(property);
    std::vector<Failure> spared;
    RETURN_IF_ERROR(spared_ops.SpareHugeCounts(case_, spared));
    Evidence evidence = {.unreached = judge.spec().counts_pairs ? &counts.unreached : nullptr};
    const Course course = {range_.job == Job::kFindFirst ? 1 : MostFailuresOf(case_),
                           beside_record};
    // Only a case that fails is searched for ops that the parser misreads.
    const bool searched = spared_ops.applies() && !beside_record && course.most_failures > 1;
    ASSIGN_OR_RETURN(Ruling ruling, judge.Rule(case_, evidence, searched ? Course() : course));
    if (searched && ruling.verdict.violated()) {
      const size_t steps = case_.steps.size();
      RETURN_IF_ERROR(spared_ops.SpareMisread(case_, spared));
      ASSIGN_OR_RETURN(Ruling again, judge.Rule(case_, evidence, course));
      // A failure that does not come again is a failure all the same.
      if (again.verdict.violated() || case_.steps.size() < steps) ruling = std::move(again);
    }
    counts.ops_judged += evidence.ops_judged;
    counts.ops_waived += ruling.ops_waived;
    counts.situations.Add(evidence.situations);
    counts.redraws.Add(evidence.redraws);
    for (const auto [waiver, step] : ruling.waivers_used) {
      Tally::Waived& use = tally_.waived[waiver];
      if (use.cases++ == 0) use.first_case = index_;
      use.provoked += odd || std::cmp_greater_equal(step, telltale) ? 1 : 0;
    }
    if (ruling.verdict.outcome == Outcome::kDeclined) {
      ++counts.declined;
      AddCount(tally_.declined_for, {ruling.verdict.reason, 1, index_});
    }
    const auto in_both = [](const Failure& one) { return one.witness.shift == Shift::kNone; };
    if (judges_.subjects().has_base() && std::erase_if(ruling.failures, in_both) > 0) {
      AddCount(tally_.tolerated, {std::string(kBothBreakDown), 1, index_});
    }
    if (!ruling.failures.empty() && !ruling.failures[0].witness.IsBreakdown()) {
      ASSIGN_OR_RETURN(const std::vector<WrongWidth> wrong, judge.Survey(case_));
      if (!beside_record) AddWrongWidths(tally_.wrong_widths, wrong);
    }
    AddSightings(property, std::move(ruling.failures));
    for (Failure& failure : spared) AddSightings(property, {std::move(failure)});
    return absl::OkStatus();
  }

  // A case counts once for each name.
  void AddSightings(size_t property, std::vector<Failure> failures) {
    const bool blames_step = judges_.at(property).judge().spec().blames_step;
    const auto first = std::ssize(tally_.sightings);
    for (Failure& failure : failures) {
      // The run has failed, and any new kind of hang is confirmed with the full wait.
      if (failure.witness.IsHang() && failure.witness.shift != Shift::kFix)
        judges_.subjects().SetWait(Wait::kShort);
      Sighting sighting = Sighting::Of(index_, property, std::move(failure), blames_step);
      const std::span earlier = std::span(tally_.sightings).subspan(first);
      if (std::ranges::count(earlier, sighting.name, &Sighting::name) == 0)
        tally_.sightings.push_back(std::move(sighting));
    }
  }

  const JudgeSet& judges_;
  Range range_;
  uint64_t index_ = 0;
  Case case_;
  Tally tally_;
};

}  // namespace

absl::StatusOr<Tally> JudgeRange(const JudgeSet& judges, Range range) {
  return RangeJudge(judges, range).Run();
}

}  // namespace gridcheck
