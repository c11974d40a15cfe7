// Builds a State from what someone else's core shows of itself.

#pragma once

#include <string_view>
#include <vector>

#include "model/internal/state.h"

namespace gridcheck {

// Gives all but the screens and the history the values of a fresh terminal.
void ResetAllButRows(Size size, State& state);
void BlankRows(Size size, std::vector<Row>& rows);

// The true-or-false field with this name in the adapter protocol, or null.
bool* FlagNamed(std::string_view name, State& state);

// No text means a blank, and a right half takes the style of the left half `before` it.
Cell MakeCell(std::string_view text, int width, const Style& style, const Cell* before,
              TextPool& pool);
void AppendCell(std::string_view text, int width, const Style& style, TextPool& pool, Row& row);

// A cell for each code point.
void AppendNarrowCells(std::string_view text, const Style& style, Row& row);

// Cells for a row known only as text, by the model's widths. Blanks past `cols` are left out and
// other text there joins the last cell, so RowText() gives `text` back, trimmed.
void LayOutText(std::string_view text, int cols, TextPool& pool, Row& row);

}  // namespace gridcheck
