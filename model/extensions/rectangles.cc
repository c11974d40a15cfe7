#include "model/extensions/rectangles.h"

#include <algorithm>
#include <vector>

#include "model/base/text.h"
#include "model/ops/sequence.h"

namespace gridcheck {
namespace {

// The top and left at argument `first`. Under DECOM, xterm counts a missing one from the margin
// although it already is the margin.
Position CornerAt(const Grid& grid, const Op& op, size_t first) {
  const Margins box = grid.OriginBox();
  const auto from = [&](int margin, int number) {
    if (number != 0) return margin + number - 1;
    return grid.policy.rectangles_start_at_margins ? margin : 2 * margin;
  };
  return {from(box.top, NumberAt(op, first)), from(box.left, NumberAt(op, first + 1))};
}

void FillWith(Grid& grid, std::optional<Margins> area, const Cell& cell) {
  if (!area) return;
  grid.mark_target.reset();
  for (int row = area->top; row <= area->bottom; ++row) {
    grid.EraseCells(row, area->left, area->right);
    for (int col = area->left; col <= area->right; ++col) grid.At({row, col}) = cell;
  }
}

// SGR 1, 4, 5, 7 and 8, by their numbers.
constexpr std::pair<int, Attribute> kAreaAttributes[] = {
    {1, kBold}, {5, kBlink}, {7, kInverse}, {8, kInvisible}};
constexpr int kUnderlineCode = 4;

bool HasRendition(const Style& style, Arg code) {
  for (const auto& [number, attribute] : kAreaAttributes) {
    if (number == code) return (style.attributes & attribute) != 0;
  }
  return style.underline != Underline::kNone;
}

void SetRendition(Style& style, Arg code, bool on) {
  for (const auto& [number, attribute] : kAreaAttributes) {
    if (number == code)
      style.attributes = on ? style.attributes | attribute : style.attributes & ~attribute;
  }
  if (code == kUnderlineCode) style.underline = on ? Underline::kSingle : Underline::kNone;
}

void ChangeRendition(Style& style, const Op& op, Arg code) {
  if (op.kind == OpKind::kDecrara) {
    if (code == kUnderlineCode && style.underline > Underline::kSingle) return;
    return SetRendition(style, code, !HasRendition(style, code));
  }
  SetRendition(style, code, true);
  if (code == 0 || code == 22) SetRendition(style, 1, false);
  for (const int ended : {4, 5, 7}) {
    if (code == 0 || code == 20 + ended) SetRendition(style, ended, false);
  }
  if (code == 28) SetRendition(style, 8, false);
}

}  // namespace

std::optional<Margins> RectangleAt(const Grid& grid, const Op& op, size_t first) {
  const Margins box = grid.OriginBox();
  const auto [top, left] = CornerAt(grid, op, first);
  const int rows = NumberAt(op, first + 2);
  const int cols = NumberAt(op, first + 3);
  const int bottom = rows == 0 ? box.bottom : std::min(box.top + rows - 1, box.bottom);
  const int right = cols == 0 ? box.right : std::min(box.left + cols - 1, box.right);
  if (top > bottom || left > right) return std::nullopt;
  return Margins{top, bottom, left, right};
}

void FillRectangle(Grid& grid, const Op& op) {
  const auto character = static_cast<char32_t>(NumberAt(op, 0));
  const bool control = character < 0x20 || (character >= 0x7F && character < 0xA0);
  const bool surrogate = character >= 0xD800 && character < 0xE000;
  if (control || surrogate || WidthOf(character) != 1) return;
  FillWith(grid, RectangleAt(grid, op, 1), {{character}, 1, grid.cursor.pen});
}

void EraseRectangle(Grid& grid, const Op& op) {
  Cell erased = grid.Erased();
  erased.style.attributes = grid.cursor.pen.attributes & kProtected;
  FillWith(grid, RectangleAt(grid, op, 0), erased);
}

// Styles stay, and a wide character that an edge cuts loses both halves.
void SelectivelyEraseRectangle(Grid& grid, const Op& op) {
  const std::optional<Margins> area = RectangleAt(grid, op, 0);
  if (!area) return;
  grid.mark_target.reset();
  for (int row = area->top; row <= area->bottom; ++row) {
    const int left = area->left - (grid.SplitsWide(row, area->left) ? 1 : 0);
    const int right = area->right + (grid.SplitsWide(row, area->right + 1) ? 1 : 0);
    for (int col = left; col <= right; ++col) {
      Cell& cell = grid.At({row, col});
      if (grid.guard != Guard::kDecsca || !IsProtected(cell.style)) cell = {.style = cell.style};
    }
  }
}

void CopyRectangle(Grid& grid, const Op& op) {
  const std::optional<Margins> area = RectangleAt(grid, op, 0);
  const Margins box = grid.OriginBox();
  const Position to = CornerAt(grid, op, 5);
  if (!area || to.row > box.bottom || to.col > box.right) return;
  grid.mark_target.reset();
  const int rows = std::min(area->bottom - area->top, box.bottom - to.row) + 1;
  const int cols = std::min(area->right - area->left, box.right - to.col) + 1;

  // All is read before anything is written. Half of a wide character is read as an erased cell.
  std::vector<std::vector<Cell>> copied;
  for (int row = area->top; row < area->top + rows; ++row) {
    const auto first = grid.screen[row].cells.begin() + area->left;
    std::vector<Cell>& cells = copied.emplace_back(first, first + cols);
    if (grid.SplitsWide(row, area->left)) cells.front() = grid.Erased();
    if (grid.SplitsWide(row, area->left + cols)) cells.back() = grid.Erased();
  }
  for (int row = 0; row < rows; ++row) {
    grid.EraseCells(to.row + row, to.col, to.col + cols - 1);
    std::ranges::copy(copied[row], grid.screen[to.row + row].cells.begin() + to.col);
  }
}

// Without DECSACE 2, the cells from corner to corner in reading order.
void ChangeAttributes(Grid& grid, const Op& op) {
  const std::optional<Margins> area = RectangleAt(grid, op, 0);
  if (!area) return;
  const Margins box = grid.OriginBox();
  for (int row = area->top; row <= area->bottom; ++row) {
    const int left = grid.rectangular_extent || row == area->top ? area->left : box.left;
    const int right = grid.rectangular_extent || row == area->bottom ? area->right : box.right;
    for (int col = left; col <= right; ++col) {
      Cell& cell = grid.At({row, col});
      if (cell.width == 0) continue;  // A wide character goes with its left half.
      for (size_t i = 4; i < op.args.size(); ++i) ChangeRendition(cell.style, op, op.args[i]);
      if (grid.SplitsWide(row, col + 1)) grid.At({row, col + 1}).style = cell.style;
    }
  }
}

}  // namespace gridcheck
