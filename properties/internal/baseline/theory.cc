#include "properties/internal/baseline/theory.h"

#include <algorithm>
#include <tuple>
#include <utility>

#include "model/base/rng.h"
#include "properties/internal/process/wire.h"

namespace gridcheck {
namespace {

constexpr int kDoubtsOfAMiss = 3;

// Text meets far more situations than any other op.
int MostScenes(OpKind kind) { return kind == OpKind::kPrint ? 12'000 : 3000; }

// One step does many things, so a fault early in it moves both the text and the cursor.
bool IsCompound(OpKind kind) {
  return kind == OpKind::kPrint || kind == OpKind::kRep || kind == OpKind::kResize;
}

uint64_t HashOf(const Scene& scene, const Symptoms& symptoms) {
  uint64_t hash = 0;
  for (const Clue clue : scene.clues) hash += Scramble(clue + 1);
  for (const std::string& symptom : symptoms) {
    for (const char letter : symptom) hash = Scramble(hash + static_cast<uint8_t>(letter));
  }
  return hash;
}

void AddOnce(std::vector<Clue>& clues, Clue clue) {
  if (std::ranges::count(clues, clue) == 0) clues.push_back(clue);
}

Draft DraftOf(Clue cause, Symptoms symptoms, bool latent) {
  Precedent precedent = PrecedentOf(cause);
  return {{precedent.kind}, std::move(precedent.literals), std::move(symptoms), latent};
}

}  // namespace

bool Theory::HasEnoughAgreements(OpKind kind) const {
  return Of(kind).agreements >= MostScenes(kind);
}

bool Theory::HasEnoughFailures(OpKind kind) const {
  return std::ssize(Of(kind).examples) >= MostScenes(kind);
}

void Theory::NoteAgreement(const Scene& scene) {
  Evidence& evidence = Of(scene.kind);
  ++evidence.agreements;
  if (evidence.seen.insert(HashOf(scene, {})).second)
    evidence.agreed.Add(evidence.table.Add(scene));
}

void Theory::NoteFailure(const Scene& scene, const Symptoms& symptoms, const Case& example) {
  Evidence& evidence = Of(scene.kind);
  if (!evidence.seen.insert(HashOf(scene, symptoms)).second) return;
  const size_t row = evidence.table.Add(scene);
  for (const std::string& symptom : symptoms) {
    const bool as_text = IsCompound(scene.kind) && symptom == kCursorSymptom;
    evidence.failed[as_text ? kTextSymptom : symptom].Add(row);
  }
  evidence.examples[row] = Pack(example);
}

void Theory::NoteSurprise(const Scene& scene, const Symptoms& symptoms, const Case& example) {
  NoteFailure(scene, symptoms, example);
  const bool breakdown = IsBreakdown(*symptoms.begin());
  for (const Clue raw : RawBytesPrecedents()) {
    if (std::ranges::count(scene.clues, raw) == 0) continue;
    AddOnce(breakdown ? raw_breakdowns_ : raw_causes_, raw);
    return;
  }
}

void Theory::Doubt(OpKind kind, const Symptoms& symptoms, bool fresh) {
  for (const std::string& symptom : symptoms) {
    Of(kind).doubts[IsCompound(kind) && symptom == kCursorSymptom ? kTextSymptom : symptom] +=
        fresh ? kDoubtsOfAMiss : 1;
  }
}

SearchLimits Theory::LimitsFor(OpKind kind, const std::string& symptom) const {
  SearchLimits limits = {.rules = IsCompound(kind) ? 10 : 5};
  // A step that may crash is left out unseen, so a wide rule there costs judged ops.
  if (!settled_ || IsBreakdown(symptom)) return limits;
  const auto doubts = Of(kind).doubts.find(symptom);
  const int misses = doubts == Of(kind).doubts.end() ? 0 : doubts->second / kDoubtsOfAMiss;
  limits.rules = IsCompound(kind) ? 8 : 3;
  limits.support = 25;
  limits.literals = std::max(0, limits.literals - (IsCompound(kind) ? misses / 4 : misses));
  return limits;
}

// The failures with this symptom that no cause accounts for.
RowSet Theory::Unexplained(OpKind kind, const std::string& symptom) const {
  const Evidence& evidence = Of(kind);
  RowSet open = evidence.failed.at(symptom);
  const auto leave_out = [&](const std::vector<Clue>& causes) {
    for (const Clue cause : causes) open = open - evidence.table.Where(cause);
  };
  if (IsBreakdown(symptom)) {
    leave_out(raw_breakdowns_);
    return open;
  }
  leave_out(raw_causes_);
  for (const auto& [cause, its_symptom] : causes_) {
    if (its_symptom == symptom) leave_out({cause});
  }
  return GoesWithText(symptom) ? open & LeftByRules(kind, symptom) : open;
}

// An earlier step is blamed if that tells the failures apart better than the state before them.
bool Theory::FindCause(OpKind kind, const std::string& symptom) {
  constexpr int kLeastSupport = 20;
  const Evidence& evidence = Of(kind);
  RowSet open = Unexplained(kind, symptom);
  if (IsBreakdown(symptom) || open.Count() < kLeastSupport) return false;
  const std::vector<Rule> rules =
      FindRules(evidence.table, open, evidence.agreed, {.support = 1, .precedents = true});
  for (const Rule& rule : rules) {
    const RowSet covered = evidence.table.Where(rule, open);
    open = open - covered;
    const auto cause = std::ranges::find_if(rule, IsPrecedent, &Literal::clue);
    if (cause == rule.end() || covered.Count() < kLeastSupport) continue;
    // Without the precedent, the rule must be clearly worse.
    const int with = evidence.table.Where(rule, evidence.agreed).Count() + covered.Count();
    int without = covered.Count();
    for (const Rule& other : FindRules(evidence.table, covered, evidence.agreed, {.rules = 2})) {
      without += evidence.table.Where(other, evidence.agreed).Count();
    }
    if (without < 2 * with) continue;
    causes_.emplace_back(cause->clue, symptom);
    return true;
  }
  return false;
}

std::vector<Rule> Theory::RulesFor(OpKind kind, const std::string& symptom) const {
  const Evidence& evidence = Of(kind);
  const RowSet open = Unexplained(kind, symptom);
  // Each hang takes long to see, so the usual reason is assumed.
  const RowSet huge =
      symptom == kHangSymptom ? open & evidence.table.Where(HugeCountClue()) : RowSet();
  std::vector<Rule> rules =
      FindRules(evidence.table, open - huge, evidence.agreed, LimitsFor(kind, symptom));
  if (!huge.empty()) rules.push_back({{HugeCountClue()}});
  return rules;
}

void Theory::Revise(OpKind kind) {
  Evidence& evidence = Of(kind);
  evidence.rules.clear();
  // The text comes first, because its rules also allow what goes with it.
  if (evidence.failed.contains(kTextSymptom)) {
    evidence.rules[kTextSymptom] = RulesFor(kind, kTextSymptom);
  }
  for (const auto& [symptom, rows] : evidence.failed) {
    if (symptom != kTextSymptom) evidence.rules[symptom] = RulesFor(kind, symptom);
  }
}

void Theory::ReviseAll() {
  // Causes that were picked on less evidence may have been chance.
  if (!settled_) causes_.clear();
  for (const OpSpec& spec : AllOps()) {
    Of(spec.kind).rules.clear();
    for (const auto& [symptom, rows] : Of(spec.kind).failed) {
      while (FindCause(spec.kind, symptom)) {
      }
    }
  }
  for (const OpSpec& spec : AllOps()) Revise(spec.kind);
}

Symptoms Theory::AllowedBy(OpKind kind, const std::string& symptom) {
  if (symptom == kTextSymptom && IsCompound(kind)) return {kTextSymptom, kCursorSymptom};
  return {symptom};
}

RowSet Theory::LeftByRules(OpKind kind, const std::string& symptom) const {
  const Evidence& evidence = Of(kind);
  RowSet left = evidence.failed.at(symptom);
  for (const auto& [about, rules] : evidence.rules) {
    if (about != symptom && !(about == kTextSymptom && GoesWithText(symptom))) continue;
    for (const Rule& rule : rules) left = left - evidence.table.Where(rule, left);
  }
  return left;
}

void Theory::AddLatentDrafts(std::vector<Draft>& drafts) const {
  std::vector<std::pair<Clue, Draft>> latent;
  // Malformed input can do anything to a parser.
  for (const Clue raw : raw_causes_)
    latent.emplace_back(raw, DraftOf(raw, SymptomsIn(scope_), true));
  for (const auto& [cause, symptom] : causes_) {
    if (std::ranges::count(latent, cause, &std::pair<Clue, Draft>::first) > 0) continue;
    latent.emplace_back(cause, DraftOf(cause, {}, true));
  }
  for (const Clue raw : raw_breakdowns_) latent.emplace_back(raw, DraftOf(raw, {}, true));
  const size_t first_breakdown = latent.size() - raw_breakdowns_.size();
  for (const OpSpec& spec : AllOps()) {
    for (const auto& [symptom, rows] : Of(spec.kind).failed) {
      RowSet left = LeftByRules(spec.kind, symptom);
      const bool breakdown = IsBreakdown(symptom);
      const auto [first, end] = breakdown ? std::pair(first_breakdown, latent.size())
                                          : std::pair(size_t{0}, first_breakdown);
      for (size_t i = first; i < end; ++i) {
        auto& [cause, draft] = latent[i];
        const bool raw = breakdown || i < raw_causes_.size();
        const RowSet its = left & Of(spec.kind).table.Where(cause);
        if (its.empty() || (!raw && std::ranges::count(causes_, std::pair(cause, symptom)) == 0))
          continue;
        left = left - its;
        draft.failures[spec.kind] = draft.failures[spec.kind] | its;
        draft.symptoms.merge(AllowedBy(spec.kind, symptom));
      }
    }
  }
  for (auto& [cause, draft] : latent) {
    if (draft.symptoms.contains(kTextSymptom)) std::erase_if(draft.symptoms, GoesWithText);
    if (!draft.failures.empty()) drafts.push_back(std::move(draft));
  }
}

std::vector<Draft> Theory::Drafts() const {
  std::vector<Draft> drafts;
  for (const OpSpec& spec : AllOps()) {
    const Evidence& evidence = Of(spec.kind);
    // By whether it is about a breakdown, and by the rule.
    std::map<std::pair<bool, Rule>, Draft> its;
    for (const auto& [symptom, rules] : evidence.rules) {
      for (Rule rule : rules) {
        std::ranges::sort(rule);
        Draft& draft = its[{IsBreakdown(symptom), rule}];
        draft.rule = rule;
        draft.symptoms.merge(AllowedBy(spec.kind, symptom));
        RowSet& failures = draft.failures[spec.kind];
        failures = failures | evidence.table.Where(rule, evidence.failed.at(symptom));
      }
    }
    for (auto& [key, draft] : its) {
      const auto same = std::ranges::find_if(drafts, [&, &mine = draft](const Draft& other) {
        // With no condition in common, only ops of one sort are likely to have one fault.
        const unsigned traits = SpecOf(other.failures.begin()->first).traits;
        const bool related = !mine.rule.empty() || (traits == spec.traits && traits != 0);
        return related && other.rule == mine.rule && other.symptoms == mine.symptoms;
      });
      Draft& shared = same == drafts.end() ? drafts.emplace_back(draft) : *same;
      shared.ops.Set(spec.kind);
      shared.failures.merge(draft.failures);
    }
  }
  AddLatentDrafts(drafts);
  return drafts;
}

std::vector<Case> Theory::ExamplesOf(const Draft& draft, size_t most) const {
  // The place among the examples of its op, the length, and the example.
  std::vector<std::tuple<size_t, size_t, const std::string*>> ranked;
  for (const auto& [kind, rows] : draft.failures) {
    std::vector<const std::string*> packed;
    for (const size_t row : rows.Rows()) packed.push_back(&Of(kind).examples.at(row));
    std::ranges::stable_sort(packed, {}, &std::string::size);
    for (size_t i = 0; i < std::min(most, packed.size()); ++i) {
      ranked.emplace_back(i, packed[i]->size(), packed[i]);
    }
  }
  std::ranges::stable_sort(ranked, {}, [](const auto& entry) {
    return std::pair(std::get<0>(entry), std::get<1>(entry));
  });
  ranked.resize(std::min(most, ranked.size()));
  std::vector<Case> examples;
  examples.reserve(ranked.size());
  for (const auto& [place, length, packed] : ranked) {
    examples.push_back(WireReader(*packed).Read<Case>());
  }
  return examples;
}

}  // namespace gridcheck
