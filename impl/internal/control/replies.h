// Answers to queries. They hold numbers and fixed text only, so a stream cannot make the terminal
// type something of its choice.

#pragma once

#include <string_view>

#include "impl/internal/control/sequence.h"

namespace gridcheck::core::internal {

class Emulator;

// It is always true, since a query is false if it gets no answer.
bool Reply(std::string_view bytes, Emulator& emulator);

bool ReportPrimaryAttributes(int request, Emulator& emulator);    // DA1, DECID
bool ReportSecondaryAttributes(int request, Emulator& emulator);  // DA2
bool ReportTertiaryAttributes(int request, Emulator& emulator);   // DA3
bool ReportVersion(int request, Emulator& emulator);              // XTVERSION
bool ReportStatus(const Sequence& csi, Emulator& emulator);       // DSR, CPR, DECXCPR
void ReportMode(const Sequence& csi, Emulator& emulator);         // DECRQM
bool ReportChecksum(const Sequence& csi, Emulator& emulator);     // DECRQCRA
bool ReportPresentation(int request, Emulator& emulator);         // DECCIR, DECTABSR
void ReportSize(Emulator& emulator);                              // CSI 18 t
bool ReportKeyModifiers(int resource, Emulator& emulator);        // XTQMODKEYS
bool ReportKeyboardFlags(Emulator& emulator);                     // CSI ? u
bool DispatchDcs(std::string_view bytes, Emulator& emulator);     // DECRQSS, XTGETTCAP

}  // namespace gridcheck::core::internal
