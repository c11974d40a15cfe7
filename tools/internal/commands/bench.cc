#include <algorithm>
#include <iostream>
#include <memory>

#include "absl/strings/str_join.h"
#include "model/base/cat.h"
#include "model/base/text.h"
#include "properties/internal/catalog/catalog.h"
#include "seeds/internal/files.h"
#include "tools/internal/bench/checker.h"
#include "tools/internal/bench/formats.h"
#include "tools/internal/bench/measure.h"
#include "tools/internal/commands/commands.h"
#include "tools/internal/commands/own_inputs.h"
#include "tools/internal/upkeep/bench_page.h"

namespace gridcheck {
namespace {

constexpr int kMaxBenchMib = 1024;
constexpr int kMaxBenchRuns = 1000;
constexpr int kMaxJudgeMs = 600'000;

struct BenchArguments {
  std::vector<std::string> recordings;
  std::vector<std::string> workloads;
  std::vector<std::string> subjects;
  int mib = 16;
  int runs = 3;
  int judge_ms = 1000;
  std::string format = "text";
  std::string page;
  std::string export_folder;
};

// Those that are named, or all the shipped ones if none is.
absl::StatusOr<std::vector<Workload>> ChooseWorkloads(const BenchArguments& args) {
  std::vector<Workload> shipped = SyntheticWorkloads();
  for (const char* file : {"/programs.jsonl", "/long_programs.jsonl"}) {
    ASSIGN_OR_RETURN(const std::vector<Workload> captures, CapturedWorkloads(DataFolder() + file));
    shipped.insert(shipped.end(), captures.begin(), captures.end());
  }
  if (args.workloads.empty() && args.recordings.empty()) return shipped;

  std::vector<Workload> chosen;
  for (const std::string& name : args.workloads) {
    const auto found = std::ranges::find(shipped, name, &Workload::name);
    if (found == shipped.end()) {
      const auto append_name = [](std::string* out, const Workload& each) { *out += each.name; };
      return BadInput("no workload is named ", Printable(name), "; there are ",
                      absl::StrJoin(shipped, ", ", append_name));
    }
    chosen.push_back(*found);
  }
  for (const std::string& path : args.recordings) {
    ASSIGN_OR_RETURN(Workload recorded, RecordedWorkload(path));
    chosen.push_back(std::move(recorded));
  }
  return chosen;
}

// Our core, and then the subjects that are named, or all that are installed if none is. Gives
// their names too.
absl::StatusOr<std::vector<std::unique_ptr<Contender>>> ChooseContenders(
    const BenchArguments& args, std::vector<std::string>& chosen) {
  std::vector<std::string> names = args.subjects.empty() ? PeerNames() : args.subjects;
  if (args.subjects.empty()) std::erase_if(names, IsLiveTerminal);
  std::erase(names, "core");
  names.insert(names.begin(), "core");
  std::vector<std::unique_ptr<Contender>> contenders;
  for (const std::string& name : names) {
    absl::StatusOr<std::unique_ptr<Contender>> contender = OpenContender(name);
    if (contender.ok()) {
      contenders.push_back(*std::move(contender));
      chosen.push_back(name);
    } else if (args.subjects.empty()) {
      std::cerr << "Skipped " << name << ": " << contender.status().message() << "\n";
    } else {
      return contender.status();
    }
  }
  return contenders;
}

absl::StatusOr<int> ExportWorkloads(const std::vector<Workload>& workloads,
                                    const BenchArguments& args) {
  for (const Workload& workload : workloads) {
    const std::string path = Cat(args.export_folder, "/", workload.name, ".vt");
    RETURN_IF_ERROR(CheckInputsAreSpared(args.recordings, {path}));
    RETURN_IF_ERROR(WriteFileAtomically(path, workload.make(static_cast<size_t>(args.mib) << 20)));
  }
  return kExitClean;
}

// JSON has no place for these.
void WarnOfFailures(const BenchResults& results) {
  for (const WorkloadResults& workload : results.workloads) {
    for (const BenchEntry& entry : workload.entries) {
      if (entry.failure.empty()) continue;
      std::cerr << entry.subject << " failed on " << workload.name << ": " << entry.failure << "\n";
    }
  }
}

absl::StatusOr<int> RunBench(const BenchArguments& args) {
  if (args.mib < 1 || args.mib > kMaxBenchMib) {
    return BadInput("--mib must be from 1 to ", kMaxBenchMib);
  }
  if (args.runs < 1 || args.runs > kMaxBenchRuns) {
    return BadInput("--runs must be from 1 to ", kMaxBenchRuns);
  }
  if (args.judge_ms < 0 || args.judge_ms > kMaxJudgeMs) {
    return BadInput("--judge-ms must be from 0 to ", kMaxJudgeMs);
  }
  if (!args.page.empty()) {
    RETURN_IF_ERROR(CheckInputsAreSpared(args.recordings, {args.page, ChartBeside(args.page)}));
    RETURN_IF_ERROR(UpdateBenchPage(args.page, nullptr));
  }
  ASSIGN_OR_RETURN(const std::vector<Workload> workloads, ChooseWorkloads(args));
  if (!args.export_folder.empty()) return ExportWorkloads(workloads, args);
  std::vector<std::string> names;
  ASSIGN_OR_RETURN(const auto contenders, ChooseContenders(args, names));

  ASSIGN_OR_RETURN(BenchResults results, Measure(workloads, contenders, args.mib, args.runs));
  for (size_t i = 0; i < names.size(); ++i) {
    // Two builds of one core call themselves the same, so they go by the names that chose them.
    const auto own_name = [](const auto& contender) { return contender->info().name; };
    std::string label = own_name(contenders[i]);
    if (std::ranges::count(contenders, label, own_name) > 1) label = Printable(names[i]);
    for (WorkloadResults& workload : results.workloads) workload.entries[i].subject = label;
    if (args.judge_ms == 0) continue;
    CheckerResults& checker =
        results.checker.emplace_back(MeasureChecker(names[i], args.judge_ms / 1e3, args.runs));
    checker.subject = label;
    if (!checker.failure.empty())
      std::cerr << label << " could not be judged: " << checker.failure << "\n";
  }
  if (args.format == "json") WarnOfFailures(results);
  std::cout << (args.format == "json" ? BenchJson(results) : BenchTables(results));
  if (!args.page.empty()) RETURN_IF_ERROR(UpdateBenchPage(args.page, &results));
  return kExitClean;
}

}  // namespace

Command BenchCommand() {
  const auto args = std::make_shared<BenchArguments>();
  return {
      "bench",
      "Measure the core beside the installed peers, and the checker on each",
      "gridcheck bench --mib 4 --subject vt100 --workload ascii session.cast",
      {
          {"RECORDING", &args->recordings,
           "Measure on these recordings, each repeated to the size"},
          {"--workload", &args->workloads,
           "Measure on this shipped workload; by default all, unless a recording is named"},
          {"--subject", &args->subjects,
           "Measure this peer beside the core; by default all that are installed"},
          {"--mib", &args->mib, "The size of each workload, in MiB"},
          {"--runs", &args->runs, "How many times each subject takes each workload"},
          {"--judge-ms", &args->judge_ms,
           "How long each run of the grid campaign on a subject takes; 0 for none"},
          {"--format", &args->format, "What to print", false, {"text", "json"}},
          {"--page", &args->page,
           "For gridcheck's own docs: put the tables into this page, and a chart beside it"},
          {"--export", &args->export_folder, "Only write the workloads to this folder, as NAME.vt"},
      },
      [args] { return RunBench(*args); }};
}

}  // namespace gridcheck
