#include <unistd.h>

#include <filesystem>
#include <iostream>
#include <memory>

#include "model/base/cat.h"
#include "model/base/text.h"
#include "properties/internal/triage/safe_judge.h"
#include "reports/internal/merge.h"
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

// `path` itself if it is a run's, or else the runs' folders below it, short of the report's own.
void FindRunFolders(const std::filesystem::path& path, const std::string& out,
                    std::vector<std::string>& found) {
  std::error_code error;
  const bool has_manifest = exists(path / "manifest.json", error);
  if (has_manifest && !IsSameFolder(path, out)) return found.push_back(path);
  const size_t before = found.size();
  for (const auto& entry : std::filesystem::directory_iterator(path, error)) {
    if (entry.is_directory(error) && !entry.is_symlink(error) && !IsSameFolder(entry, out)) {
      FindRunFolders(entry, out, found);
    }
  }
  if (has_manifest && found.size() == before) found.push_back(path);
}

absl::StatusOr<std::vector<Shard>> ReadShards(const ReportArguments& args) {
  std::vector<Shard> shards;
  for (std::filesystem::path path : args.folders) {
    if (path.filename() == "manifest.json") path.replace_filename(".");
    std::vector<std::string> folders;
    FindRunFolders(path, args.out, folders);
    if (folders.empty()) {
      return BadInput(Printable(path.native()), ": no manifest.json in or below it");
    }
    for (const std::string& folder : folders) {
      ASSIGN_OR_RETURN(RunRecord run, ReadManifest(folder));
      shards.push_back({folder, std::move(run)});
    }
  }
  for (const Shard& shard : shards) {
    if (shards.size() > 1 && IsSameFolder(shard.folder, args.out)) {
      return BadInput(Printable(args.out),
                      ": is one of the runs to merge; give --out another folder");
    }
  }
  return shards;
}

bool SameCause(const Finding& one, const Finding& other) {
  const absl::StatusOr<const PropertySpec*> spec = FindProperty(one.seed.property);
  const bool blames_step = spec.ok() && (*spec)->blames_step;
  return FailureKey(one.seed.test_case, one.witness, blames_step) ==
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
  const auto judge = SafeJudge::Open(subjects.For(run.property, /*waivers=*/false));
  if (!judge.ok()) return;
  const SubjectInfo& info = (*judge)->judge().info();
  if (info.name != run.subject.name || info.version != run.subject.version) return;
  for (Finding& finding : run.findings) {
    const absl::StatusOr<Verdict> verdict = (*judge)->Confirm(finding.seed.test_case);
    if (!verdict.ok() || !verdict->violated()) continue;
    finding.trace = (*judge)->TraceOf(finding.seed.test_case, *verdict).value_or(Trace());
  }
}

absl::StatusOr<int> MergeAndReport(const ReportArguments& args) {
  ASSIGN_OR_RETURN(std::vector<Shard> shards, ReadShards(args));
  const size_t shard_count = shards.size();
  ASSIGN_OR_RETURN(std::vector<RunRecord> runs, MergeShards(std::move(shards), SameCause));

  absl::Status status;
  for (RunRecord& run : runs) {
    Retrace(run, args.subject);
    for (Finding& finding : run.findings) {
      const Seed& seed = finding.seed;
      const SubjectNames subjects = {seed.subject.empty() ? run.subject.name : seed.subject,
                                     seed.against};
      finding.seed_path.clear();
      status.Update(subjects.SaveFinding(finding, args.out + "/seeds"));
    }
    std::cout << RunSummary(run, WantsColor(STDOUT_FILENO)) << "\n";
  }
  // A manifest holds one campaign, and an earlier report's must not pass for this one's.
  if (runs.size() == 1) {
    status.Update(WriteManifest(runs.front(), args.out));
  } else {
    unlink((args.out + "/manifest.json").c_str());
  }
  status.Update(WriteReports(runs, args.out));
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
