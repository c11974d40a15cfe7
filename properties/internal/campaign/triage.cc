#include "properties/internal/campaign/triage.h"

#include <algorithm>
#include <cmath>

#include "model/internal/cat.h"
#include "model/internal/op_table.h"
#include "model/internal/style_text.h"

namespace gridcheck {
namespace {

// Of the cases that look alike before shrinking, the first few are shrunk and then ever fewer, so
// that a rare bug behind a common one still comes out.
bool WorthShrinking(uint64_t sightings) {
  const auto root = static_cast<uint64_t>(std::sqrt(static_cast<double>(sightings)));
  return sightings <= 4 || root * root == sightings;
}

// Where no step is at fault, it also matters whether the text was edited or moved.
std::string_view WorkOf(OpKind kind) {
  using enum OpKind;
  if (kind == kEl || kind == kEd || (kind >= kIch && kind <= kEch)) return "edit";
  return kind == kRi || (kind >= kIl && kind <= kSd) ? "scroll" : "";
}

// An op that loses or misplaces a style does so whatever the style, so "decaln-bold" and
// "decaln-dim" are one bug. SGR and a serializer have code for each style.
std::string WithStylesAlike(const std::string& signature) {
  if (signature.find('-') == std::string::npos || signature.starts_with("sgr-")) return signature;
  const size_t start = signature.find_last_of("-.") + 1;
  const std::string field = signature.substr(start);
  bool style = field == "foreground" || field == "background" || field.starts_with("underline");
  for (int bit = 0; bit < kAttributeCount; ++bit) style |= field == NameOf(AttributeAspect(bit));
  return style ? signature.substr(0, start) + "style" : signature;
}

bool HasRulesOf(const Case& test_case, const Case& minimal) {
  const OpSet kinds = OpSet::Of(test_case.steps);
  return std::ranges::all_of(
      minimal.steps, [&](const Op& op) { return !ChangesRules(op.kind) || kinds.Has(op.kind); });
}

}  // namespace

std::string CauseOf(const Failure& failure, bool blames_step) {
  std::string cause = WithStylesAlike(SignatureOf(failure, blames_step));
  const OpSet kinds = OpSet::Of(failure.test_case.steps);
  for (size_t i = 0; i < kOpKindCount; ++i) {
    const auto kind = static_cast<OpKind>(i);
    if (kinds.Has(kind) && ChangesRules(kind)) cause += Cat(" ", i);
  }
  // A broken sequence and a broken character are handled by different code.
  const auto raw_sequence = [](const Op& op) {
    return op.kind == OpKind::kBytes && op.text.find('\x1b') != std::string::npos;
  };
  if (std::ranges::any_of(failure.test_case.steps, raw_sequence)) cause += " sequence";
  for (const std::string_view work : {"edit", "scroll"}) {
    const auto does = [&](const Op& op) { return WorkOf(op.kind) == work; };
    if (!blames_step && std::ranges::any_of(failure.test_case.steps, does)) cause += Cat(" ", work);
  }
  return cause;
}

Triage::Triage(SafeJudge& judge, RunRecord& run, OnFinding on_finding)
    : judge_(judge), run_(run), on_finding_(std::move(on_finding)) {
  for (size_t i = 0; i < run.findings.size(); ++i) {
    findings_.emplace(CauseOf({run.findings[i].seed.test_case, run.findings[i].witness},
                              judge.judge().spec().blames_step),
                      i);
  }
}

absl::Status Triage::Take(const Sighting& sighting) {
  Case test_case;
  judge_.judge().Generate(run_.seed, sighting.index, test_case);
  Group& group = groups_[sighting.signature];
  // Each look at a hang takes long, and one is much like another.
  const bool hang = sighting.signature.ends_with(kHangPath);
  if (!WorthShrinking(++group.sightings) || hang) {
    for (const size_t known : group.findings) {
      if (!hang && !HasRulesOf(test_case, run_.findings[known].seed.test_case)) continue;
      ++run_.findings[known].count;
      return absl::OkStatus();
    }
  }
  if (!judge_.judge().in_process()) {
    const absl::StatusOr<std::optional<size_t>> known = Recognize(test_case);
    if (!known.ok()) return known.status();
    if (const std::optional<size_t>& finding = *known) {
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
  const absl::StatusOr<Verdict> verdict = judge_.Rule(test_case);
  if (!verdict.ok()) return verdict.status();
  if (!verdict->violated()) return std::nullopt;
  const bool blames_step = judge_.judge().spec().blames_step;
  const ShrinkBudget budget = {.evaluations = IsBreakdown(verdict->witness) ? 20 : 300, .leaps = 0};
  const std::string signature = SignatureOf({test_case, verdict->witness}, blames_step);
  const Haste haste(judge_.judge(), verdict->witness);
  std::optional<size_t> recognized;
  const auto judge_until_known = [&](const Case& candidate) -> absl::StatusOr<Verdict> {
    if (recognized) return Verdict();
    absl::StatusOr<Verdict> result = judge_.Rule(candidate);
    if (result.ok() && result->violated()) {
      const Failure failure = {candidate, result->witness};
      if (SignatureOf(failure, blames_step) == signature) recognized = FindingOf(failure);
    }
    return result;
  };
  const absl::StatusOr<Failure> shrunk =
      ShrinkFailure({test_case, verdict->witness}, blames_step, judge_until_known, budget);
  if (!shrunk.ok()) return shrunk.status();
  return recognized ? recognized : FindingOf(*shrunk);
}

std::optional<size_t> Triage::FindingOf(const Failure& failure) const {
  const auto known = findings_.find(CauseOf(failure, judge_.judge().spec().blames_step));
  return known == findings_.end() ? std::nullopt : std::optional(known->second);
}

void Triage::Group::Add(size_t finding) {
  if (std::ranges::find(findings, finding) == findings.end()) findings.push_back(finding);
}

absl::Status Triage::Investigate(const Sighting& sighting, const Case& test_case, Group& group) {
  absl::StatusOr<Verdict> verdict = judge_.Confirm(test_case);
  if (!verdict.ok()) return verdict.status();
  if (!verdict->violated()) {
    // Another core's adapter may reuse its terminal loosely. For a linked core, that is a bug.
    constexpr size_t kMostProblems = 10;
    if (judge_.judge().in_process() && run_.problems.size() < kMostProblems) {
      run_.problems.push_back(Cat("case ", sighting.index, " failed (", sighting.signature,
                                  ") after earlier cases, but not in a fresh terminal"));
    }
    return absl::OkStatus();
  }
  const absl::StatusOr<Failure> shrunk = judge_.Shrink({test_case, verdict->witness});
  if (!shrunk.ok()) return shrunk.status();
  const absl::StatusOr<size_t> finding =
      File(*shrunk, sighting.index, static_cast<int>(test_case.steps.size()));
  if (!finding.ok()) return finding.status();
  group.Add(*finding);
  return absl::OkStatus();
}

absl::StatusOr<size_t> Triage::File(const Failure& shrunk, uint64_t index, int original_steps) {
  if (const std::optional<size_t> known = FindingOf(shrunk)) {
    ++run_.findings[*known].count;
    return *known;
  }
  absl::StatusOr<Trace> trace =
      judge_.TraceOf(shrunk.test_case, {Outcome::kViolated, shrunk.witness});
  if (!trace.ok()) return trace.status();
  Finding finding = {
      .seed = {.property = run_.property,
               .test_case = shrunk.test_case,
               .base_seed = run_.seed,
               .case_index = index,
               .finding = SignatureOf(shrunk, judge_.judge().spec().blames_step)},
      .witness = shrunk.witness,
      .original_steps = original_steps,
      .trace = *std::move(trace),
  };
  if (on_finding_) on_finding_(finding);
  run_.findings.push_back(std::move(finding));
  return findings_[CauseOf(shrunk, judge_.judge().spec().blames_step)] = run_.findings.size() - 1;
}

}  // namespace gridcheck
