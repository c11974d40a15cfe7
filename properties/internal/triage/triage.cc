#include "properties/internal/triage/triage.h"

#include <algorithm>
#include <bit>

#include "model/base/cat.h"
#include "properties/internal/triage/diagnosis.h"
#include "properties/internal/triage/earlier_cases.h"
#include "properties/internal/triage/oddities.h"
#include "properties/internal/triage/rule_book.h"
#include "properties/internal/triage/title.h"
#include "reports/internal/gate_rule.h"

namespace gridcheck {

namespace {

constexpr uint64_t kMostDoubted = 8;

}  // namespace

Triage::Triage(SafeJudge& judge, const CaseSource& source, RunRecord& run, OnFinding on_finding)
    : judge_(judge), source_(source), run_(run), on_finding_(std::move(on_finding)) {
  for (size_t i = 0; i < run.findings.size(); ++i) {
    if (run.findings[i].seed.property != judge.judge().spec().name) continue;
    if (!run.findings[i].seed.earlier.empty()) late_finding_ = i;
    if (late_finding_ != i)
      findings_.emplace(KeyOf(run.findings[i].seed.test_case, run.findings[i].witness), i);
  }
}

// A sighting counts towards the finding that others with its looks came to, if it has the ops which
// that one needs. It is shrunk if that leaves any doubt, and otherwise ever more seldom, so that a
// rare bug behind a common one still comes out.
absl::Status Triage::Take(const Sighting& sighting) {
  const Failure& failure = sighting.failure;
  const FailureKey key = KeyOf(failure.test_case, failure.witness);
  const OpSet ops = key.rules();
  const std::string looks = LooksOf(failure);
  std::vector<Lead>& leads = leads_[Cat(looks, ops.Has(OpKind::kUnknown) ? key.syntax() : "")];
  const std::optional<std::string> topic = TopicToPursue(sighting);
  Lead* lead = nullptr;
  bool doubtful = topic.has_value();
  for (Lead& one : leads) {
    if (!ops.HasAll(one.ops)) continue;
    doubtful |= lead != nullptr && lead->finding != one.finding;
    if (lead == nullptr || one.ops.HasAll(lead->ops)) lead = &one;
  }
  if (lead != nullptr) {
    const uint64_t seen = ++lead->sightings;
    // It may give the finding a more ordinary seed.
    doubtful |= lead->finding && lead->ops == OpSet() && failure.witness.step >= 0 &&
                RarityOf({{}, {failure.test_case.steps[failure.witness.step]}}) <
                    RarityOf(run_.findings[*lead->finding].seed.test_case);
    const bool sampled = std::has_single_bit(seen) && std::countr_zero(seen) % 2 == 0;
    // Each look at a hang takes long, and one is much like another.
    if (failure.witness.IsHang() || (!sampled && !(doubtful && (topic || seen < kMostDoubted)))) {
      Count(*lead, sighting);
      return absl::OkStatus();
    }
  }
  ASSIGN_OR_RETURN(Lead found, Investigate(sighting, topic));
  // Where the rule itself says that they are one bug, it does not matter which ops led there.
  const bool by_rule = found.finding && run_.findings[*found.finding].diagnosis.cause == looks;
  found.ops = by_rule ? OpSet() : found.ops & ops;
  const auto same = [&](const Lead& one) {
    return one.ops == found.ops && one.finding == found.finding && one.lacked == found.lacked;
  };
  if (std::ranges::none_of(leads, same)) leads.push_back(found);
  Count(found, sighting);
  return absl::OkStatus();
}

// All that tells one bug from another without asking the subject.
std::string Triage::LooksOf(const Failure& failure) const {
  const Witness& witness = failure.witness;
  std::string name = KeyOf(failure.test_case, witness).Name();
  if (witness.in_first_twin) name += " in the first twin";
  const Judge& judge = judge_.judge();
  if (!judge.spec().blames_step || judge.spec().oracle != Oracle::kModel || witness.step < 0 ||
      witness.IsHang())
    return name;
  const Op& op = failure.test_case.steps[witness.step];
  const Difference& worst = WorstDifference(witness);
  if (worst.flaw != Flaw::kWrongValue) return Cat(name, " ", worst.Shape(), " ", OdditiesOf(op));
  const QuotedRule rule = RuleOfStep(failure.test_case, witness.step, worst, judge.policy());
  const std::string bug = rule.BugOf(op);
  return bug.empty() ? Cat(name, " ", rule.id, " ", OdditiesOf(op)) : bug;
}

void Triage::Count(const Lead& lead, const Sighting& sighting) {
  const std::optional<size_t>& finding = lead.finding;
  if (lead.lacked) {
    return AddCount(run_.tolerated,
                    {"raw bytes spelt an op that the core ignores", 1, sighting.index});
  }
  if (!finding) return AddCount(run_.unrepeated, {sighting.name, 1, sighting.index});
  const auto [last, first] = last_cases_.try_emplace(*finding, sighting.index);
  if (first || std::exchange(last->second, sighting.index) != sighting.index)
    ++run_.findings[*finding].count;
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

FailureKey Triage::KeyOf(const Case& test_case, const Witness& witness) const {
  return {test_case, witness, judge_.judge().spec().blames_step};
}

// The finding that a nearly shrunk failure is sure to come to, and whose seed it would not replace.
// Stopping there costs far less than shrinking to the end.
std::optional<size_t> Triage::KnownAs(const Failure& failure) const {
  constexpr size_t kFewSteps = 5;
  if (failure.test_case.steps.size() > kFewSteps) return std::nullopt;
  const FailureKey key = KeyOf(failure.test_case, failure.witness);
  const std::vector<Finding>& all = run_.findings;
  const auto known = findings_.find(key);
  const size_t place = known != findings_.end()
                           ? known->second
                           : std::ranges::find(all, LooksOf(failure), [](const Finding& one) {
                               return one.diagnosis.cause;
                             }) - all.begin();
  if (place == all.size() || RarityOf(failure.test_case) < RarityOf(all[place].seed.test_case))
    return std::nullopt;
  return place;
}

absl::StatusOr<Triage::Lead> Triage::Investigate(const Sighting& sighting,
                                                 const std::optional<std::string>& topic) {
  const auto lead_to = [&](const Failure& shrunk) -> absl::StatusOr<Lead> {
    ASSIGN_OR_RETURN(const size_t place, Place(shrunk, sighting.index, sighting.original_steps));
    return Lead{KeyOf(shrunk.test_case, shrunk.witness).rules(), place};
  };
  const Case& test_case = sighting.failure.test_case;
  // SpareHugeCounts() has made sure of it.
  if (!judge_.judge().info().in_process && sighting.failure.witness.IsHang() &&
      test_case.steps.size() <= 2 && std::ranges::any_of(test_case.steps, IsAbsurd)) {
    return lead_to(sighting.failure);
  }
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
  if (!verdict.violated()) return InvestigateLate(sighting);
  if (topic) {
    ASSIGN_OR_RETURN(failure, Narrow(failure, *topic));
  }
  const absl::StatusOr<Failure> shrunk =
      judge_.Shrink(failure, [&](const Failure& small) { return spare && KnownAs(small); });
  if (absl::IsAborted(shrunk.status())) return InvestigateLate(sighting);
  RETURN_IF_ERROR(shrunk.status());
  // The model reads a basic op in raw bytes whether the core has it or not.
  const OpSet ignored = judge_.judge().subjects().options().ignored.value_or(OpSet());
  if (!shrunk->witness.IsBreakdown() &&
      (KindsSent(shrunk->test_case) & ignored.Without(KindsThat(kExtended))) != OpSet())
    return Lead{.ops = {OpKind::kBytes}, .lacked = true};
  if (const std::optional<size_t> known = spare ? KnownAs(*shrunk) : std::nullopt) {
    const FailureKey key = KeyOf(shrunk->test_case, shrunk->witness);
    if (!findings_.contains(key)) NoteSymptom(run_.findings[*known], key.Name());
    return Lead{key.rules(), known};
  }
  return lead_to(*shrunk);
}

// A search is costly, and a subject that has gone bad fails in every way. So once one search has
// succeeded, or a few have not, later failures that a fresh terminal does not repeat are only
// counted.
absl::StatusOr<Triage::Lead> Triage::InvestigateLate(const Sighting& sighting) {
  constexpr int kMostSearches = 3;
  if (!late_finding_ && late_searches_++ < kMostSearches) {
    ASSIGN_OR_RETURN(const std::optional<LateFailure> late,
                     ShrinkWithEarlier(judge_, sighting.failure.test_case, HistoryOf(sighting)));
    if (late) {
      ASSIGN_OR_RETURN(late_finding_, Place(late->failure, sighting.index, sighting.original_steps,
                                            late->earlier));
    }
  }
  return Lead{.finding = late_finding_};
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

absl::StatusOr<size_t> Triage::File(const Failure& shrunk, uint64_t index, int original_steps) {
  ASSIGN_OR_RETURN(const size_t place, Place(shrunk, index, original_steps));
  ++run_.findings[place].count;
  return place;
}

absl::StatusOr<size_t> Triage::Place(const Failure& shrunk, uint64_t index, int original_steps,
                                     const std::vector<Case>& earlier) {
  std::vector<Finding>& all = run_.findings;
  const FailureKey key = KeyOf(shrunk.test_case, shrunk.witness);
  const auto is_plainer_than = [&](size_t known) {
    return shrunk.witness.shift == Shift::kNone &&
           RarityOf(shrunk.test_case) < RarityOf(all[known].seed.test_case);
  };
  size_t place = earlier.empty() && findings_.contains(key) ? findings_[key] : all.size();
  if (place < all.size() && !is_plainer_than(place)) return place;
  Finding finding = {
      .seed = {.property = std::string(judge_.judge().spec().name),
               .test_case = shrunk.test_case,
               .base_seed = run_.seed,
               .case_index = index,
               .finding = (earlier.empty() ? "" : "after-earlier-cases-") + key.Name(),
               .earlier = earlier},
      .witness = shrunk.witness,
      .count = 0,
      .original_steps = original_steps,
  };
  ASSIGN_OR_RETURN(const auto cause,
                   earlier.empty() ? FindCause(judge_, shrunk) : std::optional<Cause>());
  ASSIGN_OR_RETURN(finding.trace,
                   judge_.TraceOf(shrunk.test_case, {Outcome::kViolated, shrunk.witness}, earlier));
  Diagnose(finding, judge_.judge(), cause);
  if (earlier.empty()) {
    const auto has_its_cause = [&](const Finding& known) {
      return !known.diagnosis.cause.empty() && known.diagnosis.cause == finding.diagnosis.cause &&
             AreOfOneKind(known.witness, shrunk.witness);
    };
    const size_t by_cause = std::ranges::find_if(all, has_its_cause) - all.begin();
    if (by_cause < all.size()) place = by_cause;
    findings_.try_emplace(key, place);
  }
  if (place == all.size()) {
    all.push_back(std::move(finding));
  } else if (is_plainer_than(place)) {
    finding.count = all[place].count;
    for (const std::string& name : all[place].diagnosis.symptoms) NoteSymptom(finding, name);
    NoteSymptom(finding, all[place].seed.finding);
    all[place] = std::move(finding);
  } else {
    NoteSymptom(all[place], key.Name());
    return place;
  }
  if (on_finding_) on_finding_(all[place]);
  return place;
}

}  // namespace gridcheck
