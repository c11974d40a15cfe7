// Most cores hide a part of their state. A telltale is a few steps that make one such part show in
// the text or the cursor, so that it is judged though nothing else depends on it.

#pragma once

#include <string_view>
#include <vector>

#include "properties/internal/subject/subject.h"

namespace gridcheck {

struct Telltale {
  Difference thing;         // What it shows.
  OpSet readers;            // The ops that depend on the thing; empty if most do.
  std::vector<Op> setup;    // Takes other things out of play. If it fails, nothing is known.
  std::vector<Op> telling;  // Fails if the thing is wrong,
  Scope sign;               // in one of these.
  std::vector<Op> second;   // Tells by another op, in case the first is what is wrong.
};

// Those for what is not `shown`, in the ops that the subject takes.
std::vector<Telltale> TelltalesFor(const Abilities& abilities, Scope shown);

}  // namespace gridcheck
