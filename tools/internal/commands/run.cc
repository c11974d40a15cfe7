// gridcheck run: a campaign, with its progress line, its checkpoints and its files.

#include <unistd.h>

#include <chrono>
#include <cmath>
#include <iostream>
#include <memory>

#include "absl/time/time.h"
#include "model/base/cat.h"
#include "model/base/text.h"
#include "properties/internal/campaign/campaign.h"
#include "properties/internal/catalog/subject_file.h"
#include "reports/internal/phrases.h"
#include "reports/internal/reports.h"
#include "reports/internal/verdict_rule.h"
#include "tools/internal/commands/commands.h"
#include "tools/internal/commands/run_plan.h"
#include "tools/internal/comparison/panel.h"

namespace gridcheck {
namespace {

constexpr int kMostJobs = 1024;

// Says yes at most once in each interval.
class Throttle {
 public:
  explicit Throttle(std::chrono::milliseconds interval) : interval_(interval) {}

  bool Due() {
    const auto now = std::chrono::steady_clock::now();
    if (now - last_ < interval_) return false;
    last_ = now;
    return true;
  }

 private:
  std::chrono::milliseconds interval_;
  std::chrono::steady_clock::time_point last_ = std::chrono::steady_clock::now();
};

class RunOutput {
 public:
  RunOutput(const RunFlags& flags, const RunPlan& plan, std::optional<Panel> panel)
      : flags_(flags),
        panel_(std::move(panel)),
        folder_(*plan.folder),
        seconds_(plan.seconds),
        cases_before_(plan.run.finished) {}

  void KeepSeed(Finding& finding) { Save(finding, folder_.seeds()); }

  // Shrinking takes time, so each finding is printed as soon as it is ready.
  void OnFinding(Finding& finding) {
    if (panel_) panel_->Class(finding, flags_.subjects.subject);
    if (Save(finding, folder_.seeds()) && flags_.save) Save(finding, RegressionsFolder());
    if (finding.witness.shift != Shift::kNone) return;  // A gate's come together, at its end.
    if (on_terminal_) std::cerr << "\r\x1b[K";
    std::cout << "Found: " << HeadlineOf(finding) << "\n  " << Printable(finding.seed_path)
              << std::endl;
  }

  // Returns whether the run should go on.
  bool OnProgress(const RunRecord& run) {
    if (redraw_.Due())
      std::cerr << (on_terminal_ ? Cat("\r", ProgressLine(run), "\x1b[K")
                                 : ProgressLine(run) + "\n");
    if (checkpoint_.Due()) Checkpoint(run);
    // With nowhere to write, a short run still gets to print what it finds.
    return !Interrupted() && (write_status_.ok() || !giving_up_.Due());
  }

  void Checkpoint(const RunRecord& run) {
    write_status_.Update(WriteManifest(run, folder_.path()));
  }

  absl::StatusOr<int> Finish(RunRecord& run) {
    if (on_terminal_) std::cerr << "\r\x1b[K";
    if (!write_status_.ok()) {
      run.errors.emplace_back(write_status_.message());
      Conclude(run);
    }
    if (absl::Status published = folder_.Publish({&run, 1}, &run);
        !published.ok() && write_status_.ok()) {
      write_status_ = published;
      run.errors.emplace_back(published.message());
      Conclude(run);
    }
    if (!run.findings.empty() && !run.gate) std::cout << '\n';
    std::cout << RunSummary(run, WantsColor(STDOUT_FILENO));
    RETURN_IF_ERROR(write_status_);
    if (run.status == RunStatus::kNoVerdict && !run.problems.empty()) {
      return absl::UnknownError(run.problems.back());
    }
    return ExitStatus(run.status);
  }

 private:
  std::string ProgressLine(const RunRecord& run) const {
    if (run.has_record && run.finished == 0) return CountOf(run.recorded_cases, "recorded case");
    const double passed =
        std::chrono::duration<double>(std::chrono::steady_clock::now() - begun_).count();
    const double rate = static_cast<double>(run.finished - cases_before_) / passed;
    const bool endless = run.cases >= kEndlessCases / run.shards;
    double left = rate > 0 ? static_cast<double>(run.cases - run.finished) / rate : -1;
    if (seconds_ > 0 && (left < 0 || left > seconds_ - passed))
      left = std::max(0.0, seconds_ - passed);
    return Cat(
        WithCommas(run.finished), endless ? "" : " of " + WithCommas(run.cases), " cases, ",
        CountOf(run.findings.size(), "finding"), ", ",
        rate < 10 ? Cat(std::round(10 * rate) / 10) : WithCommas(static_cast<uint64_t>(rate)),
        " cases a second",
        left < 0 ? "" : Cat(", ", absl::FormatDuration(absl::Seconds(std::ceil(left))), " left"));
  }

  bool Save(Finding& finding, const std::string& folder) {
    const absl::Status saved = flags_.subjects.SaveFinding(finding, folder);
    write_status_.Update(saved);
    return saved.ok();
  }

  const RunFlags& flags_;
  std::optional<Panel> panel_;
  const OutputFolder& folder_;
  double seconds_;
  uint64_t cases_before_;
  std::chrono::steady_clock::time_point begun_ = std::chrono::steady_clock::now();
  bool on_terminal_ = isatty(STDERR_FILENO) != 0;
  Throttle redraw_{std::chrono::milliseconds(on_terminal_ ? 100 : 10'000)};
  Throttle checkpoint_{std::chrono::seconds(1)};
  Throttle giving_up_{std::chrono::seconds(30)};
  absl::Status write_status_;
};

absl::StatusOr<int> RunFromFlags(const RunFlags& flags) {
  ASSIGN_OR_RETURN(RunPlan plan, PlanRun(flags));
  const int jobs = flags.jobs.value_or(AvailableCores());
  if (jobs < 1 || jobs > kMostJobs) return BadInput("--jobs must be from 1 to ", kMostJobs);
  RunRecord& run = plan.run;
  std::optional<Panel> panel;
  if (flags.compare) {
    ASSIGN_OR_RETURN(panel, Panel::Open({}));
    RETURN_IF_ERROR(panel->Admit(flags.subjects.subject));
  }
  RunOutput output(flags, plan, std::move(panel));
  CampaignOptions options = {
      .judge = flags.subjects.For(run.property, !flags.no_waivers),
      .jobs = jobs,
      .seconds = plan.seconds,
      .stop_at_finding = flags.fail_fast,
      .require_coverage = flags.require_coverage,
      .on_finding = [&](Finding& finding) { output.OnFinding(finding); },
      .on_listed = [&](Finding& listed) { output.KeepSeed(listed); },
      .on_progress = [&](const RunRecord& so_far) { return output.OnProgress(so_far); },
  };
  if (!flags.min_judged.empty()) {
    ASSIGN_OR_RETURN(options.min_judged, ParseMinJudged(flags.min_judged));
  }
  options.judge.generator = run.generator;
  options.judge.cancelled = Interrupted;
  CatchInterrupts();
  // What a run that is killed at once leaves.
  if (!flags.resume) WriteManifest(run, plan.folder->path()).IgnoreError();
  RunCampaign(options, run);
  return output.Finish(run);
}

}  // namespace

Command RunCommand() {
  const auto flags = std::make_shared<RunFlags>();
  std::string properties;
  for (const PropertySpec& spec : AllProperties()) {
    properties += Cat(properties.empty() ? "" : ", ", spec.name);
  }
  return {
      .name = "run",
      .summary = "Judge generated cases, and shrink each failure to a seed file",
      .example = "gridcheck run --property reflow --seed 7 --cases 100000 --out build/reflow",
      .flags =
          {
              {"--property", &flags->property,
               "One of " + properties + " (default grid; in a gate, all)"},
              flags->subjects.SubjectFlag(),
              flags->subjects.AgainstFlag(),
              flags->subjects.BaseFlag(),
              flags->subjects.AllowChangesFlag(),
              {"--seed", &flags->seed, "The base seed (default 1)"},
              {"--start", &flags->start, "The index of the first case (default 0)"},
              {"--cases", &flags->cases,
               "How many cases (default 25000 for grid, fewer in a gate)"},
              {"--shard", &flags->shard, "K/N: only the Kth of N equal parts of the range"},
              {"--for", &flags->duration, "Stop after this long, such as 90s or 10m"},
              {"--jobs", &flags->jobs, "Worker processes (default one for each core)"},
              {"--out", &flags->out, "Where results go (default build/runs/PROPERTY-SUBJECT)"},
              {"--generator", &flags->generator,
               "Only the cases of one source, such as mixed, pairs, large, bulk or tui"},
              {"--no-waivers", &flags->no_waivers, "Report the subject's known differences too"},
              {"--save", &flags->save, "Also put each seed in seeds/regressions/"},
              {"--resume", &flags->resume, "Go on from the manifest in the output folder"},
              {"--fail-fast", &flags->fail_fast, "Stop at the first finding"},
              {"--compare", &flags->compare,
               "Class each finding by what the other installed terminals do with it"},
              {"--min-judged", &flags->min_judged,
               "Fail if waivers leave less than this share of the ops to be judged (default 50%)"},
              {"--require-coverage", &flags->require_coverage,
               "Fail if one of the property's situations is never reached"},
          },
      .run = [flags] { return RunFromFlags(*flags); },
  };
}

}  // namespace gridcheck
