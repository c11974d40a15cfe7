// From the forms in which terminals give their screens, to rows. Each takes any bytes.

#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "absl/status/status.h"
#include "model/state/state.h"

namespace gridcheck {

// The first `rows` lines, padded with empty ones. What stands for the right half of a wide
// character is left out.
std::vector<std::string> DumpedLines(std::string_view dump, int rows);

// The text in kitty's answer to `get-text`, with a newline after each row.
std::optional<std::string> TextFromKitty(std::string_view reply);

// Whether the rows `likely`, with newlines between them, could have been dumped so. Some terminals
// dump a TAB for the blanks that a tab passed, and some leave out the newline after a wrapped row.
bool CouldBe(std::string_view dumped, std::string_view likely);

// The rows that a dumped line most likely came from, with a tab stop in every eighth column.
std::vector<std::string> LaidOut(std::string_view line, int cols);

// Asks xterm to print its screen, its last row and its history, with a form feed around each. The
// first print lacks the last row's wrap mark. It moves the cursor and leaves the alternate screen.
inline constexpr std::string_view kXtermPrintRequest =
    "\x1b[5i\f\x1b[4i\x1b[0i"
    "\x1b[5i\f\x1b[4i\x1b[?6l\x1b[9999H\x1b[?1i"
    "\x1b[5i\f\x1b[4i\x1b[?47l\x1b[?11i"
    "\x1b[5i\f\x1b[4i";
inline constexpr int kXtermPrintFeeds = 4;

// Sets the screen and the history of `state`, whose size is given.
absl::Status ReadXtermPrint(std::string_view print, State& state);

}  // namespace gridcheck
