#include "impl/internal/control/dispatch.h"

#include "impl/internal/control/modes.h"
#include "impl/internal/control/replies.h"
#include "impl/internal/control/sgr.h"

namespace gridcheck::core::internal {
namespace {

// For a switch over a final byte together with its prefix or intermediate.
constexpr int Key(char prefix, char intermediate, char final) {
  return prefix << 16 | intermediate << 8 | final;
}

void EraseInDisplay(int selector, Emulator& emulator) {
  if (selector <= 2) emulator.EraseInDisplay(static_cast<Extent>(selector));
  if (selector == 3) emulator.EraseHistory();
}

void EraseInLine(int selector, Emulator& emulator) {
  if (selector <= 2) emulator.EraseInLine(static_cast<Extent>(selector));
}

void ClearTabStops(int selector, State& state) {
  if (selector == 0) state.tab_stops[state.cursor.col] = 0;
  if (selector == 3) std::ranges::fill(state.tab_stops, 0);
}

// With a 0 or with more parameters, xterm reads CSI T as highlight mouse tracking.
bool IsScrollDown(const Sequence& csi) {
  return csi.count == 0 || (csi.count == 1 && csi.values[0] != 0);
}

void SetMarginsOrSaveCursor(const Sequence& csi, Emulator& emulator) {
  if (emulator.state().modes.left_right_margins) {
    emulator.SetLeftRightMargins(csi.Count(0) - 1, csi.Value(1) - 1);  // DECSLRM
  } else {
    emulator.SaveCursor();  // SCOSC
  }
}

void SetCursorShape(int shape, State& state) {
  if (shape > static_cast<int>(CursorShape::kBar)) return;
  state.cursor_shape = static_cast<CursorShape>(shape);
}

// The sequences that set one coordinate and keep the other.
void MoveAlongAxis(char final, int count, Emulator& emulator) {
  const auto [row, col] = emulator.RelativeCursor();
  // clang-format off
  switch (final) {
    case 'a': return emulator.MoveToRelative(row, col + count);  // HPR
    case 'd': return emulator.MoveToRelative(count - 1, col);    // VPA
    case 'e': return emulator.MoveToRelative(row + count, col);  // VPR
    default:  return emulator.MoveToRelative(row, count - 1);    // CHA, HPA
  }
  // clang-format on
}

// Those without a prefix or an intermediate.
void DispatchPlainCsi(const Sequence& csi, Emulator& emulator) {
  const int count = csi.Count(0);
  // clang-format off
  switch (csi.final) {
    case '@': return emulator.InsertCharacters(count);                          // ICH
    case 'A': return emulator.MoveUp(count);                                    // CUU
    case 'B': return emulator.MoveDown(count);                                  // CUD
    case 'C': return emulator.MoveForward(count);                               // CUF
    case 'D': return emulator.MoveBack(count);                                  // CUB
    case 'E': emulator.MoveDown(count); return emulator.CarriageReturn();       // CNL
    case 'F': emulator.MoveUp(count); return emulator.CarriageReturn();         // CPL
    case 'G': case '`': case 'a': case 'd': case 'e':
              return MoveAlongAxis(csi.final, count, emulator);
    case 'H': case 'f':
              return emulator.MoveToRelative(count - 1, csi.Count(1) - 1);      // CUP, HVP
    case 'I': return emulator.TabForward(count);                                // CHT
    case 'J': return EraseInDisplay(csi.Value(0), emulator);                    // ED
    case 'K': return EraseInLine(csi.Value(0), emulator);                       // EL
    case 'L': return emulator.InsertLines(count);                               // IL
    case 'M': return emulator.DeleteLines(count);                               // DL
    case 'P': return emulator.DeleteCharacters(count);                          // DCH
    case 'S': return emulator.ScrollUp(count);                                  // SU
    case 'T': if (IsScrollDown(csi)) emulator.ScrollDown(count); return;        // SD
    case 'X': return emulator.EraseCharacters(count);                           // ECH
    case 'Z': return emulator.TabBack(count);                                   // CBT
    case 'b': return emulator.Repeat(count);                                    // REP
    case 'c': return ReportPrimaryAttributes(csi, emulator);                    // DA1
    case 'g': return ClearTabStops(csi.Value(0), emulator.state());             // TBC
    case 'h': return SetModes(csi, true, emulator);                             // SM
    case 'l': return SetModes(csi, false, emulator);                            // RM
    case 'n': return ReportStatus(csi, emulator);                               // DSR
    case 'r': return emulator.SetTopBottomMargins(count - 1, csi.Value(1) - 1); // DECSTBM
    case 's': return SetMarginsOrSaveCursor(csi, emulator);
    case 't': return OperateWindow(csi, emulator);                              // XTWINOPS
    case 'u': return emulator.RestoreCursor();                                  // SCORC
    default:  return;
  }
  // clang-format on
}

void DispatchMarkedCsi(const Sequence& csi, Emulator& emulator) {
  // clang-format off
  switch (Key(csi.prefix, csi.intermediate, csi.final)) {
    case Key('?', 0, 'J'):   return EraseInDisplay(csi.Value(0), emulator);          // DECSED
    case Key('?', 0, 'K'):   return EraseInLine(csi.Value(0), emulator);             // DECSEL
    case Key('?', 0, 'h'):   return SetModes(csi, true, emulator);                   // DECSET
    case Key('?', 0, 'l'):   return SetModes(csi, false, emulator);                  // DECRST
    case Key('?', 0, 'n'):   return ReportStatus(csi, emulator);                     // DECDSR
    case Key('>', 0, 'c'):   return ReportSecondaryAttributes(csi, emulator);        // DA2
    case Key(0, '$', 'p'):
    case Key('?', '$', 'p'): return ReportMode(csi, emulator);                       // DECRQM
    case Key(0, '!', 'p'):   return emulator.SoftReset();                            // DECSTR
    case Key(0, ' ', 'q'):   return SetCursorShape(csi.Value(0), emulator.state());  // DECSCUSR
    case Key(0, '*', 'y'):   return ReportChecksum(csi, emulator);                   // DECRQCRA
    default:                 return;
  }
  // clang-format on
}

}  // namespace

void DispatchControl(char control, Emulator& emulator) {
  emulator.CloseCluster();
  State& state = emulator.state();
  // clang-format off
  switch (control) {
    case '\b':   return emulator.MoveBack(1);          // BS
    case '\t':   return emulator.TabForward(1);        // HT
    case '\r':   return emulator.CarriageReturn();     // CR
    case '\x0E': state.cursor.shifted = true; return;  // SO
    case '\x0F': state.cursor.shifted = false; return; // SI
    case '\n':
    case '\v':
    case '\f':   return emulator.LineFeed();           // LF, VT, FF
    default: return;
  }
  // clang-format on
}

void DispatchEscape(const Sequence& sequence, Emulator& emulator) {
  emulator.CloseCluster();
  State& state = emulator.state();
  if (sequence.intermediate == '(' || sequence.intermediate == ')') {  // SCS
    state.cursor.charsets[sequence.intermediate - '('] =
        sequence.final == '0' ? Charset::kDecGraphics : Charset::kAscii;
    return;
  }
  // clang-format off
  switch (Key(0, sequence.intermediate, sequence.final)) {
    case '7': return emulator.SaveCursor();                        // DECSC
    case '8': return emulator.RestoreCursor();                     // DECRC
    case '=': state.modes.application_keypad = true; return;       // DECKPAM
    case '>': state.modes.application_keypad = false; return;      // DECKPNM
    case 'D': return emulator.Index();                             // IND
    case 'E': emulator.Index(); return emulator.CarriageReturn();  // NEL
    case 'H': state.tab_stops[state.cursor.col] = 1; return;       // HTS
    case 'M': return emulator.ReverseIndex();                      // RI
    case 'c': return emulator.FullReset();                         // RIS
    case Key(0, '#', '8'): return emulator.FillWithE();            // DECALN
    default: return;
  }
  // clang-format on
}

void DispatchCsi(const Sequence& sequence, Emulator& emulator) {
  const bool plain = sequence.prefix == 0 && sequence.intermediate == 0;
  if (plain && sequence.final == 'm') {
    ApplySgr(sequence, emulator.state().cursor.pen);
  } else if (sequence.sub_mask == 0) {
    (plain ? DispatchPlainCsi : DispatchMarkedCsi)(sequence, emulator);
  }
  emulator.CloseCluster();  // Last, since REP needs it.
}

}  // namespace gridcheck::core::internal
