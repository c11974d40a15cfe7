#include "properties/internal/checks/lockstep.h"

#include "model/base/cat.h"
#include "model/base/text.h"
#include "model/ops/op_table.h"

namespace gridcheck {

Lockstep::Lockstep(const Pairing& pairing)
    : pairing_(pairing),
      scope_(pairing.against != nullptr
                 ? pairing.subject->info().scope & pairing.against->info().scope
                 : ModelledScope(pairing.subject->info())) {}

absl::StatusOr<Verdict> Lockstep::Judge(const Case& test_case, Evidence& evidence) {
  script_.Begin(test_case.config);
  if (evidence.trace != nullptr || test_case.steps.empty()) script_.Read(-1);
  int step = 0;
  for (const Op& op : test_case.steps) {
    script_.Add(op, step);
    if (step >= evidence.settled || evidence.trace != nullptr) script_.Read(step);
    ++step;
  }
  BeginTrace(evidence.trace, scope_,
             pairing_.against != nullptr ? pairing_.against->info().name : "model",
             pairing_.subject->info().name);
  absl::StatusOr<Verdict> verdict = pairing_.against != nullptr ? BesideSubject(test_case, evidence)
                                                                : BesideModel(test_case, evidence);
  if (verdict.ok()) evidence.ops_judged = StepsJudged(*verdict, test_case);
  return verdict;
}

absl::StatusOr<Verdict> Lockstep::BesideModel(const Case& test_case, Evidence& evidence) {
  reference_.Reset(test_case.config, pairing_.policy);
  int applied = 0;
  absl::Status model_health;
  absl::StatusOr<Verdict> verdict =
      Play(*pairing_.subject, script_, [&](int step, Reading& reading) -> std::optional<Witness> {
        const State& expected = reference_.state();
        const auto rows_moved = [&] {
          return std::tuple(reference_.rows_scrolled_off(), expected.size,
                            expected.modes.alternate_screen);
        };
        const auto before = rows_moved();
        const bool one_step = applied == step;
        while (applied <= step) reference_.Apply(test_case.steps[applied++]);
        // Rows get off the screen only by those moves, and were verified while they were on it.
        constexpr Scope kOnScreen = Scope::All().Without({Field::kHistory, Field::kHiddenScreen});
        const Scope to_verify = one_step && rows_moved() == before ? kOnScreen : Scope::All();
        // A subject that matches a sound state is sound, and Compare() verifies one that does not.
        if (const std::optional<Difference> broken = Verify(expected, to_verify)) {
          model_health = absl::InternalError(
              Cat("the model broke ", broken->Path(), " at step ", step + 1, ": ", broken->actual));
          return Witness{step, {*broken}};
        }
        std::optional<Witness> witness = Compare(step, expected, reading, scope_, evidence.trace);
        if (witness && KnowsMoreThanItSays(test_case, step, reading)) {
          if (evidence.trace != nullptr) evidence.trace->frames.pop_back();
          witness = Compare(step, expected, reading, scope_, evidence.trace);
        }
        if (!witness || !pairing_.counts) return witness;
        witness->differences = Diff(expected, reading.state(), scope_, SIZE_MAX);
        std::erase_if(witness->differences, std::not_fn(pairing_.counts));
        return witness->differences.empty() ? std::nullopt : witness;
      });
  if (!model_health.ok()) return model_health;
  evidence.situations = reference_.situations();
  return verdict;
}

// Raw bytes can spell a newer op that the subject did not ask for. It may ignore that op, and it
// may just as well obey it: then the model that knows every op takes over.
bool Lockstep::KnowsMoreThanItSays(const Case& test_case, int step, Reading& reading) {
  const OpSet withheld = KindsThat(kNewer).Without(KindsThat(kQuery)) & pairing_.policy.lacking;
  if (withheld == OpSet()) return false;
  Policy policy = pairing_.policy;
  policy.lacking = policy.lacking.Without(withheld);
  Reference knowing;
  knowing.Reset(test_case.config, policy);
  for (int i = 0; i <= step; ++i) knowing.Apply(test_case.steps[i]);
  if (!reading.Matches(knowing.state(), scope_)) return false;
  reference_ = std::move(knowing);
  return true;
}

absl::StatusOr<Verdict> Lockstep::BesideSubject(const Case& test_case, Evidence& evidence) {
  NoteSituations(test_case, pairing_.policy, reference_, evidence.situations);
  ASSIGN_OR_RETURN(Verdict recorded, twins_.Record(*pairing_.against, script_));
  if (recorded.violated()) {
    return Verdict::Declined(Cat(pairing_.against->info().name, " gave no state to compare with"));
  }
  return twins_.Match(*pairing_.subject, script_, scope_, evidence.trace);
}

void NoteSituations(const Case& test_case, const Policy& policy, Reference& reference,
                    Situations& situations) {
  reference.Reset(test_case.config, policy);
  std::string written;
  for (const Op& op : test_case.steps) {
    const bool inside_sequence = reference.InsideSequence();
    const bool inside_character = reference.InsideCharacter();
    if (op.kind == OpKind::kCut && inside_sequence) situations.Note(Situation::kCutInsideSequence);
    if (op.kind == OpKind::kCut && inside_character) {
      situations.Note(Situation::kCutInsideCharacter);
    }
    if (op.kind == OpKind::kSnapshot && (inside_sequence || inside_character)) {
      situations.Note(Situation::kSnapshotInsideSequence);
    }
    AppendBytes(op, written);
    reference.Apply(op);
  }
  if (!IsValidUtf8(written)) situations.Note(Situation::kInvalidUtf8);
  situations.Add(reference.situations());
}

}  // namespace gridcheck
