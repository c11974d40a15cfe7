// Editing a rectangle of cells. The cursor, its pending wrap and the wrap marks stay.

#include "impl/internal/screen/emulator.h"

namespace gridcheck::core::internal {
namespace {

void Restyle(Style& style, StyleChange change) {
  constexpr uint8_t kUnderlined = StyleChange::kUnderlined;
  style.attributes &= ~change.clear | kUnderlined;
  style.attributes ^= change.flip & ~kUnderlined;
  if ((change.clear & kUnderlined) != 0) style.underline = Underline::kNone;
  if ((change.flip & kUnderlined) != 0 && style.underline <= Underline::kSingle) {
    style.underline = style.underline == Underline::kNone ? Underline::kSingle : Underline::kNone;
  }
}

}  // namespace

Margins Emulator::AddressableArea() const {
  return state_.cursor.origin_mode ? state_.margins
                                   : Margins{0, state_.rows - 1, 0, state_.cols - 1};
}

void Emulator::PaintArea(const Margins& area, Glyph glyph, const Style& style) {
  for (int index = area.top; index <= area.bottom; ++index) {
    Row& row = grid().Edit(index);
    row.Split(area.left, background());
    row.Split(area.right + 1, background());
    std::fill(row.glyphs + area.left, row.glyphs + area.right + 1, glyph);
    row.Paint(area.left, area.right + 1, style);
  }
  state_.mark_target.reset();
}

// DECFRA
void Emulator::FillArea(const Margins& area, char32_t narrow_character) {
  PaintArea(area, Glyph::Narrow(narrow_character), state_.cursor.pen);
}

// DECERA
void Emulator::EraseArea(const Margins& area) {
  Style erased = {.background = background()};
  erased.set_protected(state_.cursor.pen.is_protected());
  PaintArea(area, Glyph(), erased);
}

// DECSERA, which takes the text and leaves the styles.
void Emulator::EraseUnprotectedInArea(const Margins& area) {
  const bool spares = state_.protection == Protection::kDec;
  for (int index = area.top; index <= area.bottom; ++index) {
    Row& row = grid().Edit(index);
    const int begin = area.left - int{row.glyphs[area.left].is_right_half()};
    const int end = area.right + 1 + int{row.glyphs[area.right + 1].is_right_half()};
    for (int col = begin; col < end; ++col) {
      if (!spares || !row.styles[col].is_protected()) row.glyphs[col] = Glyph();
    }
  }
  state_.mark_target.reset();
}

// DECCRA
void Emulator::CopyArea(const Margins& area, Position to) {
  const Margins bounds = AddressableArea();
  const int height = std::min(area.bottom - area.top, bounds.bottom - to.row) + 1;
  const int width = std::min(area.right - area.left, bounds.right - to.col) + 1;
  // A row may be copied onto itself, and cutting its wide characters must not harm the source.
  Grid spare;
  for (int done = 0; done < height; ++done) {
    const int offset = to.row > area.top ? height - 1 - done : done;
    spare.Reset(state_.cols, 1);
    Row& source = spare.Edit(0);
    source.CopyFrom(grid()[area.top + offset], 0, state_.cols, 0);
    source.Split(area.left, background());
    source.Split(area.left + width, background());
    Row& target = grid().Edit(to.row + offset);
    target.Erase(to.col, to.col + width, background());
    target.CopyFrom(source, area.left, area.left + width, to.col);
  }
  state_.mark_target.reset();
}

// DECCARA and DECRARA. A wide character goes with its left half.
void Emulator::RestyleArea(const Margins& area, StyleChange change) {
  const Margins sides = state_.rectangular_extent ? area : AddressableArea();
  for (int index = area.top; index <= area.bottom; ++index) {
    Row& row = grid().Edit(index);
    int begin = index == area.top ? area.left : sides.left;
    int end = (index == area.bottom ? area.right : sides.right) + 1;
    begin += int{row.glyphs[begin].is_right_half()};
    end += int{row.glyphs[end].is_right_half()};
    for (int col = begin; col < end; ++col) Restyle(row.styles[col], change);
    row.styled = true;
    row.used = std::max(row.used, end);
  }
}

}  // namespace gridcheck::core::internal
