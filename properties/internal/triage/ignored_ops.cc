#include "properties/internal/triage/ignored_ops.h"

#include <algorithm>
#include <map>
#include <optional>
#include <utility>
#include <vector>

#include "model/base/status.h"
#include "model/reference/reference.h"

namespace gridcheck {
namespace {

constexpr int kTrialsOfAnOp = 8;
constexpr int kLeastTrialsOfAnOp = 2;
constexpr int kMostCasesWithoutEffect = 100;
constexpr uint64_t kCasesToLookThrough = 1500;

enum class Effect : uint8_t { kNone, kSome, kUnknown };

// A huge count may hang the subject, and raw bytes may swallow the op.
bool IsRisky(const Op& op) {
  return op.kind == OpKind::kBytes || op.kind == OpKind::kUnknown || IsAbsurd(op);
}

// The case up to where the model first shows the effect of `kind`.
std::optional<Case> UpToEffect(const Case& test_case, OpKind kind, const Policy& policy,
                               Scope scope) {
  Reference with;
  Reference without;
  with.Reset(test_case.config, policy);
  without.Reset(test_case.config, policy);
  Case start = {test_case.config};
  bool met = false;
  for (const Op& op : test_case.steps) {
    start.steps.push_back(op);
    with.Apply(op);
    if (op.kind != kind) without.Apply(op);
    met |= op.kind == kind;
    if (met && !Same(with.state(), without.state(), scope)) return start;
  }
  return std::nullopt;
}

struct OpSearch {
  OpSet among;
  Scope scope;
  std::map<OpKind, std::pair<Case, State>> deciding;  // Each op's last trial, and how it ended.
  OpSet ignored;
};

struct Witnessed {
  TestedSubjects& subjects;
  Subject& subject;
  OpSearch* search;

  absl::StatusOr<bool> Repeats(const OpSearch& earlier) const {
    for (const auto& [kind, trial] : earlier.deciding) {
      ASSIGN_OR_RETURN(const std::optional<State> now, subjects.EndStateOf(trial.first, subject));
      if (!now || !Same(*now, trial.second, earlier.scope)) return false;
    }
    return true;
  }

  absl::StatusOr<Effect> EffectOn(const Case& test_case, OpKind kind) const {
    ASSIGN_OR_RETURN(const std::optional<State> with, subjects.EndStateOf(test_case, subject));
    if (!with) return Effect::kUnknown;
    search->deciding[kind] = {test_case, *with};
    // What a core does about any sequence, such as to end a pending wrap, is no effect of this one.
    for (const char* stand_in : {"", "\x1b[9z"}) {
      Case other = test_case;
      for (Op& op : other.steps) {
        if (op.kind == kind) op = Op::WithText(OpKind::kUnknown, stand_in);
      }
      ASSIGN_OR_RETURN(const std::optional<State> without, subjects.EndStateOf(other, subject));
      if (!without) return Effect::kUnknown;
      if (Same(*with, *without, subject.info().scope)) return Effect::kNone;
    }
    return Effect::kSome;
  }

  // A subject may lack an op's first effect and have its others: DECSTBM homes, and bounds
  // scrolling.
  absl::StatusOr<Effect> AnyEffectOn(const Case& start, const Case& whole, OpKind kind) const {
    ASSIGN_OR_RETURN(const Effect first, EffectOn(start, kind));
    if (first != Effect::kNone || whole == start) return first;
    ASSIGN_OR_RETURN(const Effect later, EffectOn(whole, kind));
    return later == Effect::kSome ? later : first;
  }
};

absl::Status RunSearch(TestedSubjects& subjects, Subject& subject, const Abilities& abilities,
                       OpSearch& search) {
  OpSet undecided = search.among;
  const Scope scope = search.scope;
  const Recipe recipe = {.rotas = {{"pairs", 2, 0}}, .sources = {{"mixed"}}};
  Policy policy = subjects.policy();
  policy.lacking = {};
  std::vector<int> idle(kOpKindCount);  // The trials in which each op had no effect; -1 if it had.
  std::vector<int> unseen(kOpKindCount);  // The cases in which the model showed none of it.
  Case test_case;
  for (uint64_t index = 0; index < kCasesToLookThrough && undecided != OpSet(); ++index) {
    if (subjects.out_of_time()) break;
    Rng rng = RngFor(/*seed=*/0, index);
    GenerateCase(recipe, abilities, index, rng, test_case);
    std::erase_if(test_case.steps, IsRisky);
    const OpSet kinds = KindsOf(test_case.steps) & undecided;
    for (const OpSpec& spec : AllOps()) {
      if (!kinds.Has(spec.kind)) continue;
      const auto place = static_cast<size_t>(spec.kind);
      if (const std::optional<Case> trial = UpToEffect(test_case, spec.kind, policy, scope)) {
        ASSIGN_OR_RETURN(const Effect effect, Witnessed{subjects, subject, &search}.AnyEffectOn(
                                                  *trial, test_case, spec.kind));
        if (effect != Effect::kUnknown)
          idle[place] = effect == Effect::kSome ? -1 : idle[place] + 1;
      } else {
        ++unseen[place];
      }
      const bool hopeless = idle[place] == 0 && unseen[place] == kMostCasesWithoutEffect;
      if (idle[place] < 0 || idle[place] == kTrialsOfAnOp || hopeless)
        undecided.Set(spec.kind, false);
    }
  }
  search.ignored = OpSet::Where(
      [&](OpKind kind) { return idle[static_cast<size_t>(kind)] >= kLeastTrialsOfAnOp; });
  return absl::OkStatus();
}

}  // namespace

absl::StatusOr<OpSet> FindIgnoredOps(TestedSubjects& subjects, Subject& subject, OpSet among) {
  Abilities abilities = subjects.abilities();
  abilities.ops = abilities.ops & subject.info().abilities.ops;
  const Scope scope = subjects.scope();
  OpSet undecided = (abilities.ops & among)
                        .Without(KindsThat(kNotAControl))
                        .Without({OpKind::kPrint, OpKind::kUnknown});
  // Where no text shows, an edit has only side effects, and these prove nothing.
  if (!scope.Has(Field::kText)) undecided = undecided.Without(KindsThat(kEdits));
  // A rapidcheck property opens its core anew for each case, and the search takes hundreds.
  static std::vector<OpSearch> earlier;
  OpSearch search = {undecided, scope};
  for (const OpSearch& one : earlier) {
    if (one.among != undecided || one.scope != scope || !subject.info().in_process) continue;
    ASSIGN_OR_RETURN(const bool same, Witnessed{subjects, subject, &search}.Repeats(one));
    if (same) return one.ignored;
  }
  RETURN_IF_ERROR(RunSearch(subjects, subject, abilities, search));
  if (subject.info().in_process && !subjects.out_of_time()) earlier.push_back(search);
  return search.ignored;
}

}  // namespace gridcheck
