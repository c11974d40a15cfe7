// What each control function means: from parsed sequences to the emulator's operations.

#pragma once

#include <string_view>

#include "impl/internal/control/sequence.h"
#include "impl/internal/screen/emulator.h"

namespace gridcheck::core::internal {

// dispatch.cc. Each of these closes the open cluster.
void DispatchControl(char control, Emulator& emulator);
void DispatchEscape(const Sequence& sequence, Emulator& emulator);
void DispatchCsi(const Sequence& sequence, Emulator& emulator);

// osc.cc. False for a command that the core does not know.
bool DispatchOsc(std::string_view bytes, std::string_view terminator, Emulator& emulator);
inline bool IsLinkOsc(std::string_view start) { return start.starts_with("8;"); }
// An OSC that starts with these bytes is past kMaxStringBytes.
void DropLongOsc(std::string_view start, Emulator& emulator);

}  // namespace gridcheck::core::internal
