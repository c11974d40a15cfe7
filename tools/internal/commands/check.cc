#include "tools/internal/recording_check/recording_check.h"

#include <unistd.h>

#include <algorithm>
#include <chrono>
#include <iostream>
#include <memory>

#include "absl/strings/str_format.h"
#include "model/base/cat.h"
#include "model/base/text.h"
#include "reports/internal/output_folder.h"
#include "reports/internal/phrases.h"
#include "reports/internal/reports.h"
#include "tools/internal/commands/commands.h"
#include "tools/internal/commands/judging.h"
#include "tools/internal/commands/terminal_flags.h"
#include "tools/internal/playback/playback.h"

namespace gridcheck {
namespace {

constexpr size_t kMaxCheckedBytes = 16 << 20;
constexpr size_t kSequenceKindsListed = 100;

struct CheckArguments {
  RecordingRequest recording;
  // Every comparison reads the whole history, so a short one leaves time for more of them.
  TerminalLimits limits = {.history = 100};
  SubjectFlags subjects;
  std::vector<std::string> properties;
  std::string out = "build/runs/check";
  bool always_so = false;
};

std::vector<std::string> CheckedProperties() {
  std::vector<std::string> names;
  for (const PropertySpec& spec : AllProperties()) {
    if (spec.takes_recordings) names.emplace_back(spec.name);
  }
  return names;
}

void ListLeftOut(const SequenceCounts& counts, std::string_view why) {
  if (counts.empty()) return;
  std::vector<std::pair<std::string, uint64_t>> kinds(counts.begin(), counts.end());
  std::ranges::stable_sort(kinds, std::greater(), [](const auto& kind) { return kind.second; });
  uint64_t total = 0;
  for (const auto& kind : kinds) total += kind.second;
  std::cout << Cat("  Left out of grid, ", why, ": ", CountOf(total, "sequence"), " of ",
                   CountOf(kinds.size(), "kind"), "\n");
  kinds.resize(std::min(kinds.size(), kSequenceKindsListed));
  for (const auto& [kind, count] : kinds) {
    std::cout << absl::StrFormat("  %9s  %s\n", WithCommas(count), kind);
  }
}

// The waivers that the subject's file has for this failure, if they cover it.
std::string KnownAs(const CheckArguments& args, const Seed& seed) {
  const auto judge = SafeJudge::Open(args.subjects.For(seed.property, /*waivers=*/true));
  if (!judge.ok() || (*judge)->judge().waivers().empty()) return "";
  const absl::StatusOr<Verdict> verdict = (*judge)->Rule(seed.test_case);
  if (!verdict.ok() || verdict->violated()) return "";
  return "This is a known difference: a waiver in the subject's file covers it.\n";
}

absl::Status ShowFinding(const CheckArguments& args, Finding& finding) {
  absl::Status saved = args.subjects.SaveFinding(finding, args.out + "/seeds");
  std::cout << "\n"
            << FindingSummary(finding, WantsColor(STDOUT_FILENO)) << "\n"
            << KnownAs(args, finding.seed);
  if (!saved.ok()) std::cout << "This seed could not be saved:\n\n" << FormatSeed(finding.seed);
  if (saved.ok()) std::cout << "To replay:\n" << Printable(finding.replay_command) << "\n";
  return saved;
}

// Adds the property's run, unless the subject cannot take a property that nobody asked for.
absl::Status CheckProperty(const CheckArguments& args, const std::string& property,
                           const Case& recording, std::vector<RunRecord>& runs) {
  const auto started = std::chrono::steady_clock::now();
  const auto judge = SafeJudge::Open(args.subjects.For(property, /*waivers=*/false));
  if (absl::IsFailedPrecondition(judge.status()) && args.properties.empty() && !runs.empty()) {
    std::cout << absl::StrFormat("%-9s skipped: %s\n", property, judge.status().message());
    return absl::OkStatus();
  }
  if (!judge.ok()) return judge.status();
  if (runs.empty()) {
    const SubjectInfo& info = (*judge)->judge().info();
    std::cout << Printable(Cat("Checking ", info.name, " ", info.version))
              << (args.subjects.subject == "core" ? ", gridcheck's own; --subject names another"
                                                  : "")
              << std::endl;
  }
  ASSIGN_OR_RETURN(RecordingCheck check, CheckRecording(**judge, recording));
  RunRecord& run = runs.emplace_back(std::move(check.run));
  run.seconds = std::chrono::duration<double>(std::chrono::steady_clock::now() - started).count();
  std::cout << absl::StrFormat("%-9s %s: %s\n", property, std::string(StatusWord(run.status)),
                               check.extent);
  ListLeftOut(check.unknown, "as unknown to the model");
  ListLeftOut(check.unsupported, "as unsupported by the subject");
  std::cout.flush();
  return absl::OkStatus();
}

absl::StatusOr<int> CheckFromFlags(const CheckArguments& args) {
  ASSIGN_OR_RETURN(const auto out, OutputFolder::Lock(args.out));
  RETURN_IF_ERROR(out->Withdraw());
  ASSIGN_OR_RETURN(const Config config, args.limits.ToConfig());
  ASSIGN_OR_RETURN(const Case recording, ReadAsCase(args.recording, config, kMaxCheckedBytes));
  if (recording.steps.empty()) {
    return BadInput("the recording has no output, so nothing was judged");
  }

  std::vector<RunRecord> runs;
  absl::Status status;
  for (const std::string& property :
       args.properties.empty() ? CheckedProperties() : args.properties) {
    status = CheckProperty(args, property, recording, runs);
    if (!status.ok()) return status;
    if (runs.back().findings.empty()) continue;
    status = ShowFinding(args, runs.back().findings.front());
    break;
  }
  // The manifest is that of the property that decides the exit status.
  const RunStatus overall = OverallStatus(runs);
  status.Update(out->Publish(runs, &*std::ranges::find(runs, overall, &RunRecord::status)));
  if (!status.ok()) return status;
  return ExitStatus(overall);
}

}  // namespace

Command CheckCommand() {
  const auto args = std::make_shared<CheckArguments>();
  std::vector<Flag> recording = RecordingFlags(args->recording);
  recording.front().required = true;
  return {
      "check", "Hold a recording against the properties, and shrink the first failure to a seed",
      "gridcheck check garbled.cast --subject xtermjs",
      JoinFlags(
          {recording,
           {args->subjects.SubjectFlag(),
            {"--property", &args->properties, "Only this property; may be repeated", false,
             CheckedProperties()},
            {"--every-op", &args->always_so, "Compare with the model after every op; always so"},
            {"--no-waivers", &args->always_so, "Always so here; accepted as `run` has it"},
            {"--out", &args->out, "Where the seed and the reports go"}},
           LimitFlags(args->limits)}),
      [args] { return CheckFromFlags(*args); }};
}

}  // namespace gridcheck
