// The part of a snapshot that brings back the cursors and the settings.
//
// Only printing sets the pending wrap and the mark target, so a cell that is already painted is
// printed again. Only tabs move the cursor and keep those two, so tab stops lead it from there.

#pragma once

#include "impl/internal/snapshot/writer.h"

namespace gridcheck::core::internal {

// Both need the screen painted and showing, and default modes, margins and character sets.

// Saves this cursor on that screen. Only the pen and the tab stops stay changed.
void WriteSavedCursor(Screen screen, const Cursor& saved, SnapshotWriter& writer);

// Tab stops, margins, modes, the cursor, the mark target and the open cluster.
void WriteLiveState(SnapshotWriter& writer);

}  // namespace gridcheck::core::internal
