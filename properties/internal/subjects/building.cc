#include "properties/internal/subjects/building.h"

#include <algorithm>

#include "model/internal/text.h"

namespace gridcheck {
namespace {

bool IsAsciiText(std::string_view text) {
  return std::ranges::all_of(text, [](char byte) { return byte >= ' ' && byte <= '~'; });
}

}  // namespace

void ResetAllButRows(Size size, State& state) {
  state.size = size;
  state.history_hidden = false;
  state.cursor = {};
  state.saved = {};
  state.margins = {0, size.rows - 1, 0, size.cols - 1};
  state.modes = {};
  state.tab_stops.assign(size.cols, 0);
  for (int col = 0; col < size.cols; col += 8) state.tab_stops[col] = 1;
  state.cursor_report.reset();
  state.settings = {};
  state.pool.Clear();
}

void BlankRows(Size size, std::vector<Row>& rows) {
  rows.resize(size.rows);
  for (Row& row : rows) {
    row.cells.assign(size.cols, Cell());
    row.wrap = Wrap::kNone;
  }
}

bool* FlagNamed(std::string_view name, State& state) {
  if (name == "pending_wrap") return &state.cursor.pending_wrap;
  if (name == "origin_mode") return &state.cursor.origin_mode;
  if (name == "autowrap") return &state.modes.autowrap;
  if (name == "left_right_mode") return &state.modes.left_right_margins;
  if (name == "insert_mode") return &state.modes.insert;
  if (name == "newline_mode") return &state.modes.newline;
  if (name == "reverse_wrap") return &state.modes.reverse_wrap;
  if (name == "grapheme_mode") return &state.modes.graphemes;
  if (name == "alternate_screen") return &state.modes.alternate_screen;
  if (name == "cursor_visible") return &state.settings.cursor_visible;
  if (name == "keypad") return &state.settings.application_keypad;
  return nullptr;
}

Cell MakeCell(std::string_view text, int width, const Style& style, const Cell* before,
              TextPool& pool) {
  Cell cell = {width == 0 ? U'\0' : U' ', width, style};
  if (!text.empty()) cell.text = pool.InternCluster(ToCodePoints(text));
  if (width == 0 && before != nullptr && before->width == 2) cell.style = before->style;
  return cell;
}

void AppendCell(std::string_view text, int width, const Style& style, TextPool& pool, Row& row) {
  row.cells.push_back(
      MakeCell(text, width, style, row.cells.empty() ? nullptr : &row.cells.back(), pool));
}

void AppendNarrowCells(std::string_view text, const Style& style, Row& row) {
  if (IsAsciiText(text)) {
    for (const char letter : text) row.cells.push_back({static_cast<char32_t>(letter), 1, style});
    return;
  }
  for (const char32_t code_point : ToCodePoints(text)) row.cells.push_back({code_point, 1, style});
}

void LayOutText(std::string_view text, int cols, TextPool& pool, Row& row) {
  text = text.substr(0, text.find_last_not_of(' ') + 1);
  if (std::ssize(text) <= cols && IsAsciiText(text)) return AppendNarrowCells(text, {}, row);
  const std::u32string code_points = ToCodePoints(text);
  for (size_t start = 0, end = 0; start < code_points.size(); start = end) {
    const int room = cols - static_cast<int>(row.cells.size());
    const int width = std::clamp(WidthOf(code_points[start]), 1, room);
    end = width == room ? code_points.size() : start + 1;
    while (end < code_points.size() && WidthOf(code_points[end]) == 0) ++end;
    AppendCell(ToUtf8(code_points.substr(start, end - start)), width, {}, pool, row);
    if (width == 2) AppendCell("", 0, {}, pool, row);
  }
}

}  // namespace gridcheck
