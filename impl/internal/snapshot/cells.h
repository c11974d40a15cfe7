// The part of a snapshot that brings back cells and wrap marks.

#pragma once

#include "impl/internal/snapshot/writer.h"

namespace gridcheck::core::internal {

// Both need a blank screen, the cursor at home, and default modes, margins and character sets.

// Its newest rows. Leaves the screen blank and the cursor at home.
void WriteHistory(int most_rows, SnapshotWriter& writer);

// Paints the screen that shows in the reader. Leaves the cursor anywhere.
void WriteScreen(Screen screen, SnapshotWriter& writer);

// The number of rows down to the last that differs from a fresh one.
int UsedRows(const Terminal& terminal, Screen screen);

}  // namespace gridcheck::core::internal
