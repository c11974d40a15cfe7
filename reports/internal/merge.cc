#include "reports/internal/merge.h"

#include <algorithm>
#include <span>
#include <tuple>
#include <utility>

#include "model/base/cat.h"
#include "model/base/text.h"
#include "reports/internal/phrases.h"
#include "reports/internal/verdict_rule.h"

namespace gridcheck {
namespace {

// From `begin` up to `end`.
std::string CasesText(uint64_t begin, uint64_t end) {
  return end - begin == 1 ? Cat("case ", begin) : Cat("cases ", begin, " to ", end - 1);
}

absl::Status CheckAlike(const Shard& one, const Shard& other, std::string_view what,
                        const std::string& value, const std::string& other_value) {
  if (value == other_value) return absl::OkStatus();
  return BadInput("mixed ", what, ": ", Printable(one.folder), " has ", Quote(value), " and ",
                  Printable(other.folder), " has ", Quote(other_value));
}

// `shards` are one campaign's, in order.
absl::Status CheckCampaign(std::span<const Shard> shards) {
  const Shard& first = shards.front();
  const auto gap = [&](uint64_t begin, uint64_t end) {
    return BadInput("a gap: no shard has ", CasesText(begin, end), " of ", RunTitle(first.run),
                    ", seed ", first.run.seed);
  };
  absl::Status status;
  uint64_t end = first.run.start;
  uint64_t asked_end = end;  // What a shard left out is no gap, and no overlap either.
  const Shard* previous = &first;
  for (const Shard& shard : shards) {
    const RunRecord& run = shard.run;
    status.Update(CheckAlike(first, shard, "subject versions", first.run.subject.version,
                             run.subject.version));
    status.Update(
        CheckAlike(first, shard, "base versions", first.run.base.version, run.base.version));
    status.Update(CheckAlike(first, shard, "Unicode versions", first.run.unicode, run.unicode));
    if (run.scope != first.run.scope) {
      status.Update(BadInput("mixed scopes: ", Printable(first.folder), " and ",
                             Printable(shard.folder), " compared different state"));
    }
    if (run.setup != first.run.setup && !run.scope.empty() && !first.run.scope.empty()) {
      status.Update(BadInput("mixed subjects: ", Printable(first.folder), " and ",
                             Printable(shard.folder),
                             " had different abilities, policies or waivers"));
    }
    if (run.start > asked_end) status.Update(gap(asked_end, run.start));
    if (run.start < end && run.cases > 0) {
      status.Update(BadInput("an overlap: ", Printable(previous->folder), " and ",
                             Printable(shard.folder), " both have ",
                             CasesText(run.start, std::min(end, run.start + run.cases))));
    }
    end = std::max(end, run.start + run.cases);
    asked_end = std::max(asked_end, run.start + run.cases + run.left_out);
    previous = &shard;
  }
  // A first or last shard that is missing leaves no hole, but the others tell of it.
  for (const auto& [folder, run] : shards) {
    if (run.shards == 1) continue;
    const uint64_t whole_end = run.whole_start + run.whole_cases;
    if (run.whole_start < first.run.start) status.Update(gap(run.whole_start, first.run.start));
    if (whole_end > asked_end) status.Update(gap(asked_end, whole_end));
  }
  return status;
}

// Adds `item` to the one in `items` that it is the same as, or else to the end.
template <typename Item>
void Tally(std::vector<Item>& items, const Item& item, auto same, auto add) {
  const auto found = std::ranges::find_if(items, [&](const Item& old) { return same(old, item); });
  if (found == items.end()) {
    items.push_back(item);
  } else {
    add(*found, item);
  }
}

void AddFinding(Finding& total, const Finding& more) {
  const bool shorter = more.seed.test_case.steps.size() < total.seed.test_case.steps.size();
  const Finding other = shorter ? std::exchange(total, more) : more;
  total.count += other.count;
  total.near_old_fault &= other.near_old_fault;
  if (!total.diagnosis.cause.empty()) NoteSymptom(total, other.seed.finding);
  for (const std::string& name : other.diagnosis.symptoms) NoteSymptom(total, name);
}

void AddCounts(const RunRecord& run, HaveOneCause same_cause, RunRecord& total) {
  for (const auto count :
       {&RunRecord::cases, &RunRecord::left_out, &RunRecord::finished, &RunRecord::judged,
        &RunRecord::declined, &RunRecord::odd_cases, &RunRecord::ops, &RunRecord::ops_judged,
        &RunRecord::ops_waived, &RunRecord::digest, &RunRecord::recorded_cases,
        &RunRecord::recorded_steps}) {
    total.*count += run.*count;
  }
  total.min_judged = std::max(total.min_judged, run.min_judged);
  total.redraws.Add(run.redraws);
  total.require_coverage |= run.require_coverage;
  total.seconds += run.seconds;
  total.cpu_seconds += run.cpu_seconds;
  for (const auto& situation : run.coverage) {
    Tally(
        total.coverage, situation, [](auto& one, auto& other) { return one.first == other.first; },
        [](auto& sum, auto& more) { sum.second += more.second; });
  }
  AddWrongWidths(total.wrong_widths, run.wrong_widths);
  KeepCommon(total.missed_pairs, run.missed_pairs);
  for (const WaiverUse& waiver : run.waived) {
    Tally(
        total.waived, waiver, [](auto& one, auto& other) { return one.name == other.name; },
        [](auto& sum, auto& more) {
          if (sum.cases == 0) sum.first_case = more.first_case;
          sum.cases += more.cases;
          sum.provoked += more.provoked;
        });
  }
  for (const NamedCount& seen : run.unrepeated) AddCount(total.unrepeated, seen);
  for (const NamedCount& seen : run.declined_for) AddCount(total.declined_for, seen);
  for (const NamedCount& seen : run.tolerated) AddCount(total.tolerated, seen);

  for (const Finding& finding : run.findings) {
    Tally(total.findings, finding, same_cause, AddFinding);
  }
  for (const Finding& finding : run.listed) Tally(total.listed, finding, same_cause, AddFinding);
  if (total.paste.empty()) total.paste = run.paste;
}

// What no other shard can make up for. A shard's counts, such as a waiver's share, are not that.
std::vector<std::string> ErrorsOf(const RunRecord& run) {
  RunRecord alone = run;
  Conclude(alone);
  const bool stopped = run.status == RunStatus::kRunning || run.status == RunStatus::kInterrupted;
  const bool unexplained = alone.status == RunStatus::kClean && run.status != RunStatus::kClean;
  std::vector<std::string> errors = stopped || unexplained ? ProblemsOf(run) : run.errors;
  if (unexplained && errors.empty()) errors.emplace_back(StatusWord(run.status));
  if (run.finished < run.cases)
    errors.push_back("left a gap, " + CasesText(run.start + run.finished, run.start + run.cases));
  return errors;
}

RunRecord MergeCampaign(std::span<const Shard> shards, HaveOneCause same_cause) {
  RunRecord total = shards.front().run;
  for (const Shard& shard : shards.subspan(1)) AddCounts(shard.run, same_cause, total);
  total.shard = total.shards = 1;
  total.whole_start = total.start;
  total.whole_cases = total.cases;
  total.merged = true;
  total.errors.clear();
  total.notes.clear();
  bool violated = false;
  for (const auto& [folder, run] : shards) {
    for (const std::string& error : ErrorsOf(run)) total.errors.push_back(Cat(folder, ": ", error));
    for (const std::string& note : run.merged ? run.notes : OwnNotesOf(run))
      total.notes.push_back(Cat(folder, ": ", note));
    // A fix in one shard of a gate may explain a change in another.
    violated |= run.status == RunStatus::kViolated && !run.gate;
  }
  total.status = RunStatus::kRunning;
  Conclude(total);
  if (violated) total.status = RunStatus::kViolated;
  return total;
}

}  // namespace

absl::StatusOr<std::vector<RunRecord>> MergeShards(std::vector<Shard> shards,
                                                   HaveOneCause same_cause) {
  const auto order = [](const Shard& shard) {
    return std::tuple_cat(CampaignOf(shard.run),
                          std::tie(shard.run.start, shard.run.cases, shard.folder));
  };
  std::ranges::sort(shards, {}, order);
  for (const Shard& shard : shards) {
    RETURN_IF_ERROR(
        CheckAlike(shards.front(), shard, "commits", shards.front().run.commit, shard.run.commit));
  }
  std::vector<RunRecord> runs;
  for (std::span<const Shard> rest = shards; !rest.empty();) {
    size_t count = 1;
    while (count < rest.size() && CampaignOf(rest[count].run) == CampaignOf(rest[0].run)) ++count;
    RETURN_IF_ERROR(CheckCampaign(rest.first(count)));
    runs.push_back(MergeCampaign(rest.first(count), same_cause));
    rest = rest.subspan(count);
  }
  return runs;
}

}  // namespace gridcheck
