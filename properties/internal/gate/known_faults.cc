#include "properties/internal/gate/known_faults.h"

namespace gridcheck {
namespace {

std::string_view Culprit(const PropertySpec& spec, const Case& test_case, int step) {
  return spec.blames_step && step >= 0 ? NameOf(test_case.steps[step].kind) : spec.name;
}

}  // namespace

KnownFaults::KnownFaults(const Record* record) {
  if (record == nullptr) return;
  for (const Tape& tape : record->tapes) {
    const absl::StatusOr<const PropertySpec*> spec = FindProperty(tape.property);
    if (!spec.ok()) continue;
    for (const auto& [step, departure] : tape.departures) {
      for (const auto& [shape, value] : departure.values) {
        ++steps_[{Culprit(**spec, tape.test_case, step), shape}];
      }
    }
  }
}

bool KnownFaults::Has(const PropertySpec& spec, const Failure& failure) const {
  const auto found = steps_.find({Culprit(spec, failure.test_case, failure.witness.step),
                                  failure.witness.differences[0].Shape()});
  return found != steps_.end() && found->second > 0;
}

void KnownFaults::Forget(const PropertySpec& spec, const Failure& mended) {
  --steps_[{Culprit(spec, mended.test_case, mended.witness.step),
            mended.witness.differences[0].Shape()}];
}

}  // namespace gridcheck
