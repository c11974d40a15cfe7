// gridcheck shrink: makes a failing seed minimal, in a new file.

#include <filesystem>
#include <iostream>
#include <memory>

#include "model/base/cat.h"
#include "model/base/text.h"
#include "properties/internal/triage/earlier_cases.h"
#include "properties/internal/triage/safe_judge.h"
#include "reports/internal/phrases.h"
#include "reports/internal/reports.h"
#include "tools/internal/commands/commands.h"
#include "tools/internal/commands/judging.h"

namespace gridcheck {
namespace {

struct ShrinkFlags {
  std::string path;
  SubjectFlags subjects;
  std::string out = "build/shrunk";
  bool save = false;
};

absl::StatusOr<int> KeepShrunk(const ShrinkFlags& flags, Seed seed, const Failure& shrunk) {
  const size_t original_steps = seed.test_case.steps.size();
  seed.test_case = shrunk.test_case;

  // They were written for steps that are gone.
  seed.expectations.clear();
  Finding finding = {std::move(seed), shrunk.witness};
  const absl::Status saved =
      flags.subjects.SaveFinding(finding, flags.save ? RegressionsFolder() : flags.out,
                                 std::filesystem::path(flags.path).stem());
  std::cout << FormatSeed(finding.seed);
  if (!saved.ok()) return saved;
  // As comments, so that the whole output is a seed file.
  std::cout << "# Shrunk from " << CountOf(original_steps, "step") << " to "
            << shrunk.test_case.steps.size() << ". To replay it:\n# "
            << Printable(finding.replay_command) << '\n';
  return kExitViolated;
}

absl::StatusOr<int> ShrinkFromFlags(const ShrinkFlags& flags) {
  ASSIGN_OR_RETURN(const Seed seed, ReadSeed(flags.path));
  ASSIGN_OR_RETURN(const auto judge,
                   SafeJudge::Open(flags.subjects.For(seed.property, /*waivers=*/false)));
  if (!seed.earlier.empty()) {
    ASSIGN_OR_RETURN(const std::optional<LateFailure> late,
                     ShrinkWithEarlier(*judge, seed.test_case, seed.earlier));
    Seed shrunk = seed;
    if (late) shrunk.earlier = late->earlier;
    if (late) return KeepShrunk(flags, shrunk, late->failure);
  }
  ASSIGN_OR_RETURN(const Verdict verdict, judge->Rule(seed.test_case));
  const std::string name = Printable(flags.path);
  if (verdict.outcome == Outcome::kDeclined) {
    return BadInput(name, ": declined: ", verdict.reason);
  }
  if (verdict.violated()) {
    ASSIGN_OR_RETURN(const Failure shrunk, judge->Shrink({seed.test_case, verdict.witness}));
    return KeepShrunk(flags, seed, shrunk);
  }

  ASSIGN_OR_RETURN(const Verdict expected, judge->Replay(seed));
  if (expected.violated()) {
    return BadInput(name, ": only an `expect` line fails, and it would not hold of fewer steps: ",
                    InWords(expected.witness, seed.test_case));
  }
  std::cout << name << ": holds on " << Printable(flags.subjects.subject)
            << ", so there is nothing to shrink\n";
  return kExitClean;
}

}  // namespace

Command ShrinkCommand() {
  const auto flags = std::make_shared<ShrinkFlags>();
  return {
      .name = "shrink",
      .summary = "Make a failing seed minimal; prints it and leaves the original alone",
      .example = "gridcheck shrink long.seed --subject libvterm",
      .flags =
          {
              {"SEED", &flags->path, "A seed file", /*required=*/true},
              flags->subjects.SubjectFlag(),
              flags->subjects.AgainstFlag(),
              flags->subjects.BaseFlag(),
              flags->subjects.AllowChangesFlag(),
              {"--out", &flags->out, "The folder for the new seed"},
              {"--save", &flags->save, "Put it in seeds/regressions/ instead"},
          },
      .run = [flags] { return ShrinkFromFlags(*flags); },
  };
}

}  // namespace gridcheck
