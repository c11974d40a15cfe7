#include "properties/internal/baseline/bug_list.h"

#include <algorithm>
#include <filesystem>
#include <utility>

#include "model/base/cat.h"
#include "model/base/status.h"
#include "model/base/text.h"
#include "reports/internal/finding_order.h"
#include "reports/internal/phrases.h"
#include "reports/internal/reports.h"

namespace gridcheck {

absl::StatusOr<std::vector<Finding>> FindBugs(const JudgeSet& judges,
                                              std::vector<Sighting> failures,
                                              const KnownFaults& known) {
  // The simplest of many cases is nearly minimal already.
  constexpr int kEvaluationsOfABug = 60;
  SightingGroups groups;
  for (Sighting& one : failures) {
    if (!known.Has(judges.at(one.property).judge().spec(), one.failure)) groups.Add(std::move(one));
  }
  RunRecord bugs;
  std::vector<Triage> triages;
  for (const auto& judge : judges.judges())
    triages.emplace_back(*judge, judges.source(), bugs, nullptr);
  for (const SightingGroup& group : std::move(groups).LargestFirst()) {
    if (!bugs.findings.empty() && judges.subjects().out_of_time()) break;
    const Sighting& sighting = group.some[0];
    SafeJudge& judge = judges.at(sighting.property);
    Failure failure = sighting.failure;
    judge.judge().AdmitSize(failure.test_case.config.size);
    if (std::ranges::none_of(failure.test_case.steps, IsAbsurd)) {
      ASSIGN_OR_RETURN(failure, judge.ShrinkBy(
                                    failure, [&](const Case& one) { return judge.Once(one); },
                                    kEvaluationsOfABug));
    }
    ASSIGN_OR_RETURN(const size_t place, triages[sighting.property].File(failure, sighting.index,
                                                                         sighting.original_steps));
    bugs.findings[place].count += group.count - 1;
  }
  std::ranges::stable_sort(bugs.findings, IsWorse);
  return std::move(bugs.findings);
}

absl::StatusOr<std::string> SaveBug(const Finding& bug, const std::string& subject,
                                    const std::string& folder) {
  const Seed seed = {.comments = {HeadlineOf(bug), InWords(bug.witness, bug.seed.test_case)},
                     .property = bug.seed.property,
                     .test_case = bug.seed.test_case,
                     .subject = subject};
  ASSIGN_OR_RETURN(const std::string path,
                   SaveSeed(seed, folder, Cat(seed.property, "-", bug.seed.finding)));
  return std::filesystem::path(path).filename().string();
}

std::string BugLines(std::span<const Tape> tapes, const std::string& folder) {
  std::string lines;
  for (const Tape& tape : tapes) {
    if (tape.bug.empty()) continue;
    const std::string path = std::filesystem::proximate(Cat(folder, "/", tape.bug));
    const Seed seed = ReadSeed(path).value_or(Seed());
    lines += Cat("  ", Printable(seed.comments.empty() ? "" : seed.comments[0] + ": "),
                 Printable(path), "\n");
  }
  return lines;
}

}  // namespace gridcheck
