#include "impl/internal/control/dispatch.h"

#include "impl/internal/control/events.h"
#include "impl/internal/control/keyboard.h"
#include "impl/internal/control/modes.h"
#include "impl/internal/control/rectangles.h"
#include "impl/internal/control/replies.h"
#include "impl/internal/control/sgr.h"
#include "impl/internal/control/window.h"
#include "impl/internal/screen/charsets.h"

namespace gridcheck::core::internal {
namespace {

// For a switch over a final byte together with its prefix or intermediate.
constexpr int Key(char prefix, char intermediate, char final) {
  return prefix << 16 | intermediate << 8 | final;
}

// Whether an erase leaves protected cells. The selective ones are those with a prefix.
bool SparesProtected(const Sequence& csi, const State& state) {
  return state.protection != Protection::kNone &&
         (state.protection == Protection::kIso || csi.prefix == '?');
}

// Whether EL or ED erases all of the cursor's row, and is no clear of the screen.
bool ErasesCursorRow(bool in_display, Extent extent, const Cursor& cursor) {
  if (extent == Extent::kAll) return !in_display;
  return extent == Extent::kFromCursor && cursor.col == 0 && !(in_display && cursor.row == 0);
}

// EL, ED and their selective forms.
void Erase(const Sequence& csi, Emulator& emulator) {
  const bool in_display = csi.final == 'J';
  if (in_display && csi.Value(0) == 3) emulator.EraseHistory(/*by_ed3=*/true);
  if (csi.Value(0) > 2) return AnnounceUnless(in_display && csi.Value(0) == 3, csi, emulator);
  const auto extent = static_cast<Extent>(csi.Value(0));
  State& state = emulator.state();
  const bool spares = SparesProtected(csi, state);
  const bool keeps_wrap = emulator.options().erase_keeps_pending_wrap && state.cursor.pending_wrap;
  if (keeps_wrap && extent == Extent::kFromCursor) {
    if (in_display) emulator.EraseBelow(spares);
    state.mark_target.reset();
  } else {
    if (emulator.options().erase_ends_line_above &&
        ErasesCursorRow(in_display, extent, state.cursor)) {
      emulator.EndLineAbove();
    }
    if (in_display) {
      spares ? emulator.EraseUnprotectedInDisplay(extent) : emulator.EraseInDisplay(extent);
    } else {
      spares ? emulator.EraseUnprotectedInLine(extent) : emulator.EraseInLine(extent);
    }
  }
  if (keeps_wrap) state.cursor.pending_wrap = true;
}

void EraseCharacters(const Sequence& csi, Emulator& emulator) {
  const int count = csi.Count(0);
  if (SparesProtected(csi, emulator.state())) return emulator.EraseUnprotectedCharacters(count);
  emulator.EraseCharacters(count);
}

void SelectProtection(int selector, State& state) {
  state.protection = Protection::kDec;
  if (selector <= 2) state.cursor.pen.set_protected(selector == 1);
}

void StartProtectedArea(State& state) {
  state.protection = Protection::kIso;
  state.cursor.pen.set_protected(true);
}

bool SetConformanceLevel(int selector, Emulator& emulator) {
  if (selector < 61 || selector > 65) return false;
  emulator.SetConformanceLevel(selector - 60);
  return true;
}

void LockShift(int set, Cursor& cursor) {
  cursor.shifted = set == 1;
  cursor.upper_shift = set >= 2 ? set : 0;
}

bool ClearTabStops(int selector, State& state) {
  if (selector == 0) state.tab_stops[state.cursor.col] = 0;
  if (selector == 3) std::ranges::fill(state.tab_stops, 0);
  return selector == 0 || selector == 3;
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

bool SetCursorShape(int shape, State& state) {
  if (shape > static_cast<int>(CursorShape::kBar)) return false;
  state.cursor_shape = static_cast<CursorShape>(shape);
  state.modes.cursor_blink = shape == 0 || shape % 2 == 1;
  return true;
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
  const auto tried = [&](bool acted) { AnnounceUnless(acted, csi, emulator); };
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
              return emulator.Address(count - 1, csi.Count(1) - 1);             // CUP, HVP
    case 'I': return emulator.TabForward(count);                                // CHT
    case 'J':                                                                   // ED
    case 'K': return Erase(csi, emulator);                                      // EL
    case 'L': return emulator.InsertLines(count);                               // IL
    case 'M': return emulator.DeleteLines(count);                               // DL
    case 'P': return emulator.DeleteCharacters(count);                          // DCH
    case 'S': return emulator.ScrollUp(count);                                  // SU
    case 'T': return IsScrollDown(csi) ? emulator.ScrollDown(count) : tried(false);  // SD
    case 'X': return EraseCharacters(csi, emulator);                            // ECH
    case 'Z': return emulator.TabBack(count);                                   // CBT
    case 'b': return emulator.Repeat(count);                                    // REP
    case 'c': return tried(ReportPrimaryAttributes(csi.Value(0), emulator));    // DA1
    case 'g': return tried(ClearTabStops(csi.Value(0), emulator.state()));      // TBC
    case 'h': return SetModes(csi, true, emulator);                             // SM
    case 'l': return SetModes(csi, false, emulator);                            // RM
    case 'n': return tried(ReportStatus(csi, emulator));                        // DSR
    case 'r': return emulator.SetTopBottomMargins(count - 1, csi.Value(1) - 1); // DECSTBM
    case 's': return SetMarginsOrSaveCursor(csi, emulator);
    case 't': return tried(OperateWindow(csi, emulator));                       // XTWINOPS
    case 'u': return emulator.RestoreCursor();                                  // SCORC
    default:  return AnnounceUnknownCsi(csi, emulator);
  }
  // clang-format on
}

// Those that a VT420 has and a VT320 lacks.
void DispatchVt420Csi(const Sequence& csi, Emulator& emulator) {
  const auto tried = [&](bool acted) { AnnounceUnless(acted, csi, emulator); };
  // clang-format off
  switch (Key(csi.prefix, csi.intermediate, csi.final)) {
    case Key(0, '$', 'r'): case Key(0, '$', 't'): case Key(0, '$', 'v'):
    case Key(0, '$', 'x'): case Key(0, '$', 'z'): case Key(0, '$', '{'):
                            return EditRectangle(csi, emulator);
    case Key(0, '\'', '}'): return emulator.InsertColumns(csi.Count(0));                      // DECIC
    case Key(0, '\'', '~'): return emulator.DeleteColumns(csi.Count(0));                      // DECDC
    case Key(0, '*', 'x'):  emulator.state().rectangular_extent = csi.Value(0) == 2; return;  // DECSACE
    case Key(0, '*', 'y'):  return tried(ReportChecksum(csi, emulator));                      // DECRQCRA
    case Key(0, '*', '|'):  return tried(SetLinesPerScreen(csi.Value(0), emulator));          // DECSNLS
    default:                return AnnounceUnknownCsi(csi, emulator);
  }
  // clang-format on
}

void DispatchMarkedCsi(const Sequence& csi, Emulator& emulator) {
  State& state = emulator.state();
  const int value = csi.Value(0);
  const bool vt320 = state.conformance_level >= 3;
  const auto tried = [&](bool acted) { AnnounceUnless(acted, csi, emulator); };
  // clang-format off
  switch (Key(csi.prefix, csi.intermediate, csi.final)) {
    case Key('?', 0, 'J'):                                                           // DECSED
    case Key('?', 0, 'K'):   return Erase(csi, emulator);                            // DECSEL
    case Key('?', 0, 'h'):   return SetModes(csi, true, emulator);                   // DECSET
    case Key('?', 0, 'l'):   return SetModes(csi, false, emulator);                  // DECRST
    case Key('?', 0, 'm'):   return tried(ReportKeyModifiers(value, emulator));       // XTQMODKEYS
    case Key('?', 0, 'n'):   return tried(ReportStatus(csi, emulator));               // DECDSR
    case Key('?', 0, 'r'):   return RestoreModes(csi, emulator);                     // XTRESTORE
    case Key('?', 0, 's'):   return SaveModes(csi, emulator);                        // XTSAVE
    case Key('?', 0, 'u'):   return tried(ReportKeyboardFlags(emulator));
    case Key('?', '$', 'p'): return ReportMode(csi, emulator);                       // DECRQM
    case Key('>', 0, 'c'):   return tried(ReportSecondaryAttributes(value, emulator));// DA2
    case Key('=', 0, 'c'):   return tried(ReportTertiaryAttributes(value, emulator)); // DA3
    case Key('>', 0, 'm'): case Key('>', 0, 'n'):
                             return tried(SetKeyModifiers(csi, state.modes));         // XTMODKEYS
    case Key('>', 0, 'q'):   return tried(ReportVersion(value, emulator));            // XTVERSION
    case Key('>', 0, 'u'): case Key('<', 0, 'u'): case Key('=', 0, 'u'):
                             return tried(emulator.options().kitty_keyboard &&
                                          ChangeKeyboardFlags(csi, state));
    case Key(0, ' ', '@'):   return emulator.ScrollLeft(csi.Count(0));               // SL
    case Key(0, ' ', 'A'):   return emulator.ScrollRight(csi.Count(0));              // SR
    case Key(0, ' ', 'q'):   return tried(SetCursorShape(value, state));              // DECSCUSR
    case Key(0, '!', 'p'):   return emulator.SoftReset();                            // DECSTR
    case Key(0, '"', 'p'):   return tried(SetConformanceLevel(value, emulator));      // DECSCL
    case Key(0, '"', 'q'):   return SelectProtection(value, state);                  // DECSCA
    case Key(0, '$', 'p'):   return vt320 ? ReportMode(csi, emulator) : tried(false); // DECRQM
    case Key(0, '$', 'w'):   return tried(vt320 && ReportPresentation(value, emulator)); // DECRQPSR
    case Key(0, '$', '|'):   return tried(vt320 && SetColumnsPerPage(value, emulator));  // DECSCPP
    default:                 if (state.conformance_level >= 4) return DispatchVt420Csi(csi, emulator);
                             return AnnounceUnknownCsi(csi, emulator);
  }
  // clang-format on
}

}  // namespace

void DispatchControl(char control, Emulator& emulator) {
  emulator.CloseCluster();
  Cursor& cursor = emulator.state().cursor;
  // clang-format off
  switch (control) {
    case '\a':   return RingBell(emulator);            // BEL
    case '\b':   return emulator.MoveBack(1);          // BS
    case '\t':   return emulator.TabForward(1);        // HT
    case '\r':   return emulator.CarriageReturn();     // CR
    case '\x0E': return LockShift(1, cursor);          // SO
    case '\x0F': return LockShift(0, cursor);          // SI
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
  if (const size_t set = kCharsetIntermediates.find(sequence.intermediate);
      set != std::string_view::npos) {  // SCS
    const size_t known = kCharsetFinals.find(sequence.final);
    state.cursor.charset(static_cast<int>(set)) =
        known == std::string_view::npos ? Charset::kAscii : static_cast<Charset>(known);
    return;
  }
  const bool vt420 = state.conformance_level >= 4;
  // clang-format off
  switch (Key(0, sequence.intermediate, sequence.final)) {
    case '6': if (!vt420) break; return emulator.BackIndex();      // DECBI
    case '7': return emulator.SaveCursor();                        // DECSC
    case '8': return emulator.RestoreCursor();                     // DECRC
    case '9': if (!vt420) break; return emulator.ForwardIndex();   // DECFI
    case '=': state.modes.application_keypad = true; return;       // DECKPAM
    case '>': state.modes.application_keypad = false; return;      // DECKPNM
    case 'D': return emulator.Index();                             // IND
    case 'E': emulator.Index(); return emulator.CarriageReturn();  // NEL
    case 'H': state.tab_stops[state.cursor.col] = 1; return;       // HTS
    case 'M': return emulator.ReverseIndex();                      // RI
    case 'N': state.single_shift = 2; return;                      // SS2
    case 'O': state.single_shift = 3; return;                      // SS3
    case 'V': return StartProtectedArea(state);                    // SPA
    case 'W': return state.cursor.pen.set_protected(false);        // EPA
    case 'Z': ReportPrimaryAttributes(0, emulator); return;        // DECID
    case 'c': return emulator.FullReset();                         // RIS
    case 'n': return LockShift(2, state.cursor);                   // LS2
    case 'o': return LockShift(3, state.cursor);                   // LS3
    case Key(0, '#', '8'): return emulator.FillWithE();            // DECALN
    case '\\': return;                                             // ST
    default: break;
  }
  // clang-format on
  AnnounceUnknownEscape(sequence, emulator);
}

void DispatchCsi(const Sequence& sequence, Emulator& emulator) {
  const bool plain = sequence.prefix == 0 && sequence.intermediate == 0;
  if (plain && sequence.final == 'm') {
    AnnounceUnless(ApplySgr(sequence, emulator.state().cursor.pen), sequence, emulator);
  } else if (sequence.sub_mask == 0) {
    (plain ? DispatchPlainCsi : DispatchMarkedCsi)(sequence, emulator);
  } else {
    AnnounceUnknownCsi(sequence, emulator);
  }
  emulator.CloseCluster();  // Last, since REP needs it.
}

}  // namespace gridcheck::core::internal
