#include "properties/internal/triage/triage.h"

#include <algorithm>
#include <cmath>

#include "model/base/cat.h"

namespace gridcheck {
namespace {

// Of the cases that look alike before shrinking, the first few are shrunk and then ever fewer, so
// that a rare bug behind a common one still comes out.
bool WorthShrinking(uint64_t sightings) {
  const auto root = static_cast<uint64_t>(std::sqrt(static_cast<double>(sightings)));
  return sightings <= 4 || root * root == sightings;
}

}  // namespace

Triage::Triage(SafeJudge& judge, RunRecord& run, OnFinding on_finding)
    : judge_(judge), run_(run), on_finding_(std::move(on_finding)) {
  for (size_t i = 0; i < run.findings.size(); ++i) {
    findings_.emplace(KeyOf(run.findings[i].seed.test_case, run.findings[i].witness), i);
  }
}

absl::Status Triage::Take(const Sighting& sighting) {
  Case test_case;
  judge_.judge().Generate(run_.seed, sighting.index, test_case);
  Group& group = groups_[sighting.name];
  // Each look at a hang takes long, and one is much like another.
  const bool hang = sighting.hang;
  if (!WorthShrinking(++group.sightings) || hang) {
    for (const size_t known : group.findings) {
      Finding& finding = run_.findings[known];
      if (!hang && !KeyOf(finding.seed.test_case, finding.witness).CouldBeIn(test_case)) continue;
      ++finding.count;
      return absl::OkStatus();
    }
  }
  if (!judge_.judge().in_process()) {
    ASSIGN_OR_RETURN(const std::optional<size_t> known, Recognize(test_case));
    if (const std::optional<size_t>& finding = known) {
      ++run_.findings[*finding].count;
      group.Add(*finding);
      return absl::OkStatus();
    }
  }
  return Investigate(sighting, test_case, group);
}

// Confirming a failure starts an adapter twice, which costs far more than shrinking it just until
// it shows a cause that has been confirmed already.
absl::StatusOr<std::optional<size_t>> Triage::Recognize(const Case& test_case) {
  if (findings_.empty()) return std::nullopt;
  ASSIGN_OR_RETURN(const Verdict verdict, judge_.Rule(test_case));
  if (!verdict.violated()) return std::nullopt;
  const bool blames_step = judge_.judge().spec().blames_step;
  const ShrinkBudget budget = {.evaluations = verdict.witness.IsBreakdown() ? 20 : 300, .leaps = 0};
  const std::string name = KeyOf(test_case, verdict.witness).Name();
  const auto short_wait = ShortWaitForHangs(judge_.judge(), verdict.witness);
  std::optional<size_t> recognized;
  const auto judge_until_known = [&](const Case& candidate) -> absl::StatusOr<Verdict> {
    if (recognized) return Verdict();
    absl::StatusOr<Verdict> result = judge_.Rule(candidate);
    if (result.ok() && result->violated()) {
      if (KeyOf(candidate, result->witness).Name() == name)
        recognized = FindingOf({candidate, result->witness});
    }
    return result;
  };
  ASSIGN_OR_RETURN(const Failure shrunk, ShrinkFailure({test_case, verdict.witness}, blames_step,
                                                       judge_until_known, budget));
  return recognized ? recognized : FindingOf(shrunk);
}

FailureKey Triage::KeyOf(const Case& test_case, const Witness& witness) const {
  return {test_case, witness, judge_.judge().spec().blames_step};
}

std::optional<size_t> Triage::FindingOf(const Failure& failure) const {
  const auto known = findings_.find(KeyOf(failure.test_case, failure.witness));
  return known == findings_.end() ? std::nullopt : std::optional(known->second);
}

void Triage::Group::Add(size_t finding) {
  if (std::ranges::find(findings, finding) == findings.end()) findings.push_back(finding);
}

absl::Status Triage::Investigate(const Sighting& sighting, const Case& test_case, Group& group) {
  ASSIGN_OR_RETURN(Verdict verdict, judge_.Confirm(test_case));
  if (!verdict.violated()) {
    // Another core's adapter may reuse its terminal loosely. For a linked core, that is a bug.
    constexpr size_t kMostProblems = 10;
    if (judge_.judge().in_process() && run_.problems.size() < kMostProblems) {
      run_.problems.push_back(Cat("case ", sighting.index, " failed (", sighting.name,
                                  ") after earlier cases, but not in a fresh terminal"));
    }
    return absl::OkStatus();
  }
  ASSIGN_OR_RETURN(const Failure shrunk, judge_.Shrink({test_case, verdict.witness}));
  ASSIGN_OR_RETURN(const size_t finding,
                   File(shrunk, sighting.index, static_cast<int>(test_case.steps.size())));
  group.Add(finding);
  return absl::OkStatus();
}

absl::StatusOr<size_t> Triage::File(const Failure& shrunk, uint64_t index, int original_steps) {
  if (const std::optional<size_t> known = FindingOf(shrunk)) {
    ++run_.findings[*known].count;
    return *known;
  }
  ASSIGN_OR_RETURN(Trace trace,
                   judge_.TraceOf(shrunk.test_case, {Outcome::kViolated, shrunk.witness}));
  Finding finding = {
      .seed = {.property = run_.property,
               .test_case = shrunk.test_case,
               .base_seed = run_.seed,
               .case_index = index,
               .finding = KeyOf(shrunk.test_case, shrunk.witness).Name()},
      .witness = shrunk.witness,
      .original_steps = original_steps,
      .trace = std::move(trace),
  };
  if (on_finding_) on_finding_(finding);
  run_.findings.push_back(std::move(finding));
  return findings_[KeyOf(shrunk.test_case, shrunk.witness)] = run_.findings.size() - 1;
}

}  // namespace gridcheck
