// Builds a State from what someone else's core shows of itself.
#pragma once

#include <string_view>

#include "model/state/state.h"

namespace gridcheck {

// Gives all but the screens and the history the values of a fresh terminal.
void ResetAllButRows(Size size, State& state);

// No text means a blank, and a right half takes the style of the left half `before` it.
Cell MakeCell(std::u32string text, int width, const Style& style, const Cell* before);
void AppendCell(std::u32string text, int width, const Style& style, Row& row);

// Cells for a row known only as text, by the model's widths. Blanks past `cols` are left out and
// other text there joins the last cell, so RowText() gives `text` back, trimmed.
void LayOutText(std::string_view text, int cols, Row& row);

}  // namespace gridcheck
