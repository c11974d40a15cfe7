#include "tools/internal/playback/rendering.h"

#include <nlohmann/json.hpp>
#include <utility>

#include "model/base/cat.h"
#include "model/state/style_text.h"
#include "properties/internal/subjects/core/core_state.h"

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

void AddStyle(int col, const Style& style, std::vector<StyleRun>& runs) {
  if (style == Style()) return;
  if (runs.empty() || runs.back().col + runs.back().length != col || runs.back().style != style) {
    runs.push_back({col, 0, style});
  }
  ++runs.back().length;
}

RenderedRow RenderRow(const core::Terminal& terminal, const core::RowView& view, bool with_styles) {
  RenderedRow row = RenderRow(view.Text(), view.wrap != core::Wrap::kNone, view, view.size());
  for (int col = 0; with_styles && col < view.size(); ++col) {
    AddStyle(col, StyleOf(terminal, view.styles[col]), row.styles);
  }
  return row;
}

RenderedRow RenderRow(const Row& from, bool with_styles) {
  const int cols = static_cast<int>(from.cells.size());
  RenderedRow row = RenderRow(RowText(from), from.wrap != Wrap::kNone, from.cells, cols);
  for (int col = 0; with_styles && col < cols; ++col)
    AddStyle(col, from.cells[col].style, row.styles);
  return row;
}

// With the names and values of the adapter protocol.
void PutStyle(const Style& style, RenderJson& json) {
  for (const auto& [name, color] : {std::pair{"fg", style.foreground},
                                    {"bg", style.background},
                                    {"underline_color", style.underline_color}}) {
    if (color.kind() == Color::Kind::kDefault) continue;
    const bool rgb = color.kind() == Color::Kind::kRgb;
    json[name] = rgb ? RenderJson(ColorText(color)) : RenderJson(color.value());
  }
  for (unsigned bit = kBold; const char* name : {"bold", "dim", "italic", "blink", "inverse",
                                                 "invisible", "strike", "overline", "protected"}) {
    if ((style.attributes & bit) != 0) json[name] = true;
    bit <<= 1U;
  }
  if (style.underline != Underline::kNone) json["underline"] = static_cast<int>(style.underline);
  if (!style.link.empty()) json["link"] = style.link;
}

// History rows are negative.
RenderJson StyleRuns(const Rendering& rendering) {
  RenderJson runs = RenderJson::array();
  int64_t index = -std::ssize(rendering.history);
  for (const auto* rows : {&rendering.history, &rendering.screen}) {
    for (const RenderedRow& row : *rows) {
      for (const auto& [col, length, style] : row.styles) {
        runs.push_back({{"row", index}, {"col", col}, {"length", length}});
        PutStyle(style, runs.back());
      }
      ++index;
    }
  }
  return runs;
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
  if (rendering.has_styles) {
    const bool shown = (rendering.scope & FieldsOf<Style>()) != Scope();
    json["styles"] = shown ? StyleRuns(rendering) : RenderJson();
  }
  return json.dump(-1, ' ', false, RenderJson::error_handler_t::replace) + "\n";
}

}  // namespace

Rendering RenderingOf(const core::Terminal& terminal, bool with_styles) {
  const core::State& state = terminal.state();
  const core::Margins& margins = state.margins;
  Rendering rendering = {.size = {state.cols, state.rows},
                         .cursor = {state.cursor.row, state.cursor.col},
                         .margins = {margins.top, margins.bottom, margins.left, margins.right},
                         .pending_wrap = state.cursor.pending_wrap,
                         .origin_mode = state.cursor.origin_mode,
                         .alternate_screen = state.screen == core::Screen::kAlternate,
                         .title = state.title,
                         .has_styles = with_styles};
  for (int i = 0; i < state.rows; ++i)
    rendering.screen.push_back(RenderRow(terminal, terminal.row(i), with_styles));
  core::RowBuffer buffer;
  for (int i = 0; i < terminal.history_size(); ++i) {
    rendering.history.push_back(RenderRow(terminal, terminal.history_row(i, buffer), with_styles));
  }
  return rendering;
}

Rendering RenderingOf(const State& state, Scope scope, bool with_styles) {
  Rendering rendering = {.scope = scope,
                         .size = state.size,
                         .cursor = state.cursor.at,
                         .margins = state.margins,
                         .pending_wrap = state.cursor.pending_wrap,
                         .origin_mode = state.cursor.origin_mode,
                         .alternate_screen = state.modes.alternate_screen,
                         .title = state.settings.title,
                         .has_styles = with_styles};
  for (const Row& row : state.screen) rendering.screen.push_back(RenderRow(row, with_styles));
  for (const Row& row : state.history) rendering.history.push_back(RenderRow(row, with_styles));
  return rendering;
}

absl::Status RenderStyle::Check() const {
  return with_styles && format != "json" ? BadInput("--with-styles needs --format json")
                                         : absl::OkStatus();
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
