// Sequences that change nothing in the terminal, and are passed on to the host.

#pragma once

#include <string_view>

#include "impl/internal/control/sequence.h"

namespace gridcheck::core::internal {

class Emulator;

inline constexpr int kClipboardOsc = 52;

void RingBell(Emulator& emulator);
void AnnounceUnknownEscape(const Sequence& sequence, Emulator& emulator);
void AnnounceUnknownCsi(const Sequence& csi, Emulator& emulator);
// For handlers that are false when they do nothing with a sequence.
inline void AnnounceUnless(bool acted, const Sequence& csi, Emulator& emulator) {
  if (!acted) AnnounceUnknownCsi(csi, emulator);
}

// Each takes what follows the number of its OSC, and is false for a form that it does not know.
bool AnnounceDirectory(std::string_view uri, Emulator& emulator);        // 7
bool AnnounceMessage(std::string_view text, Emulator& emulator);         // 9
bool AnnounceClipboard(std::string_view fields, Emulator& emulator);     // 52
bool AnnounceShellMark(std::string_view fields, Emulator& emulator);     // 133
bool AnnounceNotification(std::string_view fields, Emulator& emulator);  // 777

}  // namespace gridcheck::core::internal
