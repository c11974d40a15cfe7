#include "properties/internal/subject/shown_state.h"

#include <algorithm>
#include <utility>

#include "model/base/text.h"

namespace gridcheck {

void ResetAllButRows(Size size, State& state) {
  static_cast<Registers&>(state) = FreshRegisters(size);
  state.history_hidden = false;
}

Cell MakeCell(std::u32string text, int width, const Style& style, const Cell* before) {
  if (text.empty() && width != 0) text = U" ";
  const bool right_half = width == 0 && before != nullptr && before->width == 2;
  return {std::move(text), width, right_half ? before->style : style};
}

void AppendCell(std::u32string text, int width, const Style& style, Row& row) {
  row.cells.push_back(
      MakeCell(std::move(text), width, style, row.cells.empty() ? nullptr : &row.cells.back()));
}

void LayOutText(std::string_view text, int cols, Row& row) {
  const std::u32string code_points = ToCodePoints(text.substr(0, text.find_last_not_of(' ') + 1));
  for (size_t start = 0, end = 0; start < code_points.size(); start = end) {
    const int room = cols - static_cast<int>(row.cells.size());
    const int width = std::clamp(WidthOf(code_points[start]), 1, room);
    end = width == room ? code_points.size() : start + 1;
    while (end < code_points.size() && WidthOf(code_points[end]) == 0) ++end;
    AppendCell(code_points.substr(start, end - start), width, {}, row);
    if (width == 2) AppendCell(U"", 0, {}, row);
  }
}

}  // namespace gridcheck
