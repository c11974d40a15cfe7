#include "properties/internal/checks/lockstep.h"

#include "model/internal/cat.h"
#include "model/internal/op_table.h"
#include "model/internal/text.h"

namespace gridcheck {

Lockstep::Lockstep(const Rig& rig)
    : rig_(rig),
      scope_(rig.subject->info().scope &
             (rig.against != nullptr ? rig.against->info().scope : Scope::Modelled())) {}

absl::StatusOr<Verdict> Lockstep::Judge(const Case& test_case, Evidence& evidence) {
  script_.Begin(test_case.config);
  if (evidence.trace != nullptr || test_case.steps.empty()) script_.Read(-1);
  int step = 0;
  for (const Op& op : test_case.steps) {
    script_.Add(op, step);
    if (step >= evidence.settled || evidence.trace != nullptr) script_.Read(step);
    ++step;
  }
  BeginTrace(evidence.trace, scope_, rig_.against != nullptr ? rig_.against->info().name : "model",
             rig_.subject->info().name);
  absl::StatusOr<Verdict> verdict = rig_.against != nullptr ? BesideSubject(test_case, evidence)
                                                            : BesideModel(test_case, evidence);
  if (verdict.ok()) evidence.ops_judged = StepsJudged(*verdict, test_case);
  return verdict;
}

absl::StatusOr<Verdict> Lockstep::BesideModel(const Case& test_case, Evidence& evidence) {
  reference_.Reset(test_case.config, rig_.policy);
  int applied = 0;
  absl::Status model_health;
  absl::StatusOr<Verdict> verdict =
      Play(*rig_.subject, script_, [&](int step, Reading& reading) -> std::optional<Witness> {
        while (applied <= step) reference_.Apply(test_case.steps[applied++]);
        // A subject that matches a sound state is sound, and Compare() verifies one that does not.
        if (evidence.trace == nullptr && reading.MatchesSound(reference_.state(), scope_)) {
          return std::nullopt;
        }
        if (const std::optional<Difference> broken =
                Verify(reference_.state(), Scope::Modelled())) {
          model_health = absl::InternalError(
              Cat("the model broke ", broken->path, " at step ", step + 1, ": ", broken->actual));
          return Witness{step, {*broken}};
        }
        return Compare(step, reference_.state(), reading, scope_, evidence.trace);
      });
  if (!model_health.ok()) return model_health;
  evidence.situations = reference_.situations();
  return verdict;
}

absl::StatusOr<Verdict> Lockstep::BesideSubject(const Case& test_case, Evidence& evidence) {
  NoteSituations(test_case, rig_.policy, reference_, evidence.situations);
  absl::StatusOr<Verdict> recorded = twins_.Record(*rig_.against, script_);
  if (!recorded.ok()) return recorded;
  if (recorded->violated()) {
    return Verdict::Declined(Cat(rig_.against->info().name, " gave no state to compare with"));
  }
  return twins_.Match(*rig_.subject, script_, scope_, evidence.trace);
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
