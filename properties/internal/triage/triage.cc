#include "properties/internal/triage/triage.h"

#include <algorithm>
#include <cmath>

#include "model/base/cat.h"
#include "properties/internal/triage/diagnosis.h"
#include "properties/internal/triage/earlier_cases.h"

namespace gridcheck {
namespace {

// Of the cases that look alike before shrinking, the first few are shrunk and then ever fewer, so
// that a rare bug behind a common one still comes out.
bool WorthShrinking(uint64_t sightings) {
  const auto root = static_cast<uint64_t>(std::sqrt(static_cast<double>(sightings)));
  return sightings <= 4 || root * root == sightings;
}

}  // namespace

Triage::Triage(SafeJudge& judge, const CaseSource& source, RunRecord& run, OnFinding on_finding)
    : judge_(judge),
      source_(source),
      causes_(judge),
      run_(run),
      on_finding_(std::move(on_finding)) {
  for (size_t i = 0; i < run.findings.size(); ++i) {
    if (run.findings[i].seed.property != judge.judge().spec().name) continue;
    if (!run.findings[i].seed.earlier.empty()) late_finding_ = i;
    if (late_finding_ != i)
      findings_.emplace(KeyOf(run.findings[i].seed.test_case, run.findings[i].witness), i);
  }
}

absl::Status Triage::Take(const Sighting& sighting) {
  const Case& test_case = sighting.failure.test_case;
  Group& group = groups_[sighting.name];
  if (const std::optional<std::string> topic = TopicToPursue(sighting))
    return Investigate(sighting, test_case, group, topic);
  // Each look at a hang takes long, and one is much like another.
  const bool hang = sighting.failure.witness.IsHang();
  if (!WorthShrinking(++group.sightings) || hang) {
    for (const size_t known : group.findings) {
      Finding& finding = run_.findings[known];
      if (!hang && !KeyOf(finding.seed.test_case, finding.witness).CouldBeIn(test_case)) continue;
      ++finding.count;
      return absl::OkStatus();
    }
    if (group.unrepeated && group.findings.empty()) {
      CountUnrepeated(sighting);
      return absl::OkStatus();
    }
  }
  if (!judge_.judge().info().in_process) {
    ASSIGN_OR_RETURN(const std::optional<size_t> known, Recognize(test_case));
    if (const std::optional<size_t>& finding = known) {
      ++run_.findings[*finding].count;
      group.Add(*finding);
      return absl::OkStatus();
    }
  }
  return Investigate(sighting, test_case, group);
}

// Where no step is at fault, one case often shows several bugs and would shrink to the commonest.
std::optional<std::string> Triage::TopicToPursue(const Sighting& sighting) {
  constexpr uint64_t kMostPursuits = 4;
  const Witness& witness = sighting.failure.witness;
  if (run_.findings.empty() || judge_.judge().spec().blames_step || witness.IsBreakdown())
    return std::nullopt;
  for (const std::string& topic : TopicsOf(witness.differences)) {
    const bool explained = std::ranges::any_of(run_.findings, [&](const Finding& finding) {
      return TopicsOf(finding.witness.differences).contains(topic);
    });
    if (!explained && ++unexplained_[topic] <= kMostPursuits) return topic;
  }
  return std::nullopt;
}

// Cuts the case down as far as `topic` still differs.
absl::StatusOr<Failure> Triage::Narrow(Failure failure, const std::string& topic) {
  const auto short_wait = ShortWaitForHangs(judge_.judge(), failure.witness);
  const auto judge_topic = [&](const Case& candidate) -> absl::StatusOr<Verdict> {
    ASSIGN_OR_RETURN(Verdict verdict, judge_.Rule(candidate));
    return TopicsOf(verdict.witness.differences).contains(topic) ? verdict : Verdict();
  };
  return ShrinkFailure(std::move(failure), /*blames_step=*/false, judge_topic,
                       {.evaluations = 1000, .leaps = 0});
}

// Shrinking a failure just until it shows a known cause costs far less than shrinking it fully.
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

absl::Status Triage::Investigate(const Sighting& sighting, const Case& test_case, Group& group,
                                 const std::optional<std::string>& topic) {
  // An adapter is slow to start, and Shrink() confirms its result anyway.
  const bool spare = !judge_.judge().info().in_process && !late_finding_ && late_searches_ == 0;
  ASSIGN_OR_RETURN(Verdict verdict, spare ? judge_.Rule(test_case) : Verdict());
  if (!verdict.violated()) {
    ASSIGN_OR_RETURN(verdict, judge_.Confirm(test_case));
  }
  Failure failure = {test_case, verdict.witness};
  if (!verdict.violated() && sighting.failure.settled > 0) {
    failure.test_case = AsItWasSent(sighting.failure);
    ASSIGN_OR_RETURN(verdict, judge_.Confirm(failure.test_case));
    failure.witness = verdict.witness;
  }
  if (!verdict.violated()) return InvestigateLate(sighting, test_case, group);
  if (topic) {
    ASSIGN_OR_RETURN(failure, Narrow(failure, *topic));
  }
  const absl::StatusOr<Failure> shrunk = judge_.Shrink(
      failure, [&](const Failure& small) { return spare && FindingOf(small).has_value(); });
  if (absl::IsAborted(shrunk.status())) return InvestigateLate(sighting, test_case, group);
  RETURN_IF_ERROR(shrunk.status());
  ASSIGN_OR_RETURN(const size_t finding, File(*shrunk, sighting.index, sighting.original_steps));
  group.Add(finding);
  return absl::OkStatus();
}

// A search is costly, and a subject that has gone bad fails in every way. So once one search has
// succeeded, or a few have not, later failures that a fresh terminal does not repeat are only
// counted.
absl::Status Triage::InvestigateLate(const Sighting& sighting, const Case& test_case,
                                     Group& group) {
  constexpr int kMostSearches = 3;
  if (late_finding_) {
    ++run_.findings[*late_finding_].count;
  } else if (late_searches_++ < kMostSearches) {
    ASSIGN_OR_RETURN(const std::optional<LateFailure> late,
                     ShrinkWithEarlier(judge_, test_case, HistoryOf(sighting)));
    if (late) {
      ASSIGN_OR_RETURN(late_finding_,
                       File(late->failure, sighting.index, sighting.original_steps, late->earlier));
    }
  }
  if (late_finding_) {
    group.Add(*late_finding_);
  } else {
    group.unrepeated = true;
    CountUnrepeated(sighting);
  }
  return absl::OkStatus();
}

std::vector<Case> Triage::HistoryOf(const Sighting& sighting) const {
  // A seed has room for about this many.
  constexpr size_t kMostCases = 20'000;
  std::vector<Case> cases;
  for (auto block = sighting.history.rbegin(); block != sighting.history.rend(); ++block) {
    for (uint64_t count = block->second; count > 0 && cases.size() < kMostCases; --count) {
      source_.Generate(run_.seed, block->first + count - 1, cases.emplace_back());
    }
  }
  // An adapter is tried on one letter when it is opened.
  if (!judge_.judge().info().in_process) cases.push_back({{}, {Op::Print("a")}});
  std::ranges::reverse(cases);
  return cases;
}

void Triage::CountUnrepeated(const Sighting& sighting) {
  AddCount(run_.unrepeated, {sighting.name, 1, sighting.index});
}

absl::StatusOr<size_t> Triage::File(const Failure& shrunk, uint64_t index, int original_steps,
                                    const std::vector<Case>& earlier) {
  if (const std::optional<size_t> known = FindingOf(shrunk); known && earlier.empty()) {
    ++run_.findings[*known].count;
    return *known;
  }
  const FailureKey key = KeyOf(shrunk.test_case, shrunk.witness);
  std::optional<Cause> cause;
  if (earlier.empty()) {
    ASSIGN_OR_RETURN(cause, causes_.Find(shrunk));
  }
  for (size_t i = 0; cause && i < run_.findings.size(); ++i) {
    Finding& known = run_.findings[i];
    if (known.diagnosis.cause != cause->Name(shrunk.test_case) ||
        !AreOfOneKind(known.witness, shrunk.witness)) {
      continue;
    }
    ++known.count;
    NoteSymptom(known, key.Name());
    return findings_[key] = i;
  }
  ASSIGN_OR_RETURN(Trace trace,
                   judge_.TraceOf(shrunk.test_case, {Outcome::kViolated, shrunk.witness}, earlier));
  Finding finding = {
      .seed = {.property = std::string(judge_.judge().spec().name),
               .test_case = shrunk.test_case,
               .base_seed = run_.seed,
               .case_index = index,
               .finding = (earlier.empty() ? "" : "after-earlier-cases-") + key.Name(),
               .earlier = earlier},
      .witness = shrunk.witness,
      .original_steps = original_steps,
      .trace = std::move(trace),
  };
  Diagnose(finding, judge_.judge(), cause);
  if (on_finding_) on_finding_(finding);
  run_.findings.push_back(std::move(finding));
  if (earlier.empty()) findings_[key] = run_.findings.size() - 1;
  return run_.findings.size() - 1;
}

}  // namespace gridcheck
