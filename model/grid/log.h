// Joining rows into lines, and the log of the rows that left the screen.

#pragma once

#include <span>
#include <string>
#include <vector>

#include "model/internal/state.h"

namespace gridcheck {

// The cells that `row` gives to its line: all but a space that a wide character skipped.
std::span<const Cell> LineCells(const Row& row);

class RowLog {
 public:
  void AddRow(const Row& row, const TextPool& pool);
  // Adds the rows down to the last that has text, and ends the line in progress.
  void AddScreen(const std::vector<Row>& rows, const TextPool& pool);
  const std::string& text() const { return text_; }

 private:
  void EndLine();

  std::string text_;
  size_t text_end_ = 0;  // Only blank cells follow; a space that ends a cluster is not one.
  bool in_line_ = false;
};

}  // namespace gridcheck
