#include <algorithm>
#include <array>
#include <utility>

#include "model/base/cat.h"
#include "model/base/text.h"
#include "reports/internal/marks.h"
#include "reports/internal/phrases.h"
#include "reports/internal/reports.h"

namespace gridcheck {
namespace {

constexpr int kWidestWindow = 48;  // Two of these fit a terminal of 120 columns.
constexpr int kNarrowestPanel = 24;
constexpr int kRecentHistory = 4;
constexpr size_t kRowsAlwaysShown = 8;
constexpr size_t kListedDifferences = 8;

std::string ColorParameters(Color color, int base) {
  const uint32_t value = color.value();
  switch (color.kind()) {
    case Color::Kind::kNamed:
      return Cat(";", base + value % 8 + (value < 8 ? 0 : 60));
    case Color::Kind::kPalette:
      return Cat(";", base + 8, ";5;", value);
    case Color::Kind::kRgb:
      return Cat(";", base + 8, ";2;", value >> 16U, ";", value >> 8U & 255U, ";", value & 255U);
    case Color::Kind::kDefault:
      break;
  }
  return "";
}

// Blink and invisible are left out, so that the text stays readable.
std::string StyleParameters(const Style& style) {
  constexpr std::array<std::pair<Attribute, int>, 6> kCodes = {
      {{kBold, 1}, {kDim, 2}, {kItalic, 3}, {kInverse, 7}, {kStrike, 9}, {kOverline, 53}}};
  std::string parameters = style.underline == Underline::kNone ? "" : ";4";
  for (const auto& [attribute, code] : kCodes) {
    if ((style.attributes & attribute) != 0) parameters += Cat(";", code);
  }
  return parameters + ColorParameters(style.foreground, 30) + ColorParameters(style.background, 40);
}

// Takes exactly `room` columns on a terminal that gives widths by code point, and is safe to print.
std::string Drawable(const std::string& cluster, int room) {
  std::string drawn;
  int used = 0;
  for (const char32_t code_point : ToCodePoints(cluster)) {
    const std::string text = ToUtf8({&code_point, 1});
    const int width = WidthOf(code_point);
    if (used + width > room) break;
    const bool accent = code_point >= 0x300 && code_point < 0x370;
    if (!accent && Printable(text) != text) continue;
    if (used == 0 && width == 0) drawn.append(++used, ' ');
    drawn += text;
    used += width;
  }
  return drawn.append(room - used, used == 0 ? '?' : ' ');
}

class GridPair {
 public:
  GridPair(const Trace& trace, const Frame& frame, bool color)
      : trace_(trace), frame_(frame), marks_(frame), color_(color) {
    const int cols = std::max(frame.expected.size.cols, frame.actual.size.cols);
    width_ = std::min(cols, kWidestWindow);
    first_col_ = std::clamp(marks_.FirstColumn() - width_ * 2 / 3, 0, cols - width_);
    if (width_ < cols) {
      caption_ = Cat(" columns ", first_col_, "-", first_col_ + width_ - 1, " of ", cols);
    }
  }

  std::string Draw() {
    AddText(Printable(trace_.expected_label) + " (expected)", Printable(trace_.actual_label));
    const char* left = "┌";
    const char* right = "┐";
    for (const Area area : kAreas) {
      const std::vector<int> rows = marks_.RowsToShow(area, kRecentHistory);
      if (rows.empty()) continue;
      AddRule(std::exchange(left, "├"), std::exchange(right, "┤"), CaptionOf(area));
      AddRows(area, rows);
    }
    AddRule("└", "┘", caption_);
    AddText(CursorNote(frame_.expected), CursorNote(frame_.actual));
    if (!MarginNote(frame_.expected).empty() || !MarginNote(frame_.actual).empty()) {
      AddText(MarginNote(frame_.expected), MarginNote(frame_.actual));
    }
    return out_;
  }

 private:
  std::string CaptionOf(Area area) const {
    if (area == Area::kHistory) return " history";
    if (area == Area::kHiddenScreen) return " hidden screen";
    return frame_.expected.modes.alternate_screen ? " alternate screen" : " screen";
  }

  std::string CursorNote(const State& state) const {
    if (!trace_.scope.Has(Field::kCursor)) return "";
    const bool pending = trace_.scope.Has(Field::kPendingWrap) && state.cursor.pending_wrap;
    return AsReported(state, Cat("cursor ", state.cursor.at.row, ",", state.cursor.at.col,
                                 pending ? " pending wrap" : ""));
  }

  std::string MarginNote(const State& state) const {
    const Margins& margins = state.margins;
    const Margins whole = {0, state.size.rows - 1, 0, state.size.cols - 1};
    if (!trace_.scope.Has(Field::kMargins) || margins == whole) return "";
    return AsReported(state, Cat("margins ", margins.top, "-", margins.bottom, ",", margins.left,
                                 "-", margins.right));
  }

  // `left` takes `left_width` columns.
  void AddLine(std::string_view label, const std::string& left, int left_width, bool differs,
               const std::string& right) {
    const int gap = std::max(std::max(width_ + 3, kNarrowestPanel) - left_width, 0);
    std::string line = Cat(std::string(6 - std::min<size_t>(label.size(), 6), ' '), label, " ",
                           left, std::string(gap, ' '), differs ? Red(" ≠ ") : "   ", right);
    line.erase(line.find_last_not_of(' ') + 1);
    out_ += line + "\n";
  }

  void AddText(const std::string& left, const std::string& right) {
    AddLine("", left, static_cast<int>(ToCodePoints(left).size()), false, right);
  }

  void AddRule(const char* left, const char* right, const std::string& caption) {
    std::string rule = left;
    for (int i = 0; i < width_; ++i) rule += "─";
    rule += right;
    AddText(rule, rule + caption);
  }

  bool IsDull(Area area, int index) const {
    const auto dull = [&](const State& state) {
      const Row* row = RowAt(state, area, index);
      return row != nullptr && row->wrap == Wrap::kNone && state.cursor.at.row != index &&
             RowText(*row).empty();
    };
    return !marks_.HasRow(area, index) && dull(frame_.expected) && dull(frame_.actual);
  }

  void AddRows(Area area, const std::vector<int>& rows) {
    int next = 0;
    for (const int row : rows) {
      if (rows.size() > kRowsAlwaysShown && row != rows.back() && IsDull(area, row)) continue;
      if (row != next) AddText("⋮", "⋮");
      next = row + 1;
      const std::set<int> columns = marks_.Columns(area, row);
      AddLine(Cat(row), DrawRow(frame_.expected, area, row, columns), width_ + 3,
              marks_.HasRow(area, row), DrawRow(frame_.actual, area, row, columns));
      if (columns.empty()) continue;
      std::string carets = "│";
      for (int col = first_col_; col < first_col_ + width_; ++col) {
        carets += columns.contains(col) ? Red("^") : " ";
      }
      AddLine("", carets + "│", width_ + 2, false, carets + "│");
    }
  }

  std::string DrawRow(const State& state, Area area, int index, const std::set<int>& marked) const {
    const Row* row = RowAt(state, area, index);
    std::string drawn = "│";
    const int end = first_col_ + width_;
    for (int col = first_col_; col < end; ++col) {
      if (row == nullptr || col >= std::ssize(row->cells)) {
        drawn += "░";
        continue;
      }
      const Cell& cell = row->cells[col];
      const bool whole = cell.width == 2 && col + 1 < std::min<int>(end, std::ssize(row->cells)) &&
                         row->cells[col + 1].width == 0;
      const std::string text = Drawable(cell.width == 0 ? "" : ToUtf8(cell.text), whole ? 2 : 1);
      std::string sgr = marked.contains(col) ? ";1;97;41" : StyleParameters(cell.style);
      if (area == Area::kScreen && state.cursor.at == Position{index, col}) sgr += ";7";
      drawn += color_ && !sgr.empty() ? Cat("\x1b[0", sgr, "m", text, "\x1b[0m") : text;
      if (whole) ++col;
    }
    const bool wrapped =
        row != nullptr && row->wrap != Wrap::kNone && trace_.scope.Has(Field::kSoftWrap);
    return drawn + (wrapped ? "│↩" : "│ ");
  }

  std::string Red(const std::string& text) const {
    return color_ ? "\x1b[1;31m" + text + "\x1b[0m" : text;
  }

  const Trace& trace_;
  const Frame& frame_;
  Marks marks_;
  bool color_;
  int first_col_ = 0;
  int width_ = 0;
  std::string caption_;
  std::string out_;
};

}  // namespace

std::string SideBySide(const Trace& trace, const Frame& frame, bool color) {
  const bool has_grids = !frame.expected.screen.empty() || !frame.actual.screen.empty();
  std::string out = has_grids ? GridPair(trace, frame, color).Draw() : "";
  const size_t listed = std::min(frame.differences.size(), kListedDifferences);
  for (size_t i = 0; i < listed; ++i) out += Cat("     ≠ ", InWords(frame.differences[i]), "\n");
  if (frame.differences.size() > listed) {
    out += Cat("       and ", frame.differences.size() - listed, " more\n");
  }
  return out;
}

}  // namespace gridcheck
