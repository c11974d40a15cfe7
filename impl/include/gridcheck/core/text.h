// A terminal's rows as text.

#pragma once

#include <string>

#include "gridcheck/core/row.h"
#include "gridcheck/core/terminal.h"

namespace gridcheck::core {

// The UTF-8 text from `begin` up to `end`, as far as the terminal still has those rows. Soft wraps
// are joined, and each line that ends before `end` loses its trailing spaces and ends in '\n'. A
// wide character goes with its left half.
//
//   Text(terminal, {}, {terminal.end_row_number()})  // All of it.
std::string Text(const Terminal& terminal, Place begin, Place end);

// Bytes that print a row of `terminal` with its styles and links, without the default blanks that
// end it. They start from the default pen and go back to it.
std::string StyledRow(const Terminal& terminal, const RowView& row);

}  // namespace gridcheck::core
