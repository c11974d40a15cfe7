// The core's one private string, with which a snapshot says what no ordinary sequence can.

#pragma once

#include <string_view>

namespace gridcheck::core::internal {

// OSC 7379 ; gridcheck1 ; ROW ; COL ; FLAG ST puts the cursor at an absolute, 1-based position
// whatever DECOM says, sets the pending wrap if FLAG is 1, and forgets the mark target. The name
// carries the version.
inline constexpr int kPlacementOsc = 7379;
inline constexpr std::string_view kPlacementName = "gridcheck1";
// In place of the three numbers: no erase spares protected cells any longer.
inline constexpr std::string_view kUnprotect = "unprotect";
// Each of these is followed by a number of history rows: the room that resizes have added, and the
// newest rows, which no log has written.
inline constexpr std::string_view kExtraRows = "extra";
inline constexpr std::string_view kUnloggedRows = "unlogged";

}  // namespace gridcheck::core::internal
