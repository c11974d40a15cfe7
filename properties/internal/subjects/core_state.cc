#include "properties/internal/subjects/core_state.h"

#include <algorithm>
#include <string>

#include "absl/strings/numbers.h"
#include "absl/strings/strip.h"
#include "model/internal/cat.h"
#include "properties/internal/subjects/core_matcher.h"
#include "properties/internal/subjects/core_terms.h"

namespace gridcheck {
namespace {

// Both sides number colour kinds, attributes, underlines and wraps alike; a test holds them to it.
Style LookOf(const core::Style& style) {
  return {.foreground = {style.foreground.bits()},
          .background = {style.background.bits()},
          .underline_color = {style.underline_color.bits()},
          .attributes = style.attributes,
          .underline = static_cast<Underline>(style.underline)};
}

Style StyleOf(const core::Terminal& terminal, const core::Style& style, TextPool& pool) {
  Style result = LookOf(style);
  if (style.link != core::kNoLink) {
    const core::Link link = terminal.link(style.link);
    result.link = pool.InternLink(Cat(link.id, ";", link.uri));
  }
  return result;
}

Cursor CursorOf(const core::Terminal& terminal, const core::Cursor& cursor, TextPool& pool) {
  Cursor result = PlainCursorOf(cursor);
  result.pen = StyleOf(terminal, cursor.pen, pool);
  return result;
}

void ReadSettings(const core::State& state, Settings& settings) {
  const core::Modes& modes = state.modes;
  settings.title = state.title;
  settings.cursor_shape = static_cast<int>(state.cursor_shape);
  settings.cursor_visible = modes.cursor_visible;
  settings.application_keypad = modes.application_keypad;
  settings.private_modes.clear();
  for (const int mode : {modes.application_cursor_keys ? 1 : 0, modes.reverse_video ? 5 : 0,
                         static_cast<int>(modes.mouse_tracking), modes.focus_events ? 1004 : 0,
                         static_cast<int>(modes.mouse_encoding), modes.bracketed_paste ? 2004 : 0,
                         modes.synchronized_output ? 2026 : 0}) {
    if (mode != 0) settings.private_modes.push_back(mode);
  }
  std::ranges::sort(settings.private_modes);
}

void ReadCoreRow(const core::Terminal& terminal, const core::RowView& view, Row& row,
                 TextPool& pool) {
  row.wrap = static_cast<Wrap>(view.wrap);
  row.cells.resize(view.size());
  for (int col = 0; col < view.size(); ++col) {
    const core::Glyph glyph = view.glyphs[col];
    const char32_t text =
        glyph.is_cluster() ? pool.InternCluster(view.cluster(glyph)) : glyph.value();
    row.cells[col] = {text, glyph.width(), StyleOf(terminal, view.styles[col], pool)};
  }
}

}  // namespace

core::Options OptionsFor(const Config& config) {
  return {.cols = config.size.cols,
          .rows = config.size.rows,
          .history_rows = config.history_limit,
          .cluster_code_points = config.cluster_limit};
}

void CoreReader::OnReply(std::string_view reply) {
  absl::string_view numbers = ForAbseil(reply);
  if (!absl::ConsumePrefix(&numbers, "\x1b[") || !absl::ConsumeSuffix(&numbers, "R")) return;
  const size_t split = numbers.find(';');
  Position report;
  if (split != absl::string_view::npos && absl::SimpleAtoi(numbers.substr(0, split), &report.row) &&
      absl::SimpleAtoi(numbers.substr(split + 1), &report.col)) {
    cursor_report_ = {report.row - 1, report.col - 1};
  }
}

void CoreReader::Read(const core::Terminal& terminal, State& state) {
  const core::State& source = terminal.state();
  TextPool& pool = state.pool;
  pool.Clear();
  state.size = {source.cols, source.rows};
  state.screen.resize(source.rows);
  state.hidden_screen.resize(source.rows);
  for (int row = 0; row < source.rows; ++row) {
    ReadCoreRow(terminal, terminal.row(row), state.screen[row], pool);
    ReadCoreRow(terminal, terminal.row(HiddenScreenOf(source), row), state.hidden_screen[row],
                pool);
  }
  state.history.resize(terminal.history_size());
  for (int row = 0; row < terminal.history_size(); ++row) {
    ReadCoreRow(terminal, terminal.history_row(row, buffer_), state.history[row], pool);
  }
  state.cursor = CursorOf(terminal, source.cursor, pool);
  for (size_t screen = 0; screen < state.saved.size(); ++screen) {
    state.saved[screen].reset();
    if (const auto& saved = source.saved_cursors[screen]) {
      state.saved[screen] = CursorOf(terminal, *saved, pool);
    }
  }
  state.margins = MarginsOf(source.margins);
  state.modes = ModesOf(source);
  state.tab_stops = source.tab_stops;
  state.mark_target = MarkTargetOf(source);
  state.repeatable = source.open_code_point;
  state.cursor_report = cursor_report_;
  ReadSettings(source, state.settings);
}

bool CoreReader::Matches(const core::Terminal& terminal, const State& expected) {
  return cursor_report_ == expected.cursor_report && CoreMatches(terminal, expected, buffer_);
}

}  // namespace gridcheck
