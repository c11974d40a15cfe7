#include "properties/internal/subjects/core/core_state.h"

#include <algorithm>
#include <cstring>

#include "model/extensions/answer_reader.h"
#include "model/state/diff.h"
#include "properties/internal/subjects/core/core_settings.h"

namespace gridcheck {
namespace {

// Both sides number colour kinds, attributes, underlines, wraps and character sets alike; a test
// holds them to it.
[[gnu::noinline]] void ReadStyle(const core::Terminal& terminal, const core::Style& from,
                                 Style& style) {
  style.foreground = {from.foreground.bits()};
  style.background = {from.background.bits()};
  style.underline_color = {from.underline_color.bits()};
  style.attributes = from.attributes | (from.is_protected() ? kProtected : 0);
  style.underline = static_cast<Underline>(from.underline);
  style.link.clear();
  if (from.link == core::kNoLink) return;
  const core::Link link = terminal.link(from.link);
  style.link.append(link.id).append(";").append(link.uri);
}

void ReadCursor(const core::Terminal& terminal, const core::Cursor& from, Cursor& cursor) {
  cursor.at = {from.row, from.col};
  cursor.pending_wrap = from.pending_wrap;
  cursor.origin_mode = from.origin_mode;
  for (int set = 0; set < 4; ++set)
    cursor.charsets.sets[set] = static_cast<Charset>(from.charset(set));
  cursor.charsets.shift = from.locking_shift();
  ReadStyle(terminal, from.pen, cursor.pen);
}

// Gives the cells of one state. Neighbours mostly share a style, so that is converted only when it
// changes.
class CellReader {
 public:
  explicit CellReader(const core::Terminal& terminal) : terminal_(terminal) {}

  void Read(const core::RowView& view, Row& row) {
    row.wrap = static_cast<Wrap>(view.wrap);
    row.cells.resize(view.size());
    for (int col = 0; Cell & cell : row.cells) {
      if (const core::Glyph glyph = view.glyphs[col]; !Equals(view, col++, cell)) {
        cell = {std::u32string(glyph.value() == 0 ? 0 : 1, glyph.value()), glyph.width(), style_};
        if (glyph.is_cluster()) cell.text = view.cluster(glyph);
      }
    }
  }

  [[gnu::flatten]] bool Equals(const core::RowView& view, const Row& row) {
    if (row.wrap != static_cast<Wrap>(view.wrap) || std::ssize(row.cells) != view.size())
      return false;
    for (int col = 0; const Cell& cell : row.cells) {
      if (!Equals(view, col++, cell)) return false;
    }
    return true;
  }

 private:
  bool Equals(const core::RowView& view, int col, const Cell& cell) {
    static_assert(std::has_unique_object_representations_v<core::Style>);
    if (std::memcmp(&view.styles[col], &converted_, sizeof converted_) != 0) {
      ReadStyle(terminal_, converted_ = view.styles[col], style_);
    }
    const auto& [text, width, style] = cell;
    const core::Glyph glyph = view.glyphs[col];
    if (style != style_ || width != glyph.width()) return false;
    // A right half has the value 0, which is also what ends an empty string.
    return glyph.is_cluster() ? text == view.cluster(glyph)
                              : text.size() <= 1 && text[0] == glyph.value();
  }

  const core::Terminal& terminal_;
  core::Style converted_;
  Style style_;  // What `converted_` makes.
};

core::Screen HiddenScreenOf(const core::State& state) {
  return state.screen == core::Screen::kMain ? core::Screen::kAlternate : core::Screen::kMain;
}

}  // namespace

core::Options OptionsFor(const Config& config, const Policy& policy) {
  return {.cols = config.size.cols,
          .rows = config.size.rows,
          .history_rows = config.history_limit,
          .cluster_code_points = config.cluster_limit,
          .allow_checksums = true,
          .kitty_keyboard = true,
          .erase_keeps_pending_wrap = policy.erase_keeps_pending_wrap,
          .erase_ends_line_above = policy.erase_ends_line_above};
}

Style StyleOf(const core::Terminal& terminal, const core::Style& from) {
  Style style;
  ReadStyle(terminal, from, style);
  return style;
}

void CoreReader::OnReply(std::string_view reply) {
  std::vector<Answer>& replies = registers_.replies;
  AppendAnswers(reply, replies);
  if (replies.empty() || replies.back().query != OpKind::kCpr) return;
  if (const std::vector<int>& numbers = replies.back().numbers; numbers.size() == 2) {
    registers_.cursor_report = {numbers[0] - 1, numbers[1] - 1};
  }
}

void CoreReader::ForgetReplies() {
  registers_.replies.clear();
  registers_.cursor_report.reset();
}

void CoreReader::ReadRegisters(const core::Terminal& terminal, Registers& registers) const {
  const core::State& source = terminal.state();
  registers.size = {source.cols, source.rows};
  ReadCursor(terminal, source.cursor, registers.cursor);
  for (size_t screen = 0; screen < registers.saved.size(); ++screen) {
    registers.saved[screen].reset();
    if (const auto& saved = source.saved_cursors[screen])
      ReadCursor(terminal, *saved, registers.saved[screen].emplace());
  }
  const auto [top, bottom, left, right] = source.margins;
  registers.margins = {top, bottom, left, right};
  registers.modes = {.autowrap = source.modes.autowrap,
                     .left_right_margins = source.modes.left_right_margins,
                     .insert = source.modes.insert,
                     .newline = source.modes.newline,
                     .reverse_wrap = source.modes.reverse_wrap,
                     .graphemes = source.modes.grapheme_clusters,
                     .alternate_screen = source.screen == core::Screen::kAlternate};
  registers.tab_stops = source.tab_stops;
  registers.mark_target.reset();
  if (const auto& target = source.mark_target) registers.mark_target = {target->row, target->col};
  registers.repeatable = source.open_code_point;
  registers.cursor_report = registers_.cursor_report;
  registers.replies = registers_.replies;
  registers.single_shift = source.single_shift;
  registers.guard = static_cast<Guard>(source.protection);
  registers.rectangular_extent = source.rectangular_extent;
  ReadCoreSettings(source, registers.settings);
}

void CoreReader::Read(const core::Terminal& terminal, State& state) {
  ReadRegisters(terminal, state);
  CellReader cells(terminal);
  state.screen.resize(state.size.rows);
  state.hidden_screen.resize(state.size.rows);
  state.history.resize(terminal.history_size());
  for (int row = 0; row < state.size.rows; ++row) {
    cells.Read(terminal.row(row), state.screen[row]);
    cells.Read(terminal.row(HiddenScreenOf(terminal.state()), row), state.hidden_screen[row]);
  }
  for (int index = 0; Row & row : state.history)
    cells.Read(terminal.history_row(index++, buffer_), row);
}

bool CoreReader::Equals(const core::Terminal& terminal, const State& expected, Scope scope,
                        size_t newest) {
  ReadRegisters(terminal, registers_);
  const core::State& source = terminal.state();
  CellReader cells(terminal);
  const auto same_rows = [&](const auto& rows, int count, auto view_of, size_t last = SIZE_MAX) {
    int index = count - static_cast<int>(std::min<size_t>(count, last));
    return std::ssize(rows) == count &&
           std::all_of(rows.begin() + index, rows.end(),
                       [&](const Row& row) { return cells.Equals(view_of(index++), row); });
  };
  return SameRegisters(expected, registers_, scope) &&
         same_rows(expected.screen, source.rows, [&](int row) { return terminal.row(row); }) &&
         (!scope.Has(Field::kHiddenScreen) ||
          same_rows(expected.hidden_screen, source.rows,
                    [&](int row) { return terminal.row(HiddenScreenOf(source), row); })) &&
         same_rows(
             expected.history, terminal.history_size(),
             [&](int row) { return terminal.history_row(row, buffer_); }, newest);
}

bool CoreReader::ChangesEqual(core::Terminal& terminal, const State& expected, Scope scope) {
  ReadRegisters(terminal, registers_);
  CellReader cells(terminal);
  const int cursor_row = expected.cursor.at.row;
  const auto same_row = [&](int row) {
    return cells.Equals(terminal.row(row), expected.screen[row]);
  };
  return SameRegisters(expected, registers_, scope) &&
         std::ssize(expected.history) == terminal.history_size() && same_row(cursor_row) &&
         std::ranges::all_of(terminal.TakeChangedRows(),
                             [&](int row) { return row == cursor_row || same_row(row); });
}

}  // namespace gridcheck
