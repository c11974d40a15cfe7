#include "properties/internal/checks/property.h"

#include "model/base/cat.h"
#include "model/base/text.h"
#include "properties/internal/process/long_work.h"
#include "properties/internal/process/progress.h"

namespace gridcheck {

std::span<const PropertySpec> AllProperties() {
  static const std::vector<PropertySpec> kProperties = {
      GridProperty(),       ChunksProperty(), ReflowProperty(),  SnapshotProperty(),
      RevealProperty(),     LogProperty(),    EnginesProperty(), EmbeddingProperty(),
      TranscriptProperty(), WidthsProperty(), DamageProperty(),  PlacesProperty(),
      FootprintProperty(),
  };
  return kProperties;
}

absl::StatusOr<const PropertySpec*> FindProperty(std::string_view name) {
  std::string names;
  for (const PropertySpec& spec : AllProperties()) {
    if (spec.name == name) return &spec;
    names += Cat(names.empty() ? "" : ", ", spec.name);
  }
  return BadInput("unknown property ", Quote(name), "; there are ", names);
}

Verdict VerdictOf(const Breakdown& breakdown) {
  return Verdict::Violated(breakdown.step, {{.flaw = breakdown.hang ? Flaw::kHang : Flaw::kCrash,
                                             .expected = "a state",
                                             .actual = breakdown.message}});
}

absl::StatusOr<Verdict> Play(Subject& subject, const Script& script,
                             absl::FunctionRef<std::optional<Witness>(int, Reading&)> judge_read) {
  // The step of the read to come is the latest that a crash from now on can belong to.
  auto next_read = script.actions().begin();
  const auto end = script.actions().end();
  const auto report_next_read = [&] {
    while (next_read != end && (*next_read).kind != Action::Kind::kRead) ++next_read;
    if (next_read == end) return;
    ReportStep((*next_read).step);
    ++next_read;
  };
  report_next_read();
  Verdict verdict;
  const RunResult result = subject.Run(script, [&](int step, Reading& reading) {
    if (std::optional<Witness> witness = judge_read(step, reading)) {
      verdict = {Outcome::kViolated, *std::move(witness)};
      return false;
    }
    LongWork::Note(step, script.last_step());
    report_next_read();
    return true;
  });
  if (!result.ok()) return result.status();
  const std::optional<Breakdown>& breakdown = *result;
  if (breakdown && !verdict.violated()) return VerdictOf(*breakdown);
  return verdict;
}

absl::Status Unfit(const Pairing& pairing, std::string_view property, std::string_view lack) {
  return absl::FailedPreconditionError(Cat(Printable(pairing.subject->info().name),
                                           " cannot take the property ", property, ": ", lack));
}

}  // namespace gridcheck
