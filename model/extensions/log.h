// The log: the rows that left the main screen, joined into lines.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "model/grid/grid.h"

namespace gridcheck {

// The cells that `row` gives to its line: all but a space that a wide character skipped.
std::span<const Cell> LineCells(const Row& row);

// What Policy::erase_ends_line_above does before an EL or an ED with this selector.
void EndLineAbove(Grid& grid, bool in_display, int selector);

class RowLog final : public ScreenWatcher {
 public:
  void OnScrolledOff(const Row& row) override;
  // Adds the rows down to the last that has text, and ends the line in progress.
  void OnCleared(const std::vector<Row>& screen) override;
  void OnLineEnded() override;

  const std::string& text() const { return text_; }

 private:
  void EndLine();

  std::vector<std::u32string> line_;  // Each cell's text.
  std::string text_;
  bool in_line_ = false;
};

}  // namespace gridcheck
