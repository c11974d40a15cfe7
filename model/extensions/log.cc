#include "model/extensions/log.h"

#include "model/base/text.h"

namespace gridcheck {

std::span<const Cell> LineCells(const Row& row) {
  const bool padding = row.wrap == Wrap::kPadded && row.cells.back().text == U" ";
  return std::span(row.cells).first(row.cells.size() - (padding ? 1 : 0));
}

void RowLog::OnScrolledOff(const Row& row) {
  for (const Cell& cell : LineCells(row)) line_.push_back(cell.text);
  in_line_ = true;
  if (row.wrap == Wrap::kNone) EndLine();
}

void RowLog::OnCleared(const std::vector<Row>& screen) {
  size_t count = screen.size();
  while (count > 0 && RowText(screen[count - 1]).empty()) --count;
  for (size_t row = 0; row < count; ++row) OnScrolledOff(screen[row]);
  if (in_line_) EndLine();
}

void RowLog::EndLine() {
  while (!line_.empty() && line_.back() == U" ") line_.pop_back();
  for (const std::u32string& cluster : line_) text_ += ToUtf8(cluster);
  text_ += '\n';
  line_.clear();
  in_line_ = false;
}

}  // namespace gridcheck
