#include "properties/internal/campaign/campaign.h"

#include <sched.h>
#include <sys/resource.h>

#include <algorithm>
#include <chrono>

#include "model/base/cat.h"
#include "model/base/text.h"
#include "properties/internal/campaign/pool.h"
#include "properties/internal/campaign/stale_waivers.h"
#include "properties/internal/record/playback.h"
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

class Campaign {
 public:
  Campaign(const CampaignOptions& options, SafeJudge& judge, RunRecord& run)
      : options_(options), safe_(judge), judge_(judge.judge()), run_(run) {}

  absl::Status Run() {
    absl::Status status = Describe();
    if (status.ok()) status = RetraceFindings();
    if (status.ok()) status = HoldToRecord();
    if (status.ok()) status = JudgeCases();
    if (status.ok() && !interrupted_) status = Audit();
    return status;
  }

  bool interrupted() const { return interrupted_; }

 private:
  // Fills in what the run is about. One that is resumed has to be about the same.
  absl::Status Describe() {
    const Software subject = {judge_.info().name, judge_.info().version};
    std::vector<std::string> scope;
    for (const std::string_view name : NamesOf(judge_.scope())) scope.emplace_back(name);
    const bool described = !run_.scope.empty();
    if (described &&
        (run_.subject.name != subject.name || run_.subject.version != subject.version ||
         run_.against != judge_.against_name() || run_.scope != scope ||
         run_.setup != judge_.Setup())) {
      return BadInput(
          "the run to resume had another subject, version or waivers, or its subject showed or "
          "took other things");
    }
    run_.subject = subject;
    run_.against = judge_.against_name();
    if (const SubjectInfo* base = judge_.base()) run_.base = {base->name, base->version};
    run_.unicode = UnicodeVersion();
    run_.scope = std::move(scope);
    run_.setup = judge_.Setup();
    run_.require_coverage |= options_.require_coverage;
    if (!described) run_.min_judged = judge_.min_judged().value_or(kDefaultMinJudged);
    run_.min_judged = options_.min_judged.value_or(run_.min_judged);
    if (described) return absl::OkStatus();
    run_.coverage.clear();
    run_.waived.clear();
    run_.missed_pairs = judge_.ReachablePairs().Names();
    run_.pairs = run_.missed_pairs.size();
    for (const Situation situation : judge_.spec().situations) {
      run_.coverage.emplace_back(NameOf(situation), 0);
    }
    for (const Waiver& waiver : judge_.waivers()) {
      run_.waived.push_back({waiver.name, waiver.reason, 0, waiver.max_share});
    }
    return absl::OkStatus();
  }

  // A manifest keeps no traces.
  absl::Status RetraceFindings() {
    for (Finding& finding : run_.findings) {
      ASSIGN_OR_RETURN(Trace trace,
                       safe_.TraceOf(finding.seed.test_case, {Outcome::kViolated, finding.witness},
                                     finding.seed.earlier));
      finding.trace = std::move(trace);
    }
    return absl::OkStatus();
  }

  // Once for a whole range, however that is divided or resumed.
  absl::Status HoldToRecord() {
    if (judge_.record().empty() || run_.shard != 1 || run_.finished > 0 || !run_.findings.empty()) {
      return absl::OkStatus();
    }
    ASSIGN_OR_RETURN(const std::vector<Tape> tapes, ReadRecord(judge_.record()));
    ASSIGN_OR_RETURN(const TapeAudit audit, PlayTapes(safe_, tapes));
    ASSIGN_OR_RETURN(run_.findings, FindingsOf(audit, safe_, options_.judge));
    if (options_.on_finding) std::ranges::for_each(run_.findings, options_.on_finding);
    run_.notes = audit.Notes(!run_.findings.empty());
    return absl::OkStatus();
  }

  absl::Status JudgeCases() {
    const auto begun = std::chrono::steady_clock::now();
    const double earlier_seconds = run_.seconds;
    const uint64_t earlier_cases = run_.finished;
    Triage triage(safe_, run_, options_.on_finding);
    Pool pool(options_.judge, judge_,
              {run_.seed, run_.start + run_.finished, run_.cases - run_.finished}, options_.jobs);
    while (!pool.done() && GoOn()) {
      ASSIGN_OR_RETURN(const std::optional<Tally> next, pool.Next());
      if (const std::optional<Tally>& tally = next) {
        RETURN_IF_ERROR(Take(*tally, triage));
      }
      const std::chrono::duration<double> passed = std::chrono::steady_clock::now() - begun;
      run_.seconds = earlier_seconds + passed.count();
      const bool out_of_time = options_.seconds > 0 && passed.count() >= options_.seconds;
      if (FoundEnough()) break;
      if (out_of_time && run_.finished > earlier_cases) pool.EndEarly();
    }
    if (!interrupted_) EndRangeHere();
    return absl::OkStatus();
  }

  absl::Status Take(const Tally& tally, Triage& triage) {
    for (const Sighting& sighting : tally.sightings) {
      if (FoundEnough()) break;
      // Left out of the counts, the block is judged again if the run is resumed.
      if (!GoOn()) return absl::OkStatus();
      RETURN_IF_ERROR(triage.Take(sighting));
    }
    const Counts& counts = tally.counts;
    run_.finished += counts.cases;
    run_.judged += counts.cases - counts.declined;
    run_.declined += counts.declined;
    run_.ops += counts.ops;
    run_.ops_judged += counts.ops_judged;
    run_.ops_waived += counts.ops_waived;
    run_.digest += counts.digest;
    AddWrongWidths(run_.wrong_widths, tally.wrong_widths);
    if (!run_.missed_pairs.empty()) KeepCommon(run_.missed_pairs, counts.unreached.Names());
    for (const NamedCount& seen : tally.declined_for) AddCount(run_.declined_for, seen);
    for (const NamedCount& seen : tally.tolerated) AddCount(run_.tolerated, seen);
    for (size_t i = 0; i < tally.waived.size(); ++i) {
      if (run_.waived[i].cases == 0) run_.waived[i].first_case = tally.waived[i].first_case;
      run_.waived[i].cases += tally.waived[i].cases;
    }
    for (const Situation situation : judge_.spec().situations) {
      CoverageOf(situation) += counts.situations.Count(situation);
    }
    return absl::OkStatus();
  }

  uint64_t& CoverageOf(Situation situation) {
    for (auto& [name, count] : run_.coverage) {
      if (name == NameOf(situation)) return count;
    }
    return run_.coverage.emplace_back(NameOf(situation), 0).second;
  }

  bool GoOn() {
    interrupted_ = interrupted_ || (options_.on_progress && !options_.on_progress(run_));
    return !interrupted_;
  }

  bool FoundEnough() const { return options_.stop_at_finding && !run_.findings.empty(); }

  void EndRangeHere() {
    run_.left_out += run_.cases - run_.finished;
    run_.cases = run_.finished;
    if (run_.shards == 1) run_.whole_cases = run_.finished;
  }

  // What is wrong with the subject's waivers.
  absl::Status Audit() {
    if (FoundEnough()) return absl::OkStatus();
    for (int index = 0; WaiverUse & use : run_.waived) {
      if (Overruns(use, run_) && options_.on_overrun) RETURN_IF_ERROR(SaveCoveredSeed(index, use));
      ++index;
    }
    ASSIGN_OR_RETURN(const std::vector<std::string> stale, StaleWaivers(judge_));
    run_.errors.insert(run_.errors.end(), stale.begin(), stale.end());
    return absl::OkStatus();
  }

  absl::Status SaveCoveredSeed(int index, WaiverUse& use) {
    Finding covered = {.seed = {.property = run_.property,
                                .base_seed = run_.seed,
                                .case_index = use.first_case,
                                .finding = "waived-" + FileStemOf(use.name)}};
    Case& test_case = covered.seed.test_case;
    judge_.Generate(run_.seed, use.first_case, test_case);
    const auto needs_waiver = [&](const Case& candidate) {
      return std::ranges::count(safe_.WaiversUsedBy(candidate).value_or(std::vector<int>()),
                                index) > 0;
    };
    test_case = Shrink(test_case, needs_waiver, {.evaluations = 500, .leaps = 0});
    JudgeOptions unwaived = options_.judge;
    unwaived.waivers = false;
    ASSIGN_OR_RETURN(const auto judge, SafeJudge::Open(unwaived));
    ASSIGN_OR_RETURN(const Verdict verdict, judge->Rule(test_case));
    covered.witness = verdict.witness;
    options_.on_overrun(covered);
    use.seed_path = covered.seed_path;
    return absl::OkStatus();
  }

  const CampaignOptions& options_;
  SafeJudge& safe_;
  Judge& judge_;
  RunRecord& run_;
  bool interrupted_ = false;
};

void RunAndClose(const CampaignOptions& options, RunRecord& run) {
  const absl::StatusOr<std::unique_ptr<SafeJudge>> judge = SafeJudge::Open(options.judge);
  absl::Status status = judge.status();
  bool interrupted = false;
  if (judge.ok()) {
    Campaign campaign(options, **judge, run);
    status = campaign.Run();
    interrupted = campaign.interrupted() || absl::IsCancelled(status);
  }
  if (!status.ok() && !absl::IsCancelled(status)) run.errors.emplace_back(status.message());
  if (interrupted) run.status = RunStatus::kInterrupted;
}

}  // namespace

void RunCampaign(const CampaignOptions& options, RunRecord& run) {
  const double cpu_before = CpuSecondsSoFar();
  run.property = options.judge.property;
  run.generator = options.judge.generator;
  run.status = RunStatus::kRunning;
  // On resuming, the cases that an error stopped are judged again, and the waivers checked again.
  run.errors.clear();
  run.problems.clear();
  RunAndClose(options, run);
  Conclude(run);
  run.cpu_seconds += CpuSecondsSoFar() - cpu_before;
}

int AvailableCores() {
  cpu_set_t cores;
  return sched_getaffinity(0, sizeof cores, &cores) == 0 ? std::max(1, CPU_COUNT(&cores)) : 1;
}

}  // namespace gridcheck
