#include "model/extensions/modes.h"

#include <algorithm>
#include <utility>
#include <vector>

namespace gridcheck {
namespace {

namespace mode_rows {

using enum ModeSpec::Home;
using enum ModeSpec::ResetBy;

// clang-format off
constexpr ModeSpec kTable[] = {
    {-4,   kGrid,     kDecstr},            // IRM
    {-20,  kGrid},                         // LNM
    {6,    kGrid,     kDecstr},            // DECOM
    {7,    kGrid,     kDecstr,  true},     // DECAWM
    {45,   kGrid,     kDecstr},            // Reverse wrap
    {47,   kGrid},                         // The alternate screen
    {69,   kGrid,     kDecstr,  false, 4}, // DECLRMM
    {1047, kGrid},
    {1048, kGrid},                         // The saved cursor
    {1049, kGrid},
    {2027, kGrid,     kDecstr},            // Grapheme clusters
    {25,   kVisible,  kDecstr,  true},     // DECTCEM
    {66,   kKeypad,   kDecstr},            // DECNKM
    {1,    kListed,   kDecstr},            // DECCKM
    {5,    kListed},                       // DECSCNM
    {1004, kListed},                       // Focus events
    {2004, kListed},                       // Bracketed paste
    {2026, kListed},                       // Synchronized output
    {9,    kTracking},
    {1000, kTracking},
    {1001, kTracking},
    {1002, kTracking},
    {1003, kTracking},
    {1005, kEncoding},
    {1006, kEncoding},
    {1015, kEncoding},
    {1016, kEncoding},
    {-2,   kOther,    kDecstr},            // KAM
    {-12,  kOther,    kRis,     true},     // SRM
    {3,    kOther},                        // DECCOLM
    {4,    kOther},                        // DECSCLM
    {12,   kOther,    kDecstr},            // A blinking cursor
    {18,   kOther,    kNothing},           // DECPFF
    {19,   kOther,    kNothing, true},     // DECPEX
    {35,   kOther,    kNothing, true},     // Keys that change the font
    {40,   kOther,    kNothing},           // Allows DECCOLM
    {41,   kOther,    kNothing},           // A tab wraps
    {42,   kOther,    kRis,     false, 2}, // DECNRCM
    {44,   kOther,    kNothing},           // The margin bell
    {67,   kOther},                        // DECBKM
    {95,   kOther,    kRis,     false, 5}, // DECNCSM
    {1007, kOther,    kNothing},           // The wheel sends arrow keys
    {1034, kOther,    kNothing, true},     // Meta sets the eighth bit
    {1036, kOther,    kNothing},           // Meta sends ESC
    {1039, kOther,    kNothing},           // Alt sends ESC
    {1042, kOther,    kNothing},           // The bell is urgent
    {2,    kFixed,    kRis,     true},     // DECANM
    {-3,   kFixed},                        // CRM
};
// clang-format on

}  // namespace mode_rows

bool Lists(const std::vector<int>& list, int key) { return std::ranges::binary_search(list, key); }

void SetListed(std::vector<int>& list, int key, bool listed) {
  std::erase(list, key);
  if (listed) list.insert(std::ranges::upper_bound(list, key), key);
}

bool IsGridModeSet(const Grid& grid, int key) {
  // clang-format off
  switch (key) {
    case -4:   return grid.modes.insert;
    case -20:  return grid.modes.newline;
    case 6:    return grid.cursor.origin_mode;
    case 7:    return grid.modes.autowrap;
    case 45:   return grid.modes.reverse_wrap;
    case 69:   return grid.modes.left_right_margins;
    case 1048: return grid.saved[grid.modes.alternate_screen ? 1 : 0].has_value();
    case 2027: return grid.modes.graphemes;
    default:   return grid.modes.alternate_screen;
  }
  // clang-format on
}

void SetGridMode(Grid& grid, int key, bool on) {
  // clang-format off
  switch (key) {
    case -4:   grid.modes.insert = on; break;
    case -20:  grid.modes.newline = on; break;
    case 6:    grid.cursor.origin_mode = on; grid.MoveFromOrigin(0, 0); break;
    case 7:    grid.modes.autowrap = on; break;
    case 45:   grid.modes.reverse_wrap = on; break;
    case 69:   grid.AllowColumnMargins(on); break;
    case 1048: if (on) grid.SaveCursor(); else grid.RestoreCursor(); break;
    case 2027: grid.modes.graphemes = on; break;
    case 1047:
      if (!on && grid.modes.alternate_screen) grid.EraseInDisplay(2);
      grid.ShowScreen(on);
      break;
    case 1049:
      if (on) grid.SaveCursor();
      grid.ShowScreen(on);
      if (on) grid.EraseInDisplay(2); else grid.RestoreCursor();
      break;
    default:   grid.ShowScreen(on);
  }
  // clang-format on
}

// The one mode of this kind that is set, or 0.
int SetAmong(const Grid& grid, ModeSpec::Home home) {
  for (const int key : grid.settings.private_modes) {
    if (FindMode(grid, key)->home == home) return key;
  }
  return 0;
}

bool IsMouse(const ModeSpec& mode) {
  return mode.home == ModeSpec::kTracking || mode.home == ModeSpec::kEncoding;
}

// Changes the value, and has no other effect.
void Remember(Grid& grid, const ModeSpec& mode, bool on) {
  Settings& settings = grid.settings;
  // Resetting any tracking mode ends tracking, but an encoding is ended only by its own number.
  if (IsMouse(mode) && (on || mode.home == ModeSpec::kTracking)) {
    std::erase(settings.private_modes, SetAmong(grid, mode.home));
  }
  if (IsMouse(mode) || mode.home == ModeSpec::kListed) {
    SetListed(settings.private_modes, mode.key, on);
  }
  if (mode.home == ModeSpec::kOther) SetListed(settings.other_modes, mode.key, on != mode.at_first);
  if (mode.home == ModeSpec::kVisible) settings.cursor_visible = on;
  if (mode.home == ModeSpec::kKeypad) settings.application_keypad = on;
}

// DECCOLM. The model's host never lets the stream resize it.
void SetColumnMode(Grid& grid, const ModeSpec& mode, bool on) {
  if (!IsSet(grid, 40)) return;
  Remember(grid, mode, on);
  if (!IsSet(grid, 95)) grid.EraseInDisplay(2);
  grid.margins = grid.WholeScreen();
  grid.MoveTo(0, 0);
}

// The number under which XTSAVE keeps a mode. Some share one.
int SlotOf(const ModeSpec& mode) {
  if (mode.home == ModeSpec::kTracking && mode.key != 9) return 1000;
  if (mode.home == ModeSpec::kEncoding) return 1006;
  return mode.key == 1047 || mode.key == 1049 ? 47 : mode.key;
}

// What both resets do beside the grid.
void ResetSettings(Grid& grid, ModeSpec::ResetBy reset) {
  for (const ModeSpec& mode : AllModes()) {
    if (mode.reset_by <= reset) Remember(grid, mode, mode.at_first);
  }
  grid.settings.cursor_shape = 0;
  grid.settings.modify_other_keys = 0;
  grid.settings.keyboard_stacks = {};
}

}  // namespace

std::span<const ModeSpec> AllModes() { return mode_rows::kTable; }

const ModeSpec* FindMode(const Grid& grid, int key) {
  const auto mode = std::ranges::find(AllModes(), key, &ModeSpec::key);
  return mode != AllModes().end() && mode->level <= grid.settings.level ? &*mode : nullptr;
}

bool IsSet(const Grid& grid, int key) {
  const ModeSpec* mode = FindMode(grid, key);
  if (mode == nullptr) return false;
  // clang-format off
  switch (mode->home) {
    case ModeSpec::kGrid:    return IsGridModeSet(grid, key);
    case ModeSpec::kVisible: return grid.settings.cursor_visible;
    case ModeSpec::kKeypad:  return grid.settings.application_keypad;
    case ModeSpec::kOther:   return Lists(grid.settings.other_modes, key) != mode->at_first;
    case ModeSpec::kFixed:   return mode->at_first;
    default:                 return Lists(grid.settings.private_modes, key);
  }
  // clang-format on
}

void SetMode(Grid& grid, int key, bool on) {
  const ModeSpec* mode = FindMode(grid, key);
  if (mode == nullptr) return;
  if (mode->home == ModeSpec::kGrid) return SetGridMode(grid, key, on);
  key == 3 ? SetColumnMode(grid, *mode, on) : Remember(grid, *mode, on);
}

void SaveMode(Grid& grid, int key) {
  const ModeSpec* mode = FindMode(grid, key);
  if (mode == nullptr || mode->home == ModeSpec::kFixed || (key == 3 && !IsSet(grid, 40))) return;
  if (key == 1048) return grid.SaveCursor();
  const int slot = SlotOf(*mode);
  const int set = IsMouse(*mode) ? SetAmong(grid, mode->home) : IsSet(grid, key) ? slot : 0;
  grid.settings.saved_modes.erase(slot);
  if (set != 0) grid.settings.saved_modes[slot] = set;
}

// A mode that was never saved is reset.
void RestoreMode(Grid& grid, int key) {
  const ModeSpec* mode = FindMode(grid, key);
  if (mode == nullptr) return;
  const int slot = SlotOf(*mode);
  const auto saved = grid.settings.saved_modes.find(slot);
  if (saved != grid.settings.saved_modes.end()) return SetMode(grid, saved->second, true);
  SetMode(grid, IsMouse(*mode) ? SetAmong(grid, mode->home) : slot, false);
}

void SetCursorShape(Grid& grid, int shape) {
  if (shape > 6) return;
  grid.settings.cursor_shape = shape;
  SetMode(grid, 12, shape == 0 || shape % 2 == 1);
}

void Tab(Grid& grid, int count) {
  if (!grid.cursor.pending_wrap || !grid.modes.autowrap || !IsSet(grid, 41)) {
    return grid.TabForward(count);
  }
  grid.Index();
  grid.cursor.at.col = 0;
  grid.TabForward(1);
}

void SoftReset(Grid& grid) {
  grid.SoftReset();
  grid.modes.graphemes = false;
  grid.single_shift = 0;
  grid.guard = Guard::kNone;
  ResetSettings(grid, ModeSpec::kDecstr);
}

// Settings outlive it unless they are reset by name, and an answer that was given stays given.
void FullReset(Grid& grid) {
  Settings settings = std::move(grid.settings);
  std::vector<Answer> replies = std::move(grid.replies);
  const std::optional<Position> cursor_report = grid.cursor_report;
  grid.FullReset();
  grid.settings = std::move(settings);
  grid.replies = std::move(replies);
  grid.cursor_report = cursor_report;
  ResetSettings(grid, ModeSpec::kRis);
}

void SetConformanceLevel(Grid& grid, int selector) {
  if (selector < 61 || selector > 65) return;
  SoftReset(grid);
  grid.mark_target.reset();
  grid.settings.level = selector - 60;
  for (const ModeSpec& mode : AllModes()) {
    if (mode.level > grid.settings.level) Remember(grid, mode, false);
  }
}

int LevelOf(OpKind kind) {
  using enum OpKind;
  constexpr OpSet kVt320 = {kRqm, kDeccir, kDectabsr};
  constexpr OpSet kVt420 = {kDecfra,  kDecera,   kDecsera, kDeccra, kDeccara, kDecrara,
                            kDecsace, kDecrqcra, kDecic,   kDecdc,  kDecbi,   kDecfi};
  return kVt420.Has(kind) ? 4 : kVt320.Has(kind) ? 3 : 1;
}

}  // namespace gridcheck
