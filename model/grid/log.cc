#include "model/grid/log.h"

namespace gridcheck {

std::span<const Cell> LineCells(const Row& row) {
  const bool padding = row.wrap == Wrap::kPadded && row.cells.back().text == U' ';
  return std::span(row.cells).first(row.cells.size() - (padding ? 1 : 0));
}

void RowLog::AddRow(const Row& row, const TextPool& pool) {
  for (const Cell& cell : LineCells(row)) {
    text_ += pool.Cluster(cell.text);
    if (cell.text != U' ') text_end_ = text_.size();
  }
  in_line_ = true;
  if (row.wrap == Wrap::kNone) EndLine();
}

void RowLog::AddScreen(const std::vector<Row>& rows, const TextPool& pool) {
  size_t count = rows.size();
  while (count > 0 && RowText(rows[count - 1], pool).empty()) --count;
  for (size_t row = 0; row < count; ++row) AddRow(rows[row], pool);
  if (in_line_) EndLine();
}

void RowLog::EndLine() {
  text_.replace(text_end_, std::string::npos, "\n");
  text_end_ = text_.size();
  in_line_ = false;
}

}  // namespace gridcheck
