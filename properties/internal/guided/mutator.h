// Changes cases as ops, sizes, cuts and resizes, within what a property's own cases may hold.

#pragma once

#include <functional>
#include <string>
#include <vector>

#include "model/base/rng.h"
#include "properties/internal/checks/property.h"

namespace gridcheck {

class Mutator {
 public:
  using MutateBytes = std::function<void(std::string&)>;

  // `spec` and `abilities` outlive it. `mutate_bytes` is null if the property cannot judge just any
  // bytes on this subject.
  Mutator(const PropertySpec& spec, const Abilities& abilities, MutateBytes mutate_bytes);

  // `other` is a case of the same property to cross it with, or null.
  Case Mutated(Case test_case, const Case* other, Rng& rng) const;

  // Properties that take any ops can take each other's cases, once these have their marks.
  bool takes_any_ops() const { return !kinds_.empty(); }
  bool takes_any_bytes() const { return mutate_bytes_ != nullptr; }
  Case Adopted(Case test_case, Rng& rng) const;

 private:
  Case Unmarked(Case test_case) const;
  Case Fresh(Rng& rng) const;
  void ChangeOnce(Case& test_case, Rng& rng) const;
  std::vector<Op> NewOps(const Case& test_case, OpKind like, Rng& rng) const;
  void ChangeConfig(Config& config, Rng& rng) const;

  const PropertySpec& spec_;
  const Abilities& abilities_;
  MutateBytes mutate_bytes_;
  std::vector<OpKind> kinds_;  // That may be added to any case.
};

}  // namespace gridcheck
