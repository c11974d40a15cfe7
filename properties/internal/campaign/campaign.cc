#include "properties/internal/campaign/campaign.h"

#include <sched.h>
#include <sys/resource.h>

#include <algorithm>
#include <chrono>
#include <functional>
#include <optional>

#include "model/base/cat.h"
#include "model/base/text.h"
#include "properties/internal/campaign/pool.h"
#include "properties/internal/campaign/stale_waivers.h"
#include "properties/internal/gate/gate_triage.h"
#include "reports/internal/verdict_rule.h"

namespace gridcheck {
namespace {

// Of this process and the children that it has reaped.
double CpuSecondsSoFar() {
  double seconds = 0;
  for (const auto who : {RUSAGE_SELF, RUSAGE_CHILDREN}) {
    rusage usage = {};
    getrusage(who, &usage);
    for (const timeval time : {usage.ru_utime, usage.ru_stime}) {
      seconds += static_cast<double>(time.tv_sec) + static_cast<double>(time.tv_usec) / 1e6;
    }
  }
  return seconds;
}

using Clock = std::chrono::steady_clock;

class Campaign {
 public:
  Campaign(const CampaignOptions& options, const JudgeSet& judges, Clock::time_point begun,
           RunRecord& run)
      : options_(options),
        judges_(judges),
        subjects_(judges.subjects()),
        begun_(begun),
        run_(run) {}

  absl::Status Run() {
    RETURN_IF_ERROR(Describe());
    RETURN_IF_ERROR(RetraceFindings());
    RETURN_IF_ERROR(CheckWaivers());
    RETURN_IF_ERROR(HoldToRecord());
    RETURN_IF_ERROR(JudgeCases({run_.seed, run_.start + run_.finished, run_.cases - run_.finished,
                                options_.stop_at_finding ? Job::kFindFirst : Job::kFindAll}));
    if (interrupted_) return absl::OkStatus();
    EndRangeHere();
    if (!gate_) return FoundEnough() ? absl::OkStatus() : SaveOverruns();
    RETURN_IF_ERROR(gate_->Finish(options_.on_finding, options_.on_listed));
    run_.seconds = Passed();
    return absl::OkStatus();
  }

  bool interrupted() const { return interrupted_; }

 private:
  // Fills in what the run is about. One that is resumed has to be about the same.
  absl::Status Describe() {
    const Judge& judge = judges_.at(0).judge();
    const Software subject = {judge.info().name, judge.info().version};
    const Subject* other = subjects_.other();
    const Software second =
        other == nullptr ? Software() : Software{other->info().name, other->info().version};
    const std::string against = other != nullptr && !subjects_.has_base() ? second.name : "model";
    std::vector<std::string> scope;
    for (const std::string_view name : NamesOf(judge.scope())) scope.emplace_back(name);
    const bool described = !run_.scope.empty();
    if (described &&
        (run_.subject.name != subject.name || run_.subject.version != subject.version ||
         run_.against != against || run_.scope != scope || run_.setup != judges_.Setup() ||
         (subjects_.has_base() && run_.base.version != second.version))) {
      return BadInput(
          "the run to resume had another subject, version or waivers, or its subject showed or "
          "took other things");
    }
    run_.require_coverage |= options_.require_coverage;
    if (!described) run_.min_judged = subjects_.tested().min_judged.value_or(kDefaultMinJudged);
    run_.min_judged = options_.min_judged.value_or(run_.min_judged);
    if (described) return absl::OkStatus();
    run_.property = subjects_.options().property;
    run_.gate = judges_.is_gate();
    run_.against = against;
    if (subjects_.has_base()) run_.base = second;
    if (subjects_.is_own_base())
      run_.notes.push_back("the subject and the base are the same program: " +
                           subjects_.options().given_as.first);
    DescribeSetup(judges_, run_);
    run_.missed_pairs = judges_.ReachablePairs().Names();
    run_.pairs = run_.missed_pairs.size();
    for (const Situation situation : judge.spec().situations) {
      if (other == nullptr) run_.coverage.emplace_back(NameOf(situation), 0);
    }
    for (const Waiver& waiver : judge.waivers()) {
      run_.waived.push_back({waiver.name, waiver.reason, 0, waiver.max_share});
    }
    return absl::OkStatus();
  }

  // A manifest keeps no traces.
  absl::Status RetraceFindings() {
    for (Finding& finding : run_.findings) {
      SafeJudge* const judge = judges_.For(finding.seed.property);
      if (judge == nullptr) continue;
      ASSIGN_OR_RETURN(finding.trace,
                       judge->TraceOf(finding.seed.test_case, {Outcome::kViolated, finding.witness},
                                      finding.seed.earlier));
    }
    return absl::OkStatus();
  }

  // Beside a record a fix passes, and so does the waiver that it makes stale.
  absl::Status CheckWaivers() {
    ASSIGN_OR_RETURN(Intentions intentions, CheckIntentions(judges_));
    if (run_.gate) gate_.emplace(judges_, std::move(intentions.new_ones), run_);
    if (!IsFirstPart()) intentions.broken.clear();
    for (Finding& finding : intentions.broken) {
      if (options_.on_finding) options_.on_finding(finding);
      run_.findings.push_back(std::move(finding));
    }
    for (const auto& judge : judges_.judges()) {
      triages_.emplace_back(*judge, judges_.source(), run_, options_.on_finding);
    }
    if (run_.gate && !IsFirstPart()) return absl::OkStatus();
    ASSIGN_OR_RETURN(const std::vector<std::string> stale, StaleWaivers(judges_));
    std::vector<std::string>& list = run_.gate ? run_.notes : run_.errors;
    list.insert(list.end(), stale.begin(), stale.end());
    return absl::OkStatus();
  }

  // Some things are done once for a whole range, however that is divided or resumed.
  bool IsFirstPart() const {
    return run_.shard == 1 && run_.finished == 0 && run_.findings.empty();
  }

  absl::Status HoldToRecord() {
    const Record* record = subjects_.options().record.get();
    run_.has_record = record != nullptr;
    if (record == nullptr || run_.shard != 1 || run_.finished > 0) return absl::OkStatus();
    run_.recorded_cases = run_.recorded_steps = tapes_taken_ = 0;
    RETURN_IF_ERROR(JudgeCases({0, 0, record->tapes.size(), Job::kPlayBack}));
    if (interrupted_ || FoundEnough()) return absl::OkStatus();
    if (tapes_taken_ < record->tapes.size()) {
      run_.errors.push_back(Cat("the time ran out after ", tapes_taken_, " of the record's ",
                                record->tapes.size(), " cases"));
    } else if (run_.recorded_cases == 0) {
      run_.errors.emplace_back(
          "the record has no case for this run; `gridcheck baseline --update` adds some");
    }
    return absl::OkStatus();
  }

  // A gate shrinks only at its end, and keeps some of the time for that.
  absl::Status JudgeCases(Range range) {
    Pool pool(judges_, range, options_.jobs,
              Deadline(begun_, options_.seconds * (gate_ ? 0.75 : 1)));
    while (!pool.done() && !FoundEnough() && GoOn()) {
      ASSIGN_OR_RETURN(std::optional<Tally> next, pool.Next());
      if (std::optional<Tally>& tally = next) RETURN_IF_ERROR(Take(*tally, range.job));
      run_.seconds = Passed();
    }
    return absl::OkStatus();
  }

  double Passed() const {
    return earlier_seconds_ + std::chrono::duration<double>(Clock::now() - begun_).count();
  }

  absl::Status Take(Tally& tally, Job job) {
    for (Sighting& sighting : tally.sightings) {
      if (gate_) {
        gate_->Take(std::move(sighting));
      } else if (!run_.findings.empty() && subjects_.out_of_time()) {
        AddCount(run_.tolerated,
                 {"failures were left unshrunk when the time ran out", 1, sighting.index});
      } else if (!FoundEnough()) {
        // Left out of the counts, the block is judged again if the run is resumed.
        if (!GoOn()) return absl::OkStatus();
        RETURN_IF_ERROR(triages_[sighting.property].Take(sighting));
      }
    }
    if (IsOfFreshCases(job)) {
      AddCounts(tally);
      return absl::OkStatus();
    }
    tapes_taken_ += tally.counts.cases;
    run_.recorded_cases += tally.counts.cases - tally.counts.declined;
    run_.recorded_steps += tally.counts.ops_judged;
    return absl::OkStatus();
  }

  void AddCounts(const Tally& tally) {
    const Counts& counts = tally.counts;
    run_.finished += counts.cases;
    run_.odd_cases += counts.odd_cases;
    run_.judged += counts.cases - counts.declined;
    run_.declined += counts.declined;
    run_.ops += counts.ops;
    run_.ops_judged += counts.ops_judged;
    run_.ops_waived += counts.ops_waived;
    run_.digest += counts.digest;
    run_.redraws.Add(counts.redraws);
    AddWrongWidths(run_.wrong_widths, tally.wrong_widths);
    if (!run_.missed_pairs.empty()) KeepCommon(run_.missed_pairs, counts.unreached.Names());
    for (const NamedCount& seen : tally.declined_for) AddCount(run_.declined_for, seen);
    for (const NamedCount& seen : tally.tolerated) AddCount(run_.tolerated, seen);
    for (size_t i = 0; i < tally.waived.size(); ++i) {
      if (run_.waived[i].cases == 0) run_.waived[i].first_case = tally.waived[i].first_case;
      run_.waived[i].cases += tally.waived[i].cases;
      run_.waived[i].provoked += tally.waived[i].provoked;
    }
    for (const Situation situation : judges_.at(0).judge().spec().situations) {
      for (auto& [name, count] : run_.coverage) {
        if (name == NameOf(situation)) count += counts.situations.Count(situation);
      }
    }
  }

  bool GoOn() {
    interrupted_ = interrupted_ || (options_.on_progress && !options_.on_progress(run_));
    return !interrupted_;
  }

  bool FoundEnough() const {
    return options_.stop_at_finding && (!run_.findings.empty() || (gate_ && gate_->IsLost()));
  }

  void EndRangeHere() {
    run_.left_out += run_.cases - run_.finished;
    run_.cases = run_.finished;
    if (run_.shards == 1) run_.whole_cases = run_.finished;
  }

  absl::Status SaveOverruns() {
    for (int index = 0; WaiverUse & use : run_.waived) {
      if (Overruns(use, run_) && options_.on_listed) RETURN_IF_ERROR(SaveCoveredSeed(index, use));
      ++index;
    }
    return absl::OkStatus();
  }

  absl::Status SaveCoveredSeed(int index, WaiverUse& use) {
    Finding covered = {.seed = {.property = run_.property,
                                .base_seed = run_.seed,
                                .case_index = use.first_case,
                                .finding = "waived-" + FileStemOf(use.name)}};
    Case& test_case = covered.seed.test_case;
    Judge& judge =
        judges_.at(judges_.source().Generate(run_.seed, use.first_case, test_case).property)
            .judge();
    const auto needs_waiver = [&](const Case& candidate) {
      Evidence evidence;
      return std::ranges::count(judge.Rule(candidate, evidence).value_or(Ruling()).waivers_used,
                                index, &Match::waiver) > 0;
    };
    test_case = Shrink(test_case, needs_waiver, {.evaluations = 500, .leaps = 0});
    ASSIGN_OR_RETURN(const Verdict verdict, judge.Alone(test_case));
    covered.witness = verdict.witness;
    options_.on_listed(covered);
    use.seed_path = covered.seed_path;
    return absl::OkStatus();
  }

  const CampaignOptions& options_;
  const JudgeSet& judges_;
  TestedSubjects& subjects_;
  Clock::time_point begun_;
  RunRecord& run_;
  double earlier_seconds_ = run_.seconds;
  std::vector<Triage> triages_;  // For each property. A gate has its own.
  std::optional<GateTriage> gate_;
  uint64_t tapes_taken_ = 0;
  bool interrupted_ = false;
};

void RunAndClose(const CampaignOptions& options, RunRecord& run) {
  const Clock::time_point begun = Clock::now();
  JudgeOptions judging = options.judge;
  // What the last cases show gets a moment to be shrunk.
  if (options.seconds > 0) judging.out_of_time = Deadline(begun, options.seconds + 1);
  const absl::StatusOr<JudgeSet> judges = JudgeSet::Open(judging, /*isolated=*/true);
  absl::Status status = judges.status();
  bool interrupted = false;
  if (judges.ok()) {
    Campaign campaign(options, *judges, begun, run);
    status = campaign.Run();
    interrupted = campaign.interrupted() || absl::IsCancelled(status);
  }
  if (!status.ok() && !absl::IsCancelled(status)) run.errors.emplace_back(status.message());
  if (interrupted) run.status = RunStatus::kInterrupted;
}

}  // namespace

void DescribeSetup(const JudgeSet& judges, RunRecord& run) {
  const Judge& judge = judges.at(0).judge();
  run.subject = {judge.info().name, judge.info().version};
  run.unicode = UnicodeVersion();
  for (const std::string_view name : NamesOf(judge.scope())) run.scope.emplace_back(name);
  run.setup = judges.Setup();
  run.omitted = judges.subjects().omitted();
  if (!judges.unfit().empty())
    run.omitted.push_back({"the properties that the subject cannot take", judges.unfit()});
  for (const PolicySpec& spec : AllPolicies()) {
    if (judge.policy().*spec.member)
      run.policies.push_back({std::string(spec.name), std::string(spec.meaning)});
  }
}

void RunCampaign(const CampaignOptions& options, RunRecord& run) {
  const double cpu_before = CpuSecondsSoFar();
  // The shifts that an unfinished gate had seen were not stored, so it starts again.
  if (run.unsorted) {
    run = {.subject = run.subject,
           .seed = run.seed,
           .start = run.start,
           .cases = run.cases,
           .shard = run.shard,
           .shards = run.shards,
           .whole_start = run.whole_start,
           .whole_cases = run.whole_cases,
           .commit = run.commit};
  }
  if (run.property.empty()) run.property = options.judge.property;
  run.generator = options.judge.generator;
  run.status = RunStatus::kRunning;
  // On resuming, the cases that an error stopped are judged again, and the waivers checked again.
  run.errors.clear();
  run.problems.clear();
  RunAndClose(options, run);
  Conclude(run);
  run.cpu_seconds += CpuSecondsSoFar() - cpu_before;
}

uint64_t UsualCases(const PropertySpec& property, bool has_base, bool has_record) {
  constexpr uint64_t kCasesBesideBase = 4000;
  constexpr uint64_t kCasesBesideRecord = 300;
  if (has_base) return std::min(kCasesBesideBase, property.smoke_cases);
  return has_record ? std::min(kCasesBesideRecord, property.smoke_cases) : property.smoke_cases;
}

int AvailableCores() {
  cpu_set_t cores;
  return sched_getaffinity(0, sizeof cores, &cores) == 0 ? std::max(1, CPU_COUNT(&cores)) : 1;
}

}  // namespace gridcheck
