// The control functions whose parameters name a rectangle.

#pragma once

#include <optional>

#include "gridcheck/core/state.h"
#include "impl/internal/control/sequence.h"

namespace gridcheck::core::internal {

class Emulator;

// From the top, left, bottom and right that start at parameter `first`. Nothing if it is empty.
std::optional<Margins> ReadRectangle(const Sequence& csi, int first, const Emulator& emulator);

// DECFRA, DECERA, DECSERA, DECCRA, DECCARA and DECRARA, told apart by their final bytes.
void EditRectangle(const Sequence& csi, Emulator& emulator);

}  // namespace gridcheck::core::internal
