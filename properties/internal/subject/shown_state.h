// Builds a State from what someone else's core shows of itself.
#pragma once

#include <string_view>
#include <vector>

#include "model/state/state.h"

namespace gridcheck {

// Gives all but the screens and the history the values of a fresh terminal.
void ResetAllButRows(Size size, State& state);

// No text means a blank, and a right half takes the style of the left half `before` it.
Cell MakeCell(std::u32string text, int width, const Style& style, const Cell* before);

// Gives a row new cells from the left. Most are as they were at the last read, so it overwrites.
class RowFiller {
 public:
  explicit RowFiller(Row& row) : cells_(row.cells) { row.wrap = Wrap::kNone; }

  // As MakeCell().
  void AddCell(std::string_view text, int width, const Style& style);
  // One for each code point.
  void AddNarrowCells(std::string_view text, const Style& style);
  // For a row known only as text, by the model's widths. Blanks past `cols` are left out and other
  // text there joins the last cell, so RowText() gives `text` back, trimmed.
  void LayOutText(std::string_view text, int cols);
  // Pads the row with blanks to `cols`.
  void Finish(int cols);

 private:
  // Its text is left to be set.
  Cell& Next(int width, const Style& style);

  std::vector<Cell>& cells_;
  size_t filled_ = 0;
};

}  // namespace gridcheck
