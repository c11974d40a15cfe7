// Compares two states, and checks one for what must hold of any terminal.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "model/state/difference.h"

namespace gridcheck {

// The first `limit` differences: the size, the screen row by row, the history, then the rest.
// Safe on a malformed `actual`, such as one with short rows.
std::vector<Difference> Diff(const State& expected, const State& actual, Scope scope,
                             size_t limit = 256);

// Whether Diff() would be empty. Of the history, it looks at the length and the `newest` rows.
bool Same(const State& expected, const State& actual, Scope scope, size_t newest = SIZE_MAX);
bool SameRegisters(const Registers& expected, const Registers& actual, Scope scope);

// The first broken invariant within `scope`: dimensions, cursors and margins in bounds, valid
// widths, no half of a wide character alone.
std::optional<Difference> Verify(const State& state, Scope scope, size_t newest = SIZE_MAX);

}  // namespace gridcheck
