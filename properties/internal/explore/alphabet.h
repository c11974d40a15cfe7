// The ops that an exhaustive search tries in every state, and what it takes for the same state.

#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include "absl/status/statusor.h"
#include "properties/internal/subject/subject.h"

namespace gridcheck {

inline constexpr std::string_view kDefaultFeatures = "wide,combining,margins,origin,autowrap";

// The names of the groups of ops that can be added to narrow text, moves, scrolls and edits.
std::vector<std::string_view> FeatureNames();

class Alphabet {
 public:
  // `features` is a list with commas, or "all". Ops that the subject does not take are left out.
  // With `exact`, soft wraps and the history's cells tell states apart too.
  static absl::StatusOr<Alphabet> Make(Size size, std::string_view features, bool exact,
                                       const Abilities& abilities);

  // At most 65,535.
  const std::vector<Op>& ops() const { return ops_; }
  // False only for DECSLRM where it would save the cursor, in a search without saved cursors.
  bool Applies(const Op& op, const State& state) const;

  // Covers all of the model's state that decides what these ops do.
  uint64_t Fingerprint(const State& state) const;

 private:
  bool Has(OpKind kind) const { return kinds_.Has(kind); }

  std::vector<Op> ops_;
  OpSet kinds_;
  Scope telling_;
};

}  // namespace gridcheck
