#include "tools/internal/commands/run_plan.h"

#include <algorithm>
#include <limits>

#include "absl/strings/ascii.h"
#include "absl/strings/numbers.h"
#include "absl/time/time.h"
#include "model/base/cat.h"
#include "model/base/text.h"
#include "properties/internal/campaign/campaign.h"
#include "reports/internal/reports.h"
#include "tools/internal/version.h"

namespace gridcheck {
namespace {

// Shards are consecutive and differ in length by at most one case.
absl::Status TakeShard(const std::string& text, RunRecord& run) {
  const size_t slash = text.find('/');
  if (!text.empty() &&
      (slash == std::string::npos || !absl::SimpleAtoi(text.substr(0, slash), &run.shard) ||
       !absl::SimpleAtoi(text.substr(slash + 1), &run.shards) || run.shard < 1 ||
       run.shard > run.shards)) {
    return BadInput("--shard: ", Quote(text), " is not K/N with K from 1 to N");
  }
  const uint64_t each = run.whole_cases / run.shards;
  const uint64_t longer = run.whole_cases % run.shards;
  const uint64_t before = run.shard - 1;
  run.start = run.whole_start + before * each + std::min(before, longer);
  run.cases = each + (before < longer ? 1 : 0);
  return absl::OkStatus();
}

std::string DefaultFolder(const RunFlags& flags, const RunRecord& run) {
  std::string name = flags.subjects.subject.substr(flags.subjects.subject.rfind('/') + 1);
  std::ranges::replace_if(
      name, [](char letter) { return !absl::ascii_isalnum(letter); }, '-');
  return Cat("build/runs/", flags.property.empty() ? "grid" : flags.property, "-", name,
             run.shards > 1 ? Cat("-", run.shard, "-of-", run.shards) : "");
}

bool HasRecord(const std::string& subject) {
  const absl::StatusOr<SubjectFile> file = DescribeSubject(subject);
  return file.ok() && !file->record.empty();
}

// Flags may be left out on resuming, but one that is given has to agree.
absl::StatusOr<RunRecord> RunToResume(const RunFlags& flags, const RunRecord& asked,
                                      absl::StatusOr<RunRecord> run, const std::string& folder) {
  if (!run.ok()) return run;
  if (run->merged)
    return BadInput(Printable(folder), "/manifest.json: is a merge; resume its shards");
  run->cases += std::exchange(run->left_out, 0);
  if (run->shards == 1) run->whole_cases = run->cases;
  const std::initializer_list<std::pair<const char*, bool>> conflicts = {
      {"--property", !flags.property.empty() && run->property != asked.property},
      // Until its subject has greeted, a run knows it only by the flag.
      {"--subject", run->scope.empty() && run->subject.name != flags.subjects.subject},
      {"--generator", !flags.generator.empty() && run->generator != asked.generator},
      {"--seed", flags.seed && run->seed != asked.seed},
      {"--start", flags.start && run->whole_start != asked.whole_start},
      {"--cases", flags.cases && run->whole_cases != asked.whole_cases},
      {"--shard",
       !flags.shard.empty() && (run->shard != asked.shard || run->shards != asked.shards)},
      {"commit of gridcheck", run->commit != asked.commit},
  };
  for (const auto& [what, differs] : conflicts) {
    if (!differs) continue;
    return BadInput(Printable(folder), "/manifest.json: cannot resume: that run had another ",
                    what);
  }
  if (run->cases >= kEndlessCases / run->shards && flags.duration.empty()) {
    return BadInput(Printable(folder),
                    "/manifest.json: that run was by time; resume it with --for");
  }

  return run;
}

}  // namespace

absl::StatusOr<double> ParseSeconds(const std::string& text) {
  if (text.empty()) return 0.0;
  absl::Duration duration;
  if ((!absl::ParseDuration(text, &duration) && !absl::ParseDuration(text + "s", &duration)) ||
      duration <= absl::ZeroDuration()) {
    return BadInput("--for: ", Quote(text), " is not a time such as 90s, 10m or 1h30m");
  }
  return absl::ToDoubleSeconds(duration);
}

absl::StatusOr<RunPlan> PlanRun(const RunFlags& flags) {
  RunPlan plan;
  absl::StatusOr<RunRecord> earlier;
  const auto take_folder = [&](const std::string& path) -> absl::Status {
    ASSIGN_OR_RETURN(plan.folder, OutputFolder::Lock(path));
    if (flags.resume) earlier = ReadManifest(path);
    if (flags.resume && !earlier.ok()) return earlier.status();
    if (!flags.resume) return plan.folder->Withdraw();
    RunRecord unfinished = *earlier;
    unfinished.status = RunStatus::kRunning;
    return plan.folder->Withdraw(&unfinished);
  };
  // First of all, so that not even a mistake in the flags leaves an earlier verdict standing.
  if (!flags.out.empty()) RETURN_IF_ERROR(take_folder(flags.out));
  ASSIGN_OR_RETURN(plan.seconds, ParseSeconds(flags.duration));
  const bool has_base = !flags.subjects.base.empty();
  const bool has_record = !has_base && flags.subjects.against.empty() && !flags.no_waivers &&
                          HasRecord(flags.subjects.subject);
  RunRecord run = {
      .property = !flags.property.empty()  ? flags.property
                  : has_base || has_record ? std::string(kAllProperties)
                                           : "grid",
      .subject = {flags.subjects.subject},
      .generator = flags.generator,
      .seed = flags.seed.value_or(1),
      .whole_start = flags.start.value_or(0),
      .commit = BuildCommit(),
  };
  ASSIGN_OR_RETURN(const PropertySpec* spec,
                   FindProperty(run.property == kAllProperties ? "grid" : run.property));
  run.whole_cases = flags.cases.value_or(
      plan.seconds > 0 ? kEndlessCases : UsualCases(*spec, has_base, has_record));
  if (run.whole_cases > std::numeric_limits<uint64_t>::max() - run.whole_start) {
    return BadInput("--start and --cases go past the last case index");
  }
  RETURN_IF_ERROR(TakeShard(flags.shard, run));
  if (flags.out.empty()) RETURN_IF_ERROR(take_folder(DefaultFolder(flags, run)));
  ASSIGN_OR_RETURN(plan.run,
                   flags.resume ? RunToResume(flags, run, earlier, plan.folder->path()) : run);
  return plan;
}

}  // namespace gridcheck
