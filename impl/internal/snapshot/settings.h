// The part of a snapshot that brings back modes and other settings, in the order of use.

#pragma once

#include "impl/internal/snapshot/writer.h"

namespace gridcheck::core::internal {

// RIS, and a reset of all that outlives it, whatever state the reader is in.
void WriteReset(SnapshotWriter& writer);

// DECCOLM and what XTSAVE keeps, which may clear the screen, and what a soft reset leaves alone.
void WriteEarlySettings(SnapshotWriter& writer);

// For the screen that shows in the reader.
void WriteKeyboardStack(Screen screen, SnapshotWriter& writer);

// DECSCL is a soft reset, and takes away sequences that paint cells. So it comes after the last
// screen is painted, and before its saved cursor and its keyboard stack.
void WriteConformanceLevel(SnapshotWriter& writer);

// All the rest. None of it moves the cursor or ends a pending wrap.
void WriteLateSettings(SnapshotWriter& writer);

// SS2 or SS3.
void WriteSingleShift(int set, SnapshotWriter& writer);

}  // namespace gridcheck::core::internal
