// What must hold of an emulator between any two bytes.

#pragma once

#include <string>

#include "impl/internal/screen/emulator.h"

namespace gridcheck::core::internal {

// The first invariant that is broken, with its place; empty if all hold.
std::string FindBrokenInvariant(const Emulator& emulator);

}  // namespace gridcheck::core::internal
