// Answers to queries. They hold numbers and fixed text only, so a stream cannot make the terminal
// type something of its choice.

#pragma once

#include <string_view>

#include "impl/internal/control/sequence.h"

namespace gridcheck::core::internal {

class Emulator;

void Reply(std::string_view bytes, Emulator& emulator);

void ReportPrimaryAttributes(int request, Emulator& emulator);    // DA1, DECID
void ReportSecondaryAttributes(int request, Emulator& emulator);  // DA2
void ReportTertiaryAttributes(int request, Emulator& emulator);   // DA3
void ReportVersion(int request, Emulator& emulator);              // XTVERSION
void ReportStatus(const Sequence& csi, Emulator& emulator);       // DSR, CPR, DECXCPR
void ReportMode(const Sequence& csi, Emulator& emulator);         // DECRQM
void ReportChecksum(const Sequence& csi, Emulator& emulator);     // DECRQCRA
void ReportPresentation(int request, Emulator& emulator);         // DECCIR, DECTABSR
void ReportSize(Emulator& emulator);                              // CSI 18 t
void ReportKeyModifiers(int resource, Emulator& emulator);        // XTQMODKEYS
void ReportKeyboardFlags(Emulator& emulator);                     // CSI ? u
bool DispatchDcs(std::string_view bytes, Emulator& emulator);     // DECRQSS, or else false

}  // namespace gridcheck::core::internal
