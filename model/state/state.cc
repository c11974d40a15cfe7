#include "model/state/state.h"

#include "absl/strings/str_replace.h"
#include "model/base/cat.h"
#include "model/base/text.h"

namespace gridcheck {

Registers FreshRegisters(Size size) {
  Registers fresh = {.size = size, .margins = {0, size.rows - 1, 0, size.cols - 1}};
  fresh.tab_stops.resize(size.cols);
  for (int col = 0; col < size.cols; col += 8) fresh.tab_stops[col] = 1;
  return fresh;
}

void BlankRows(Size size, std::vector<Row>& rows) {
  rows.resize(size.rows);
  for (Row& row : rows) {
    row.cells.clear();
    row.cells.resize(size.cols);
    row.wrap = Wrap::kNone;
  }
}

std::string AsReported(const State& state, const std::string& text) {
  const auto& [below, above] = state.far_numbers;
  if (below.empty() && above.empty()) return text;
  return absl::StrReplaceAll(text, {{Cat(-kFarNumber), below}, {Cat(kFarNumber), above}});
}

std::string RowText(const Row& row) {
  std::string text;
  for (const Cell& cell : row.cells) {
    for (const char32_t code_point : cell.text) AppendUtf8(code_point, text);
  }
  text.erase(text.find_last_not_of(' ') + 1);
  return text;
}

int TextEnd(const Row& row) {
  int end = static_cast<int>(row.cells.size());
  while (end > 0 && row.cells[end - 1] == Cell()) --end;
  return end;
}

}  // namespace gridcheck
