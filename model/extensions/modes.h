// The mode table: what each mode is at first, what resets it, and how it is set, saved and read.
#pragma once

#include <cstdint>
#include <span>

#include "model/grid/grid.h"

namespace gridcheck {

struct ModeSpec {
  // Where a state has it.
  enum Home : uint8_t {
    kGrid,      // It has an op, a rule and a field of its own.
    kVisible,   // Settings::cursor_visible
    kKeypad,    // Settings::application_keypad
    kListed,    // Settings::private_modes
    kTracking,  // The same, and at most one of its kind is set.
    kEncoding,
    kOther,  // Settings::other_modes. Terminals rightly differ on these.
    kFixed,  // Nowhere, since nothing changes it.
  };
  enum ResetBy : uint8_t { kDecstr, kRis, kNothing };

  int key;  // Its number, negated for an ANSI mode.
  Home home;
  ResetBy reset_by = kRis;
  bool at_first = false;
  int level = 1;  // The least conformance level that knows it.
};

std::span<const ModeSpec> AllModes();
// Null if it is unknown at the grid's conformance level.
const ModeSpec* FindMode(const Grid& grid, int key);
bool IsSet(const Grid& grid, int key);

// SM, RM, DECSET or DECRST of any mode.
void SetMode(Grid& grid, int key, bool on);
void SaveMode(Grid& grid, int key);     // XTSAVE
void RestoreMode(Grid& grid, int key);  // XTRESTORE

void SetCursorShape(Grid& grid, int shape);  // DECSCUSR
// HT and CHT, with mode 41.
void Tab(Grid& grid, int count);

void SoftReset(Grid& grid);                          // DECSTR
void FullReset(Grid& grid);                          // RIS
void SetConformanceLevel(Grid& grid, int selector);  // DECSCL
// Below this conformance level the op does nothing.
int LevelOf(OpKind kind);

}  // namespace gridcheck
