// Answers to queries. They hold numbers and fixed text only, so a stream cannot make the terminal
// type something of its choice.

#pragma once

#include <string_view>

#include "impl/internal/control/sequence.h"

namespace gridcheck::core::internal {

class Emulator;

void ReportPrimaryAttributes(const Sequence& csi, Emulator& emulator);    // DA1
void ReportSecondaryAttributes(const Sequence& csi, Emulator& emulator);  // DA2
void ReportStatus(const Sequence& csi, Emulator& emulator);               // DSR, CPR, DECXCPR
void ReportMode(const Sequence& csi, Emulator& emulator);                 // DECRQM
void ReportChecksum(const Sequence& csi, Emulator& emulator);             // DECRQCRA
void OperateWindow(const Sequence& csi, Emulator& emulator);              // CSI 8 t, CSI 18 t
void DispatchDcs(std::string_view bytes, Emulator& emulator);             // DECRQSS

}  // namespace gridcheck::core::internal
