#include "properties/internal/api/linked_runner.h"

#include <cerrno>
#include <cstdlib>
#include <filesystem>

#include "model/base/cat.h"
#include "model/base/words.h"
#include "properties/internal/baseline/baseline.h"
#include "properties/internal/baseline/corpus.h"
#include "properties/internal/campaign/campaign.h"
#include "properties/internal/catalog/subject_edits.h"
#include "properties/internal/guided/guided.h"
#include "properties/internal/probes/conformance.h"
#include "properties/internal/probes/policies.h"
#include "properties/internal/triage/seed_keeper.h"
#include "reports/internal/output_folder.h"
#include "reports/internal/reports.h"
#include "reports/internal/verdict_rule.h"
#include "seeds/internal/files.h"

namespace gridcheck::check {
namespace {

constexpr uint64_t kLargestCount = uint64_t{1} << 62U;

Result NoVerdict(const absl::Status& status) { return {1, Cat(status.message(), "\n")}; }

SubjectOpener OpenerOfLinked(const Core& core) {
  return [&core] { return OpenLinked(core); };
}

absl::Status TakeFromEnvironment(const char* variable, uint64_t& number) {
  const char* text = std::getenv(variable);
  if (text == nullptr || *text == '\0') return absl::OkStatus();
  const absl::StatusOr<uint64_t> value = ParseNumber({text}, variable, 0, kLargestCount);
  if (value.ok()) number = *value;
  return value.status();
}

std::string FolderFor(const std::string& kind, const Core& core, const std::string& out = "") {
  const std::string name = Cat(kind, "-", FileStemOf(core.name));
  const char* parent = std::getenv("GRIDCHECK_OUT");
  if (parent != nullptr && *parent != '\0') return Cat(parent, "/", name);
  return out.empty() ? "gridcheck-runs/" + name : out;
}

// Saves the finding's seed, or puts it in the summary if it cannot.
void KeepFinding(const std::string& subject, const std::string& folder, Finding& finding,
                 Result& result) {
  const absl::Status saved =
      SubjectNames{.subject = subject, .linked = true}.SaveFinding(finding, folder + "/seeds");
  if (saved.ok()) {
    result.seed_paths.push_back(finding.seed_path);
  } else {
    result.summary += Cat(saved.message(), "\n", FormatSeed(finding.seed), "\n");
  }
}

Result ReplayOn(const SubjectOpener& subject, const std::string& seed_path) {
  const absl::StatusOr<Seed> seed = ReadSeed(seed_path);
  if (!seed.ok()) return NoVerdict(seed.status());
  const auto judge =
      SafeJudge::Open({.property = seed->property, .subject = subject, .waivers = false});
  if (!judge.ok()) return NoVerdict(judge.status());
  const absl::StatusOr<Verdict> verdict = (*judge)->Replay(*seed);
  if (!verdict.ok()) return NoVerdict(verdict.status());
  Result result = {ExitStatus(StatusOf(*verdict))};
  if (verdict->violated()) {
    const absl::StatusOr<Trace> trace = (*judge)->TraceOf(seed->test_case, *verdict, seed->earlier);
    if (!trace.ok()) return NoVerdict(trace.status());
    result.summary = Cat(seed_path, ": ", InWords(verdict->witness, seed->test_case), "\n");
    if (!trace->frames.empty())
      result.summary += SideBySide(*trace, trace->frames.back(), /*color=*/false);
    result.seed_paths = {seed_path};
  } else {
    result.summary =
        Cat(seed_path, result.clean() ? ": held" : ": declined: ", verdict->reason, "\n");
  }
  for (const std::string& skipped : (*judge)->judge().SkippedExpectations(*seed))
    result.summary += Cat("  ", skipped, "\n");
  return result;
}

// Runs `campaign` over the range of `run`, or that of the environment, and keeps what it finds.
Result RunInto(const std::string& folder, const Core& core, CampaignOptions options, RunRecord run,
               absl::FunctionRef<void(const CampaignOptions&, RunRecord&)> campaign) {
  absl::Status status = TakeFromEnvironment("GRIDCHECK_SEED", run.seed);
  status.Update(TakeFromEnvironment("GRIDCHECK_START", run.start));
  status.Update(TakeFromEnvironment("GRIDCHECK_CASES", run.cases));
  if (run.start > kLargestCount || run.cases > kLargestCount) {
    status.Update(BadInput("the range of cases is too large"));
  }
  run.whole_start = run.start;
  run.whole_cases = run.cases;
  run.commit = "unknown";

  const absl::StatusOr<std::unique_ptr<OutputFolder>> out = OutputFolder::Lock(folder);
  status.Update(out.ok() ? (*out)->Withdraw() : out.status());
  if (!status.ok()) return NoVerdict(status);
  Result result;
  options.on_finding = [&](Finding& found) { KeepFinding(core.name, folder, found, result); };
  options.on_listed = [&](Finding& found) {
    options.on_finding(found);
    if (run.gate && !result.seed_paths.empty()) result.seed_paths.pop_back();
  };
  campaign(options, run);
  result.status = ExitStatus(run.status);
  result.summary += RunSummary(run, /*color=*/false);
  status = (*out)->Publish({&run, 1}, &run);
  if (status.ok()) return result;
  return {1, result.summary + NoVerdict(status).summary, result.seed_paths};
}

const char* SeedToReplay() {
  const char* seed = std::getenv("GRIDCHECK_REPLAY");
  return seed != nullptr && *seed != '\0' ? seed : nullptr;
}

}  // namespace

Result Run(const Core& core, const Options& options) {
  if (const char* seed = SeedToReplay()) return Replay(core, seed);
  uint64_t seconds = 0;
  if (const absl::Status read = TakeFromEnvironment("GRIDCHECK_BASELINE", seconds); !read.ok()) {
    return NoVerdict(read);
  }
  if (seconds > 0) return Baseline(core, {options.property, static_cast<double>(seconds)});
  return RunInto(
      FolderFor(options.property.empty() ? "grid" : options.property, core, options.out), core,
      {.judge = {.property = options.property,
                 .subject = OpenerOfLinked(core),
                 .waivers = options.waivers},
       .jobs = options.jobs > 0 ? options.jobs : AvailableCores(),
       .min_judged = options.min_judged},
      {.seed = options.seed, .start = options.start, .cases = options.cases}, RunCampaign);
}

Result RunGuidedOn(const SubjectOpener& subject, Fuzzer& fuzzer, const Core& core,
                   GuidedOptions options) {
  if (const char* seed = SeedToReplay()) return ReplayOn(subject, seed);
  if (const absl::Status read = TakeFromEnvironment("GRIDCHECK_SECONDS", options.seconds);
      !read.ok())
    return NoVerdict(read);
  const std::string corpus =
      CorpusBeside(core.subject_file.empty() ? FileStemOf(core.name) : core.subject_file);
  return RunInto(FolderFor("guided", core), core,
                 {.judge = {.property = options.property, .subject = subject},
                  .seconds = static_cast<double>(options.seconds)},
                 {.seed = options.seed, .cases = options.cases},
                 [&](const CampaignOptions& campaign, RunRecord& run) {
                   RunGuidedCampaign(campaign, fuzzer, corpus, run);
                 });
}

Result RunGuided(Fuzzer& fuzzer, const Core& core, const GuidedOptions& options) {
  return RunGuidedOn(OpenerOfLinked(core), fuzzer, core, options);
}

Result Baseline(const Core& core, const BaselineOptions& options) {
  const std::string& path = core.subject_file;
  if (path.empty()) return NoVerdict(BadInput("a baseline needs Core::subject_file to write to"));
  if (options.seconds <= 0) return NoVerdict(BadInput("a baseline needs some time"));
  std::error_code ignored;
  const absl::StatusOr<std::string> text = std::filesystem::exists(path, ignored)
                                               ? ReadFile(path, kMaxSubjectFileBytes)
                                               : NewSubjectText(path, {});
  if (!text.ok()) return NoVerdict(text.status());
  Core bare = core;
  bare.subject_file.clear();
  const absl::StatusOr<std::string> summary = WriteBaseline({.subject = OpenerOfLinked(bare),
                                                             .path = path,
                                                             .text = *text,
                                                             .property = options.property,
                                                             .seconds = options.seconds,
                                                             .cases = options.cases,
                                                             .jobs = AvailableCores()});
  return summary.ok() ? Result{0, *summary} : NoVerdict(summary.status());
}

Result Replay(const Core& core, const std::string& seed_path) {
  return ReplayOn(OpenerOfLinked(core), seed_path);
}

Result CheckView(const Core& core) {
  const absl::StatusOr<OpenedSubject> opened = OpenLinked(core);
  if (!opened.ok()) return NoVerdict(opened.status());
  const absl::StatusOr<Conformance> conformance = CheckConformance(*opened->subject);
  if (!conformance.ok()) return NoVerdict(conformance.status());
  return {conformance->passed ? 0 : 1, conformance->summary};
}

Result Probe(const Core& core) {
  const absl::StatusOr<OpenedSubject> opened = OpenLinked(core);
  if (!opened.ok()) return NoVerdict(opened.status());
  if (absl::Status shown = RequireConformance(*opened->subject); !shown.ok())
    return NoVerdict(shown);
  const absl::StatusOr<ProbeResult> probed = gridcheck::Probe(*opened->subject);
  if (!probed.ok()) return NoVerdict(probed.status());
  return {0, WithPolicy(NewSubjectText("", {}), probed->policy)};
}

}  // namespace gridcheck::check
