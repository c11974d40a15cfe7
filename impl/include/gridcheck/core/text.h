// A terminal's rows as text.

#pragma once

#include <string>

#include "absl/status/statusor.h"
#include "gridcheck/core/row.h"
#include "gridcheck/core/terminal.h"

namespace gridcheck::core {

// The UTF-8 text from `begin` up to `end`. Soft wraps are joined, and each line that ends before
// `end` loses its trailing spaces and ends in '\n'. A wide character goes with its left half. Fails
// with DataLoss, and says what was lost, if the places are tracked and some of their text is gone.
absl::StatusOr<std::string> WholeText(const Terminal& terminal, Place begin, Place end);

// As much of that text as the terminal still has.
//
//   Text(terminal, {}, {terminal.end_row_number()})  // All of it.
std::string Text(const Terminal& terminal, Place begin, Place end);

// Bytes that print a row of `terminal` with its styles and links, without the default blanks that
// end it. They start from the default pen and go back to it.
std::string StyledRow(const Terminal& terminal, const RowView& row);

}  // namespace gridcheck::core
