// What must hold of an emulator between any two bytes.

#ifndef GRIDCHECK_IMPL_INTERNAL_SCREEN_INVARIANTS_H_
#define GRIDCHECK_IMPL_INTERNAL_SCREEN_INVARIANTS_H_

#include <string>

#include "impl/internal/screen/emulator.h"

namespace gridcheck::core::internal {

// The first invariant that is broken, with its place; empty if all hold.
std::string FindBrokenInvariant(const Emulator& emulator);

}  // namespace gridcheck::core::internal

#endif  // GRIDCHECK_IMPL_INTERNAL_SCREEN_INVARIANTS_H_
