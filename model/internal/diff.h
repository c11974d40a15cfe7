// Compares two states, and checks one for what must hold of any terminal.

#pragma once

#include <optional>
#include <string>
#include <vector>

#include "model/internal/scope.h"
#include "model/internal/state.h"

namespace gridcheck {

// All three strings are short and free of control bytes.
struct Difference {
  std::string path;  // Such as "screen[2][5].text", "history.size" or "cursor.col".
  std::string expected;
  std::string actual;

  bool operator==(const Difference&) const = default;
};

// Whether Diff() would be empty. Does not allocate for cells.
bool Same(const State& expected, const State& actual, Scope scope);

// The first `limit` differences: the size, the screen row by row, the history, then the rest.
// Safe on a malformed `actual`, such as one with short rows.
std::vector<Difference> Diff(const State& expected, const State& actual, Scope scope,
                             size_t limit = 256);

// The first broken invariant within `scope`: dimensions, cursors and margins in bounds, valid
// widths, no half of a wide character alone. Its path starts with "invariant.".
std::optional<Difference> Verify(const State& state, Scope scope);

// A path without its indices, such as "screen[][].text".
std::string PathShape(std::string_view path);

}  // namespace gridcheck
