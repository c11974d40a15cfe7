#include "gridcheck/check.h"

#include <cerrno>
#include <cstdlib>

#include "model/internal/cat.h"
#include "model/internal/words.h"
#include "properties/internal/campaign/campaign.h"
#include "properties/internal/linked/linked_subject.h"
#include "properties/internal/subjects/conformance.h"
#include "properties/internal/subjects/names.h"
#include "properties/internal/subjects/switches.h"
#include "reports/internal/reports.h"

namespace gridcheck::check {
namespace {

constexpr uint64_t kLargestCount = uint64_t{1} << 62U;

Result NoVerdict(const absl::Status& status) { return {1, Cat(status.message(), "\n")}; }

JudgeOptions JudgingOf(const Core& core, const std::string& property, bool waivers) {
  return {
      .property = property, .subject = [&core] { return OpenLinked(core); }, .waivers = waivers};
}

absl::Status TakeFromEnvironment(const char* variable, uint64_t& number) {
  const char* text = std::getenv(variable);
  if (text == nullptr || *text == '\0') return absl::OkStatus();
  const absl::StatusOr<uint64_t> value = ParseNumber({text}, variable, 0, kLargestCount);
  if (value.ok()) number = *value;
  return value.status();
}

std::string OutputFolder(const Core& core, const Options& options) {
  const std::string name = Cat(options.property, "-", FileStemOf(core.name));
  const char* parent = std::getenv("GRIDCHECK_OUT");
  if (parent != nullptr && *parent != '\0') return Cat(parent, "/", name);
  return options.out.empty() ? "gridcheck-runs/" + name : options.out;
}

// Saves the finding's seed, or puts it in the summary if it cannot.
void KeepFinding(const std::string& subject, const std::string& folder, Finding& finding,
                 Result& result) {
  Seed& seed = finding.seed;
  seed.subject = subject;
  seed.comments = {InWords(finding.witness, seed.test_case)};
  const auto path = SaveSeed(seed, folder + "/seeds", Cat(seed.property, "-", seed.finding));
  if (!path.ok()) {
    result.summary += Cat(path.status().message(), "\n", FormatSeed(seed), "\n");
    return;
  }
  result.seed_paths.push_back(finding.seed_path = *path);
  finding.replay_command = LinkedReplayCommand(*path, program_invocation_name);
}

}  // namespace

Result Run(const Core& core, const Options& options) {
  if (const char* seed = std::getenv("GRIDCHECK_REPLAY"); seed != nullptr && *seed != '\0') {
    return Replay(core, seed);
  }
  RunRecord run = {.seed = options.seed, .start = options.start, .cases = options.cases};
  absl::Status status = TakeFromEnvironment("GRIDCHECK_SEED", run.seed);
  status.Update(TakeFromEnvironment("GRIDCHECK_START", run.start));
  status.Update(TakeFromEnvironment("GRIDCHECK_CASES", run.cases));
  if (run.start > kLargestCount || run.cases > kLargestCount) {
    status.Update(BadInput("the range of cases is too large"));
  }
  if (!status.ok()) return NoVerdict(status);
  run.whole_start = run.start;
  run.whole_cases = run.cases;
  run.commit = "unknown";

  const std::string folder = OutputFolder(core, options);
  Result result;
  RunCampaign(
      {.judge = JudgingOf(core, options.property, options.waivers),
       .jobs = options.jobs > 0 ? options.jobs : AvailableCores(),
       .on_finding = [&](Finding& found) { KeepFinding(core.name, folder, found, result); }},
      run);
  result.status = ExitStatus(run.status);
  result.summary += RunSummary(run, /*color=*/false);
  status = WriteManifest(run, folder);
  status.Update(WriteReports({&run, 1}, folder));
  if (status.ok()) return result;
  return {1, result.summary + NoVerdict(status).summary, result.seed_paths};
}

Result Replay(const Core& core, const std::string& seed_path) {
  const absl::StatusOr<Seed> seed = ReadSeed(seed_path);
  if (!seed.ok()) return NoVerdict(seed.status());
  const auto judge = SafeJudge::Open(JudgingOf(core, seed->property, /*waivers=*/false));
  if (!judge.ok()) return NoVerdict(judge.status());
  const absl::StatusOr<Verdict> verdict = (*judge)->Replay(*seed);
  if (!verdict.ok()) return NoVerdict(verdict.status());
  if (verdict->outcome == Outcome::kHeld) return {0, Cat(seed_path, ": held\n")};
  if (!verdict->violated()) return {1, Cat(seed_path, ": declined: ", verdict->reason, "\n")};
  const absl::StatusOr<Trace> trace = (*judge)->TraceOf(seed->test_case, *verdict);
  if (!trace.ok()) return NoVerdict(trace.status());
  std::string summary = Cat(seed_path, ": ", InWords(verdict->witness, seed->test_case), "\n");
  if (!trace->frames.empty()) summary += SideBySide(*trace, trace->frames.back(), /*color=*/false);
  return {2, summary, {seed_path}};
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
  const absl::StatusOr<ProbeResult> probed = gridcheck::Probe(*opened->subject);
  if (!probed.ok()) return NoVerdict(probed.status());
  return {0, WithPolicy(Cat(kSubjectFileHeader, " ", kSubjectFileVersion), probed->policy)};
}

}  // namespace gridcheck::check
