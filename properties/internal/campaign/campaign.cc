#include "properties/internal/campaign/campaign.h"

#include <sched.h>
#include <sys/resource.h>

#include <algorithm>
#include <chrono>
#include <cmath>

#include "absl/strings/str_format.h"
#include "model/base/cat.h"
#include "model/base/text.h"
#include "properties/internal/campaign/pool.h"
#include "properties/internal/record/playback.h"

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

// A short run can exceed a share by chance, so the count may be four deviations above it.
bool ExceedsShare(const WaiverUse& use, uint64_t cases) {
  const double expected = use.max_share * static_cast<double>(cases);
  constexpr uint64_t kLongRun = 10'000;
  const double slack = cases >= kLongRun ? 0 : 4 * std::sqrt(expected * (1 - use.max_share));
  return static_cast<double>(use.cases) > std::ceil(expected + slack);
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
    if (run_.finished > 0 &&
        (run_.subject.name != subject.name || run_.subject.version != subject.version ||
         run_.against != judge_.against_name() || run_.waived.size() != judge_.waivers().size())) {
      return BadInput("the run to resume had another subject, version or waivers");
    }
    run_.subject = subject;
    run_.against = judge_.against_name();
    run_.unicode = UnicodeVersion();
    run_.scope.clear();
    for (const std::string_view name : NamesOf(judge_.scope())) run_.scope.emplace_back(name);
    if (run_.finished > 0) return absl::OkStatus();
    run_.coverage.clear();
    run_.waived.clear();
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
      ASSIGN_OR_RETURN(Trace trace, safe_.TraceOf(finding.seed.test_case,
                                                  {Outcome::kViolated, finding.witness}));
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
      if ((out_of_time && run_.finished > earlier_cases) || FoundEnough()) return EndRangeHere();
    }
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
    for (size_t i = 0; i < tally.waived.size(); ++i) run_.waived[i].cases += tally.waived[i];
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

  absl::Status EndRangeHere() {
    run_.cases = run_.finished;
    if (run_.shards == 1) run_.whole_cases = run_.finished;
    return absl::OkStatus();
  }

  // What can only be said of the run as a whole.
  absl::Status Audit() {
    std::vector<std::string>& problems = run_.problems;
    if (run_.judged == 0) problems.emplace_back("the run judged no case");
    if (FoundEnough()) return absl::OkStatus();
    Situations totals;
    for (const Situation situation : judge_.spec().situations) {
      totals.counts[static_cast<size_t>(situation)] = CoverageOf(situation);
      if (options_.require_coverage && CoverageOf(situation) == 0) {
        problems.push_back(Cat("no case reached the situation ", NameOf(situation)));
      }
    }
    if (const auto audit = judge_.spec().audit) {
      if (std::optional<std::string> problem = audit(totals)) problems.push_back(*problem);
    }
    for (const WaiverUse& use : run_.waived) {
      if (!ExceedsShare(use, run_.finished)) continue;
      problems.push_back(
          absl::StrFormat("the waiver %s covers %d of %d cases, more than its share of %g%%",
                          Printable(use.name), use.cases, run_.finished, 100 * use.max_share));
    }
    const absl::StatusOr<std::vector<std::string>> stale = judge_.StaleWaivers();
    if (stale.ok()) problems.insert(problems.end(), stale->begin(), stale->end());
    return stale.status();
  }

  const CampaignOptions& options_;
  SafeJudge& safe_;
  Judge& judge_;
  RunRecord& run_;
  bool interrupted_ = false;
};

RunStatus RunAndClose(const CampaignOptions& options, RunRecord& run) {
  const absl::StatusOr<std::unique_ptr<SafeJudge>> judge = SafeJudge::Open(options.judge);
  absl::Status status = judge.status();
  bool interrupted = false;
  if (judge.ok()) {
    Campaign campaign(options, **judge, run);
    status = campaign.Run();
    interrupted = campaign.interrupted() || absl::IsCancelled(status);
  }
  if (!status.ok() && !absl::IsCancelled(status)) {
    run.problems.emplace_back(status.message());
    return RunStatus::kNoVerdict;
  }
  if (!run.findings.empty()) return RunStatus::kViolated;
  if (interrupted) return RunStatus::kInterrupted;
  return run.problems.empty() ? RunStatus::kClean : RunStatus::kNoVerdict;
}

}  // namespace

void RunCampaign(const CampaignOptions& options, RunRecord& run) {
  const double cpu_before = CpuSecondsSoFar();
  run.property = options.judge.property;
  run.generator = options.judge.generator;
  run.status = RunStatus::kRunning;
  run.status = RunAndClose(options, run);
  run.cpu_seconds += CpuSecondsSoFar() - cpu_before;
}

int AvailableCores() {
  cpu_set_t cores;
  return sched_getaffinity(0, sizeof cores, &cores) == 0 ? std::max(1, CPU_COUNT(&cores)) : 1;
}

}  // namespace gridcheck
