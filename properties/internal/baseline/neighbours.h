// Cases near a failing one. They show which facts matter, and meet a fault's rarer forms far sooner
// than fresh cases do.

#pragma once

#include <cstdint>
#include <vector>

#include "model/base/rng.h"
#include "properties/internal/subject/subject.h"

namespace gridcheck {

class Neighbourhood {
 public:
  Neighbourhood(uint64_t seed, Size min_size, bool any_size = true)
      : rng_(seed), min_size_(min_size), any_size_(any_size) {}

  // A case on which the subject agrees with the model throughout, to borrow from.
  void AddMaterial(const Case& agreed);
  // A fresh case, whose ops may be borrowed one by one.
  void AddOps(const Case& fresh);

  struct Neighbour {
    Case test_case;
    int settled = 0;  // So many first steps are known to agree.
  };
  // `failing` ends with the step at fault.
  Neighbour Near(const Case& failing);

  Rng& rng() { return rng_; }

 private:
  const Op& AnyOp();
  const Op& OpLike(const Op& op);
  void Edit(Case& test_case);

  Rng rng_;
  Size min_size_;
  bool any_size_;  // Otherwise only sizes that were met.
  std::vector<Case> material_;
  std::vector<Op> ops_;
  std::vector<std::vector<Op>> ops_by_kind_ = std::vector<std::vector<Op>>(kOpKindCount);
};

}  // namespace gridcheck
