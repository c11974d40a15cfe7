// gridcheck export: a seed as a regression test that needs no gridcheck.

#include <algorithm>
#include <iostream>
#include <memory>

#include "model/base/cat.h"
#include "model/base/text.h"
#include "reports/internal/output_folder.h"
#include "seeds/internal/files.h"
#include "shrinkers/internal/move_to_size.h"
#include "tools/internal/commands/commands.h"
#include "tools/internal/commands/judging.h"
#include "tools/internal/commands/own_inputs.h"
#include "tools/internal/export/formats.h"

namespace gridcheck {
namespace {

struct ExportFlags {
  std::string path;
  SubjectFlags subjects;
  std::string format;
  std::string size;
  std::string out;
};

// Leaves the seed and its verdict as they are if no case of that size fails alike.
absl::Status MoveSeed(const std::string& size_text, SafeJudge& judge, Seed& seed,
                      Verdict& verdict) {
  const Word word = {size_text};
  const absl::StatusOr<Size> size = ParseSize({&word, 1});
  if (!size.ok()) return BadInput("--size: ", size.status().message());
  if (!verdict.violated()) return BadInput("--size needs a --subject on which the seed fails");
  const Failure original = EndingAt(seed.test_case, verdict.witness);
  const bool blames_step = judge.judge().spec().blames_step;
  Failure moved = original;
  absl::Status health;
  const auto fails_alike = [&](const Case& candidate) {
    const absl::StatusOr<Verdict> result = health.ok() ? judge.Rule(candidate) : health;
    health = result.status();
    Failure tried = original;
    if (!result.ok() || !AdoptIfAlike(tried, candidate, *result, blames_step)) return false;
    moved = std::move(tried);
    return true;
  };
  judge.judge().AdmitSize(*size);
  if (!MoveToSize(original.test_case, *size, fails_alike) && health.ok()) {
    std::cerr << "gridcheck: no case of that size was found to fail, so the size is the seed's\n";
  }
  seed.test_case = moved.test_case;
  verdict.witness = moved.witness;
  return health;
}

absl::StatusOr<std::string> ExportedText(const ExportFlags& flags, Seed seed) {
  ASSIGN_OR_RETURN(const auto judge,
                   SafeJudge::Open(flags.subjects.For(seed.property, /*waivers=*/false)));
  ASSIGN_OR_RETURN(Verdict verdict, judge->Rule(seed.test_case));
  if (verdict.outcome == Outcome::kDeclined) return BadInput("declined: ", verdict.reason);
  if (!flags.size.empty()) RETURN_IF_ERROR(MoveSeed(flags.size, *judge, seed, verdict));
  if (!verdict.violated() && !seed.subject.empty() && seed.subject != flags.subjects.subject) {
    std::cerr << "gridcheck: with --subject " << Printable(seed.subject)
              << ", the test would check exactly what that got wrong\n";
  }
  ASSIGN_OR_RETURN(const ExportedTest test, ExportTest(seed, verdict, *judge));
  return std::ranges::find(AllExportFormats(), flags.format, &ExportFormat::name)->write(test);
}

absl::StatusOr<int> ExportFromFlags(ExportFlags flags) {
  RETURN_IF_ERROR(CheckInputsAreSpared({flags.path, flags.subjects.subject}, {flags.out, "-"}));
  ASSIGN_OR_RETURN(Seed seed, ReadSeed(flags.path));
  RETURN_IF_ERROR(CheckWritable(flags.out));
  if (flags.subjects.subject.empty()) {
    // A seed may come from anyone, so a path in it is never run unasked.
    const bool at_hand =
        std::ranges::count(PeerNames(), seed.subject) > 0 && DescribeSubject(seed.subject).ok();
    flags.subjects.subject = at_hand ? seed.subject : "core";
  }
  const absl::StatusOr<std::string> text = ExportedText(flags, std::move(seed));
  if (!text.ok()) return BadInput(Printable(flags.path), ": ", text.status().message());
  if (flags.out.empty()) {
    std::cout << *text;
  } else {
    RETURN_IF_ERROR(WriteNewFile(flags.out, *text));
  }
  return kExitClean;
}

}  // namespace

Command ExportCommand() {
  const auto flags = std::make_shared<ExportFlags>();
  flags->subjects.subject.clear();
  std::vector<std::string> formats;
  for (const ExportFormat& format : AllExportFormats()) formats.emplace_back(format.name);
  return {
      .name = "export",
      .summary = "Write a seed as a regression test that needs no gridcheck",
      .example = "gridcheck export bug.seed --subject xtermjs --as jest --size 80x24",
      .flags =
          {
              {"SEED", &flags->path, "A seed file", /*required=*/true},
              {"--as", &flags->format, "The kind of test", /*required=*/true, formats},
              flags->subjects.SubjectFlag(),
              {"--size", &flags->size, "Move the case to this size, if it fails there too"},
              {"--out", &flags->out, "A new file to write, and not standard output"},
          },
      .run = [flags] { return ExportFromFlags(*flags); },
  };
}

}  // namespace gridcheck
