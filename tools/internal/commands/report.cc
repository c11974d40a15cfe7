#include <unistd.h>

#include <filesystem>
#include <iostream>
#include <memory>

#include "model/base/cat.h"
#include "model/base/text.h"
#include "properties/internal/triage/judge_set.h"
#include "reports/internal/merge.h"
#include "reports/internal/output_folder.h"
#include "reports/internal/phrases.h"
#include "reports/internal/reports.h"
#include "tools/internal/commands/commands.h"
#include "tools/internal/commands/judging.h"

namespace gridcheck {
namespace {

struct ReportArguments {
  std::vector<std::string> folders;
  std::string out = "build/report";
  std::string subject;
};

bool IsSameFolder(const std::filesystem::path& one, const std::filesystem::path& other) {
  std::error_code error;
  return equivalent(one, other, error);
}

// Every folder at or below `path` that has a manifest.
void FindRunFolders(const std::filesystem::path& path, std::vector<std::string>& found) {
  std::error_code error;
  if (exists(path / "manifest.json", error)) found.push_back(path);
  for (const auto& entry : std::filesystem::directory_iterator(path, error)) {
    if (entry.is_directory(error) && !entry.is_symlink(error)) FindRunFolders(entry, found);
  }
}

// Whether `report` is what an earlier merge left, of runs that are among `shards` and may have
// been run again since.
bool IsEarlierReport(const Shard& report, const std::vector<Shard>& shards,
                     const std::string& out) {
  const RunRecord& run = report.run;
  const auto is_below = [&](const Shard& shard) {
    return shard.folder.starts_with((std::filesystem::path(report.folder) / "").native()) &&
           &shard != &report;
  };
  const bool in_its_place = (IsSameFolder(report.folder, out) && shards.size() > 1) ||
                            std::ranges::any_of(shards, is_below);
  if (in_its_place) return run.merged || run.from_first_release;
  uint64_t cases = 0;
  for (const auto& [folder, other] : shards) {
    if (!other.merged && CampaignOf(other) == CampaignOf(run))
      cases += other.cases + other.left_out;
  }
  return run.merged && cases >= run.cases + run.left_out;
}

// `out_is_a_run` says whether the output folder holds one of the runs, even if this fails.
absl::StatusOr<std::vector<Shard>> ReadShards(const ReportArguments& args, bool& out_is_a_run) {
  std::vector<Shard> shards;
  absl::Status status;
  for (std::filesystem::path path : args.folders) {
    if (path.filename() == "manifest.json") path.replace_filename(".");
    std::vector<std::string> folders;
    FindRunFolders(path, folders);
    if (folders.empty())
      status.Update(BadInput(Printable(path.native()), ": no manifest.json in or below it"));
    std::vector<Shard> found;
    for (const std::string& folder : folders) {
      absl::StatusOr<RunRecord> run = ReadManifest(folder);
      status.Update(run.status());
      if (run.ok()) found.push_back({folder, *std::move(run)});
    }
    for (const Shard& shard : found) {
      if (!IsEarlierReport(shard, found, args.out)) shards.push_back(shard);
    }
  }
  out_is_a_run = std::ranges::any_of(
      shards, [&](const Shard& shard) { return IsSameFolder(shard.folder, args.out); });
  RETURN_IF_ERROR(status);
  if (shards.empty()) return BadInput("there is no run to merge, only earlier reports");
  if (out_is_a_run && shards.size() > 1) {
    return BadInput(Printable(args.out),
                    ": is one of the runs to merge; give --out another folder");
  }
  return shards;
}

bool SameCause(const Finding& one, const Finding& other) {
  if (one.seed.property != other.seed.property) return false;
  if (!one.diagnosis.cause.empty() && one.diagnosis.cause == other.diagnosis.cause &&
      AreOfOneKind(one.witness, other.witness)) {
    return true;
  }
  const absl::StatusOr<const PropertySpec*> spec = FindProperty(one.seed.property);
  const bool blames_step = spec.ok() && (*spec)->blames_step;
  return one.seed.earlier.empty() == other.seed.earlier.empty() &&
         FailureKey(one.seed.test_case, one.witness, blames_step) ==
             FailureKey(other.seed.test_case, other.witness, blames_step);
}

// Manifests hold no grids, so the findings are played again where the same subject is at hand.
// A manifest comes from elsewhere, so it may name an installed subject but never a file to start.
void Retrace(RunRecord& run, const std::string& subject) {
  const auto is_name = [](const std::string& text) {
    return text.find_first_of("/.") == std::string::npos;
  };
  if (run.findings.empty() || !is_name(run.against + run.findings[0].seed.against)) return;
  if (subject.empty() && !is_name(run.subject.name)) return;
  const SubjectFlags subjects = {{subject.empty() ? run.subject.name : subject, run.against}};
  JudgeOptions options = subjects.For(run.property, /*waivers=*/false);
  options.ignored = OpSet();
  const absl::StatusOr<JudgeSet> judges = JudgeSet::Open(options, /*isolated=*/true);
  if (!judges.ok()) return;
  const SubjectInfo& info = judges->subjects().info();
  if (info.name != run.subject.name || info.version != run.subject.version) return;
  for (Finding& finding : run.findings) {
    SafeJudge* const judge = judges->For(finding.seed.property);
    if (judge == nullptr) continue;
    const absl::StatusOr<Verdict> verdict =
        judge->Confirm(finding.seed.test_case, finding.seed.earlier);
    if (!verdict.ok() || !verdict->violated()) continue;
    finding.trace =
        judge->TraceOf(finding.seed.test_case, *verdict, finding.seed.earlier).value_or(Trace());
  }
}

absl::StatusOr<int> MergeAndReport(const ReportArguments& args) {
  ASSIGN_OR_RETURN(const auto out, OutputFolder::Lock(args.out));
  bool out_is_a_run = false;
  absl::StatusOr<std::vector<Shard>> read = ReadShards(args, out_is_a_run);
  if (!out_is_a_run) RETURN_IF_ERROR(out->Withdraw());
  ASSIGN_OR_RETURN(std::vector<Shard> shards, std::move(read));
  // A run that is reported in its own folder stays a run, which can be merged and resumed.
  const std::optional<RunRecord> own_run =
      out_is_a_run ? std::optional(shards[0].run) : std::nullopt;
  const size_t shard_count = shards.size();
  ASSIGN_OR_RETURN(std::vector<RunRecord> runs, MergeShards(std::move(shards), SameCause));

  absl::Status status;
  for (RunRecord& run : runs) {
    Retrace(run, args.subject);
    std::vector<Finding*> all;
    for (Finding& finding : run.findings) all.push_back(&finding);
    for (Finding& finding : run.listed) all.push_back(&finding);
    for (Finding* one : all) {
      Finding& finding = *one;
      const Seed& seed = finding.seed;
      const SubjectNames subjects = {
          .subject = seed.subject.empty() ? run.subject.name : seed.subject,
          .against = seed.against,
          .base = finding.base};
      finding.seed_path.clear();
      status.Update(subjects.SaveFinding(finding, out->seeds()));
    }
    std::cout << RunSummary(run, WantsColor(STDOUT_FILENO)) << "\n";
  }
  // A manifest holds one campaign.
  status.Update(out->Publish(runs, own_run ? &*own_run : runs.size() == 1 ? runs.data() : nullptr));
  if (!status.ok()) return status;
  std::cout << Cat(CountOf(shard_count, "run"), " merged: ", StatusWord(OverallStatus(runs)),
                   ". See ", Printable(args.out), "/report.html\n");
  return ExitStatus(OverallStatus(runs));
}

}  // namespace

Command ReportCommand() {
  const auto args = std::make_shared<ReportArguments>();
  return {"report",
          "Merge runs into one report and one exit status",
          "gridcheck report shards/1 shards/2 shards/3 shards/4 --out build/report",
          {{"DIR", &args->folders, "Runs' folders, or folders that hold them", true},
           {"--out", &args->out, "Where the merged report goes"},
           {"--subject", &args->subject, "The subject file to draw the findings' grids with"}},
          [args] { return MergeAndReport(*args); }};
}

}  // namespace gridcheck
