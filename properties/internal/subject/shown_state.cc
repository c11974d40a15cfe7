#include "properties/internal/subject/shown_state.h"

#include <algorithm>
#include <utility>

#include "model/base/text.h"

namespace gridcheck {
namespace {

void SetText(char32_t code_point, Cell& cell) {
  if (cell.text.size() != 1) cell.text.resize(1);
  cell.text[0] = code_point;
}

}  // namespace

void ResetAllButRows(Size size, State& state) {
  static_cast<Registers&>(state) = FreshRegisters(size);
  state.history_hidden = false;
}

Cell MakeCell(std::u32string text, int width, const Style& style, const Cell* before) {
  if (text.empty() && width != 0) text = U" ";
  const bool right_half = width == 0 && before != nullptr && before->width == 2;
  return {std::move(text), width, right_half ? before->style : style};
}

Cell& RowFiller::Next(int width, const Style& style) {
  if (filled_ == cells_.size()) cells_.emplace_back();
  const bool right_half = width == 0 && filled_ > 0 && cells_[filled_ - 1].width == 2;
  const Style& shown = right_half ? cells_[filled_ - 1].style : style;
  Cell& cell = cells_[filled_++];
  cell.width = width;
  if (cell.style != shown) cell.style = shown;
  return cell;
}

void RowFiller::AddCell(std::string_view text, int width, const Style& style) {
  Cell& cell = Next(width, style);
  cell.text.clear();
  if (text.empty() && width != 0) cell.text += U' ';
  while (!text.empty()) cell.text += PopCodePoint(text);
}

void RowFiller::AddNarrowCells(std::string_view text, const Style& style) {
  while (!text.empty()) SetText(PopCodePoint(text), Next(1, style));
}

void RowFiller::LayOutText(std::string_view text, int cols) {
  const Style plain;
  Cell* last = nullptr;
  for (text = text.substr(0, text.find_last_not_of(' ') + 1); !text.empty();) {
    const char32_t code_point = PopCodePoint(text);
    const int room = cols - static_cast<int>(filled_);
    if (last != nullptr && (room == 0 || WidthOf(code_point) == 0)) {
      last->text += code_point;
      continue;
    }
    const int width = std::clamp(WidthOf(code_point), 1, room);
    SetText(code_point, Next(width, plain));
    if (width == 2) Next(0, plain).text.clear();
    last = &cells_[filled_ - width];
  }
}

void RowFiller::Finish(int cols) {
  const Style plain;
  while (std::cmp_less(filled_, cols)) SetText(U' ', Next(1, plain));
  cells_.resize(filled_);
}

}  // namespace gridcheck
