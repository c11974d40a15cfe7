#include "tools/internal/playback/rendering.h"

#include <nlohmann/json.hpp>

namespace gridcheck {
namespace {

using RenderJson = nlohmann::ordered_json;

template <typename Cells>
RenderedRow RenderRow(std::string text, bool wrapped, const Cells& cells, int cols) {
  RenderedRow row = {std::move(text), wrapped};
  for (int col = 0; col < cols; ++col) {
    const int width = cells[col].width;
    // On a grid of one column a wide character is whole in its one cell.
    if (width == 2 && cols > 1 && (col + 1 == cols || cells[col + 1].width != 0)) {
      row.lone_left_halves.push_back(col);
    }
    if (width == 0 && (col == 0 || cells[col - 1].width != 2)) row.lone_right_halves.push_back(col);
  }
  return row;
}

RenderedRow RenderRow(const core::RowView& row) {
  return RenderRow(row.Text(), row.wrap != core::Wrap::kNone, row, row.size());
}

RenderedRow RenderRow(const Row& row) {
  return RenderRow(RowText(row), row.wrap != Wrap::kNone, row.cells,
                   static_cast<int>(row.cells.size()));
}

RenderJson RowTexts(const std::vector<RenderedRow>& rows) {
  RenderJson texts = RenderJson::array();
  for (const RenderedRow& row : rows) texts.push_back(row.text);
  return texts;
}

RenderJson WrappedIndices(const std::vector<RenderedRow>& rows) {
  RenderJson indices = RenderJson::array();
  for (size_t i = 0; i < rows.size(); ++i) {
    if (rows[i].wrapped) indices.push_back(i);
  }
  return indices;
}

// History rows are negative.
RenderJson Orphans(const Rendering& rendering) {
  RenderJson orphans = RenderJson::array();
  int64_t index = -std::ssize(rendering.history);
  for (const auto* rows : {&rendering.history, &rendering.screen}) {
    for (const RenderedRow& row : *rows) {
      for (const int col : row.lone_left_halves) orphans.push_back({index, col, "left"});
      for (const int col : row.lone_right_halves) orphans.push_back({index, col, "right"});
      ++index;
    }
  }
  return orphans;
}

std::string RenderingJson(const Rendering& rendering) {
  RenderJson json = {{"cols", rendering.size.cols}, {"rows", rendering.size.rows}};
  const auto put = [&](const char* name, Scope needs, RenderJson value) {
    json[name] = (rendering.scope & needs) == needs ? std::move(value) : RenderJson();
  };
  const Margins& margins = rendering.margins;
  put("screen", {}, RowTexts(rendering.screen));
  put("cursor", {Field::kCursor}, {rendering.cursor.row, rendering.cursor.col});
  put("pending_wrap", {Field::kPendingWrap}, rendering.pending_wrap);
  put("history", {Field::kHistory}, RowTexts(rendering.history));
  put("wrapped", {Field::kSoftWrap}, WrappedIndices(rendering.screen));
  put("history_wrapped", {Field::kSoftWrap, Field::kHistory}, WrappedIndices(rendering.history));
  put("margins", {Field::kMargins}, {margins.top, margins.bottom, margins.left, margins.right});
  put("origin_mode", {Field::kOriginMode}, rendering.origin_mode);
  put("orphans", {Field::kWidth}, Orphans(rendering));
  put("alternate_screen", {Field::kAlternateScreen}, rendering.alternate_screen);
  put("title", {Field::kTitle}, rendering.title);
  return json.dump(-1, ' ', false, RenderJson::error_handler_t::replace) + "\n";
}

}  // namespace

Rendering RenderingOf(const core::Terminal& terminal) {
  const core::State& state = terminal.state();
  const core::Margins& margins = state.margins;
  Rendering rendering = {.size = {state.cols, state.rows},
                         .cursor = {state.cursor.row, state.cursor.col},
                         .margins = {margins.top, margins.bottom, margins.left, margins.right},
                         .pending_wrap = state.cursor.pending_wrap,
                         .origin_mode = state.cursor.origin_mode,
                         .alternate_screen = state.screen == core::Screen::kAlternate,
                         .title = state.title};
  for (int i = 0; i < state.rows; ++i) rendering.screen.push_back(RenderRow(terminal.row(i)));
  core::RowBuffer buffer;
  for (int i = 0; i < terminal.history_size(); ++i) {
    rendering.history.push_back(RenderRow(terminal.history_row(i, buffer)));
  }
  return rendering;
}

Rendering RenderingOf(const State& state, Scope scope) {
  Rendering rendering = {.scope = scope,
                         .size = state.size,
                         .cursor = state.cursor.at,
                         .margins = state.margins,
                         .pending_wrap = state.cursor.pending_wrap,
                         .origin_mode = state.cursor.origin_mode,
                         .alternate_screen = state.modes.alternate_screen,
                         .title = state.settings.title};
  for (const Row& row : state.screen) rendering.screen.push_back(RenderRow(row));
  for (const Row& row : state.history) rendering.history.push_back(RenderRow(row));
  return rendering;
}

std::string Format(const Rendering& rendering, const RenderStyle& style) {
  if (style.format == "json") return RenderingJson(rendering);
  std::string text;
  if (style.with_history) {
    for (const RenderedRow& row : rendering.history) text += row.text + "\n";
  }
  for (const RenderedRow& row : rendering.screen) text += row.text + "\n";
  return text;
}

}  // namespace gridcheck
