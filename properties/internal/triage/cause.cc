#include "properties/internal/triage/cause.h"

#include <algorithm>
#include <vector>

#include "model/base/cat.h"
#include "properties/internal/probes/tiny_case.h"
#include "properties/internal/triage/ignored_ops.h"

namespace gridcheck {
namespace {

// A shrunk case that is longer still has a cause of another sort, such as a table that fills.
constexpr size_t kMostStepsTraced = 16;

// An op with text, such as SGR, is many functions under one name.
bool IsOneFunction(const Op& op) {
  return !SpecOf(op.kind).has_text && !SpecOf(op.kind).Is(kNotAControl);
}

}  // namespace

std::string Cause::Name(const Case& test_case) const {
  if (kind == Kind::kPolicy) return std::string(policy->name);
  const std::string_view op = NameOf(test_case.steps[step].kind);
  if (kind == Kind::kIgnored) return Cat(op, "-ignored");
  if (kind == Kind::kUndo) return Cat(op, "-undo-", NameOf(test_case.steps[undone_step].kind));
  return Cat(op, kind == Kind::kDefault ? "-default-" : "-clamp-", arg + 1);
}

absl::StatusOr<std::optional<Cause>> CauseFinder::Find(const Failure& failure) {
  const Judge& judge = judge_.judge();
  const Case& test_case = failure.test_case;
  if (!judge.spec().blames_step || failure.witness.IsHang() || test_case.steps.empty() ||
      test_case.steps.size() > kMostStepsTraced) {
    return std::nullopt;
  }
  const auto short_wait = ShortWaitForHangs(judge_.judge(), failure.witness);
  std::optional<State> actual;
  std::optional<Cause> cause;
  if (!failure.witness.IsBreakdown()) {
    ASSIGN_OR_RETURN(actual, judge_.EndStateOf(test_case));
  }
  if (actual) {
    ASSIGN_OR_RETURN(cause, FindPolicy(test_case, *actual));
  }
  // The other experiments would find what was wrong before, too.
  if (failure.witness.shift != Shift::kNone) return cause;
  if (!cause) {
    ASSIGN_OR_RETURN(cause, FindArgument(test_case));
  }
  if (!cause) {
    ASSIGN_OR_RETURN(cause, FindUndo(test_case));
  }
  if (cause || !actual) return cause;
  return FindIgnored(test_case, *actual);
}

absl::StatusOr<bool> CauseFinder::Holds(const Case& test_case) {
  ASSIGN_OR_RETURN(const Verdict verdict, judge_.Once(test_case));
  return verdict.outcome == Outcome::kHeld;
}

State CauseFinder::StateAfter(Case test_case, int steps) const {
  test_case.steps.resize(steps);
  return EndState(test_case, judge_.judge().policy());
}

// Whether the case holds with every plain value that means the same to the model, and there is one.
absl::StatusOr<bool> CauseFinder::CuredByArgument(const Case& test_case, int step, int arg) {
  const Op& op = test_case.steps[step];
  const State meant = StateAfter(test_case, step + 1);
  const int extent = ExtentOf(SpecOf(op.kind).args[arg], meant.size);
  if (extent == 0 || (op.args[arg] > 0 && op.args[arg] <= extent)) return false;
  bool cured = false;
  for (const Arg plain :
       op.args[arg] > 0 ? std::vector<Arg>{extent} : std::vector<Arg>{1, extent}) {
    Case respelled = test_case;
    respelled.steps[step].args.Set(arg, plain);
    if (!Same(meant, StateAfter(respelled, step + 1), Scope::All())) continue;
    ASSIGN_OR_RETURN(cured, Holds(respelled));
    if (!cured) break;
  }
  return cured;
}

absl::StatusOr<std::optional<Cause>> CauseFinder::FindArgument(const Case& test_case) {
  for (int step = 0; step < std::ssize(test_case.steps); ++step) {
    const Op& op = test_case.steps[step];
    for (int arg = 0; arg < std::ssize(SpecOf(op.kind).args); ++arg) {
      ASSIGN_OR_RETURN(const bool cured, CuredByArgument(test_case, step, arg));
      if (cured)
        return Cause{op.args[arg] > 0 ? Cause::Kind::kClamp : Cause::Kind::kDefault, step, arg};
    }
  }
  return std::nullopt;
}

absl::StatusOr<std::optional<Cause>> CauseFinder::FindUndo(const Case& test_case) {
  for (int step = 0; step + 1 < std::ssize(test_case.steps); ++step) {
    if (!IsOneFunction(test_case.steps[step])) continue;
    const State after = StateAfter(test_case, step + 1);
    for (int first = step; first >= 0; --first) {
      if (!Same(after, StateAfter(test_case, first), Scope::All())) continue;
      Case without = test_case;
      without.steps.erase(without.steps.begin() + first, without.steps.begin() + step + 1);
      ASSIGN_OR_RETURN(const bool cured, Holds(without));
      if (cured) return Cause{.kind = Cause::Kind::kUndo, .step = step, .undone_step = first};
    }
  }
  return std::nullopt;
}

// The subject has to follow the policy in that policy's own probe too, where it can be asked.
absl::StatusOr<std::optional<Cause>> CauseFinder::FindPolicy(const Case& test_case,
                                                             const State& actual) {
  const Judge& judge = judge_.judge();
  if (Same(EndState(test_case, judge.policy()), actual, judge.scope())) return std::nullopt;
  for (const PolicySpec& spec : AllPolicies()) {
    Policy other = judge.policy();
    other.*spec.member = !(other.*spec.member);
    if (!Same(EndState(test_case, other), actual, judge.scope())) continue;
    ASSIGN_OR_RETURN(const Case probe, TinyCase(spec.probe));
    if (Takes(judge.abilities(), probe)) {
      ASSIGN_OR_RETURN(const std::optional<State> probed, judge_.EndStateOf(probe));
      if (!probed || !Same(EndState(probe, other), *probed, judge.scope())) continue;
    }
    const int last = static_cast<int>(test_case.steps.size()) - 1;
    return Cause{.kind = Cause::Kind::kPolicy, .step = last, .policy = &spec};
  }
  return std::nullopt;
}

absl::StatusOr<std::optional<Cause>> CauseFinder::FindIgnored(const Case& test_case,
                                                              const State& actual) {
  const Judge& judge = judge_.judge();
  for (int step = 0; step < std::ssize(test_case.steps); ++step) {
    const OpKind kind = test_case.steps[step].kind;
    Case without = test_case;
    std::erase_if(without.steps, [&](const Op& op) { return op.kind == kind; });
    if (!Same(EndState(without, judge.policy()), actual, judge.scope())) continue;
    if (!ignored_.contains(kind)) {
      ASSIGN_OR_RETURN(
          const OpSet ignored,
          FindIgnoredOps(judge.subjects(), *judge.subjects().tested().subject, {kind}));
      ignored_[kind] = ignored.Has(kind);
    }
    if (ignored_[kind]) return Cause{Cause::Kind::kIgnored, step};
  }
  return std::nullopt;
}

}  // namespace gridcheck
