#include "properties/internal/waivers/facts.h"

#include <algorithm>

#include "model/base/text.h"
#include "properties/internal/waivers/row_count_memo.h"
#include "properties/internal/waivers/sgr_codes.h"

namespace gridcheck {
namespace {

const Row& CursorRow(const State& state) { return state.screen[state.cursor.at.row]; }

Cursor SavedCursor(const State& state) {
  return state.saved[state.modes.alternate_screen ? 1 : 0].value_or(Cursor());
}

bool UsesGraphics(const Cursor& cursor) { return cursor.charsets != Charsets(); }

template <typename Test>
int64_t CountRows(const State& state, Test test) {
  return std::ranges::count_if(state.history, test) + std::ranges::count_if(state.screen, test) +
         std::ranges::count_if(state.hidden_screen, test);
}

template <typename Test>
int64_t RowsWithCell(const State& state, Test test) {
  return CountRows(state, [&](const Row& row) { return std::ranges::any_of(row.cells, test); });
}

bool IsWideCell(const Cell& cell) { return cell.width == 2; }
bool IsClusterCell(const Cell& cell) { return cell.text.size() > 1; }
bool IsProtectedCell(const Cell& cell) { return IsProtected(cell.style); }
bool IsStyledBlank(const Cell& cell) { return cell.text == U" " && cell.style != Style(); }

int64_t FirstCodePoint(const Op& op) {
  std::string_view text = op.text;
  return op.kind == OpKind::kPrint && !op.text.empty() ? PopCodePoint(text) : int64_t{-1};
}

// Of the text, or of what REP would repeat.
int64_t PrintedWidth(const Moment& moment) {
  const bool repeats = moment.op.kind == OpKind::kRep && moment.state.repeatable != 0;
  const int64_t code_point = repeats ? moment.state.repeatable : FirstCodePoint(moment.op);
  return code_point < 0 ? -1 : WidthOf(static_cast<char32_t>(code_point));
}

int64_t TargetLength(const State& state) {
  if (!state.mark_target) return 0;
  const Cell& cell = state.screen[state.mark_target->row].cells[state.mark_target->col];
  return std::ssize(cell.text);
}

bool TabsChanged(const State& state) {
  for (int col = 1; col < state.size.cols; ++col) {
    if ((state.tab_stops[col] != 0) != (col % 8 == 0)) return true;
  }
  return false;
}

int64_t ParameterCount(const Op& op) {
  const auto separates = [](char c) { return c == ';' || c == ':'; };
  // Text is asked about a character at a time, and is its own bytes.
  if (op.kind == OpKind::kPrint) return 1 + std::ranges::count_if(op.text, separates);
  return 1 + std::ranges::count_if(WireBytes(op), separates);
}

// The model cannot tell a printed space from a blank, but it knows that text has reached an edge.
bool FilledARow(const Situations& so_far) {
  return so_far.Count(Situation::kWrap) + so_far.Count(Situation::kPendingWrapCancelled) +
             so_far.Count(Situation::kOverwriteWithoutAutowrap) >
         0;
}

// A row of the table. Its expression sees the moment `m` and the state `s`.
#define GRIDCHECK_FACT(name, expression)         \
  Fact {                                         \
    name, [](const Moment& m) -> int64_t {       \
      [[maybe_unused]] const State& s = m.state; \
      return static_cast<int64_t>(expression);   \
    }                                            \
  }
#define GRIDCHECK_ROWS(name, expression) \
  GRIDCHECK_FACT(name, RowCountMemo::Recall(name, [&]() -> int64_t { return expression; }))

constexpr Fact kFacts[] = {
    GRIDCHECK_FACT("arg1", m.op.args[0]),
    GRIDCHECK_FACT("arg2", m.op.args[1]),
    GRIDCHECK_FACT("count", std::max<Arg>(m.op.args[0], 1)),
    GRIDCHECK_FACT("code_point", FirstCodePoint(m.op)),
    GRIDCHECK_FACT("width", PrintedWidth(m)),
    GRIDCHECK_FACT("length", WireBytes(m.op).size()),
    GRIDCHECK_FACT("parameters", ParameterCount(m.op)),
    GRIDCHECK_FACT("malformed_sgr", IsMalformedSgr(m.op)),
    GRIDCHECK_FACT("bright_sgr", HasBrightSgrCode(m.op)),
    GRIDCHECK_FACT("empty_sgr", HasEmptySgrCode(m.op)),
    GRIDCHECK_FACT("valid_utf8", IsValidUtf8(m.op.text)),
    GRIDCHECK_FACT("inside_sequence", m.inside_sequence),
    GRIDCHECK_FACT("inside_character", m.inside_character),

    GRIDCHECK_FACT("cols", s.size.cols),
    GRIDCHECK_FACT("rows", s.size.rows),
    GRIDCHECK_FACT("history", s.history.size()),
    GRIDCHECK_FACT("row", s.cursor.at.row + 1),
    GRIDCHECK_FACT("col", s.cursor.at.col + 1),
    GRIDCHECK_FACT("top", s.margins.top + 1),
    GRIDCHECK_FACT("bottom", s.margins.bottom + 1),
    GRIDCHECK_FACT("left", s.margins.left + 1),
    GRIDCHECK_FACT("right", s.margins.right + 1),
    GRIDCHECK_FACT("region", s.margins.top > 0 || s.margins.bottom < s.size.rows - 1),
    GRIDCHECK_FACT("slice", s.margins.left > 0 || s.margins.right < s.size.cols - 1),

    GRIDCHECK_FACT("pending_wrap", s.cursor.pending_wrap),
    GRIDCHECK_FACT("origin_mode", s.cursor.origin_mode),
    GRIDCHECK_FACT("autowrap", s.modes.autowrap),
    GRIDCHECK_FACT("left_right_mode", s.modes.left_right_margins),
    GRIDCHECK_FACT("insert_mode", s.modes.insert),
    GRIDCHECK_FACT("newline_mode", s.modes.newline),
    GRIDCHECK_FACT("reverse_wrap_mode", s.modes.reverse_wrap),
    GRIDCHECK_FACT("grapheme_mode", s.modes.graphemes),
    GRIDCHECK_FACT("alternate_screen", s.modes.alternate_screen),
    GRIDCHECK_FACT("graphics", UsesGraphics(s.cursor)),
    GRIDCHECK_FACT("single_shift", s.single_shift),
    GRIDCHECK_FACT("tabs_changed", TabsChanged(s)),
    GRIDCHECK_FACT("pen", s.cursor.pen != Style()),
    GRIDCHECK_FACT("pen_background", s.cursor.pen.background != Color()),
    GRIDCHECK_FACT("pen_link", !s.cursor.pen.link.empty()),
    GRIDCHECK_FACT("pen_protected", IsProtected(s.cursor.pen)),
    GRIDCHECK_FACT("repeatable", s.repeatable),
    GRIDCHECK_FACT("target_length", TargetLength(s)),

    GRIDCHECK_FACT("saved", s.saved[s.modes.alternate_screen ? 1 : 0].has_value()),
    GRIDCHECK_FACT("saved_elsewhere", s.saved[s.modes.alternate_screen ? 0 : 1].has_value()),
    GRIDCHECK_FACT("saved_pending_wrap", SavedCursor(s).pending_wrap),
    GRIDCHECK_FACT("saved_origin_mode", SavedCursor(s).origin_mode),
    GRIDCHECK_FACT("saved_graphics", UsesGraphics(SavedCursor(s))),

    GRIDCHECK_FACT("saved_row", SavedCursor(s).at.row + 1),
    GRIDCHECK_FACT("saved_col", SavedCursor(s).at.col + 1),
    GRIDCHECK_FACT("saved_pen", SavedCursor(s).pen != Style()),
    GRIDCHECK_FACT("saved_pen_link", !SavedCursor(s).pen.link.empty()),

    GRIDCHECK_FACT("cell_width", CursorRow(s).cells[s.cursor.at.col].width),
    GRIDCHECK_FACT("text_end", TextEnd(CursorRow(s))),
    GRIDCHECK_ROWS("hidden_text", std::ranges::any_of(s.hidden_screen, TextEnd)),
    GRIDCHECK_FACT("row_wrapped", CursorRow(s).wrap != Wrap::kNone),
    GRIDCHECK_FACT("row_has_wide", std::ranges::any_of(CursorRow(s).cells, IsWideCell)),
    GRIDCHECK_ROWS("wrapped_rows", CountRows(s, [](auto& row) { return row.wrap != Wrap::kNone; })),
    GRIDCHECK_ROWS("full_rows", CountRows(s, [](auto& row) { return row.cells.back() != Cell(); })),
    GRIDCHECK_FACT("filled_a_row", FilledARow(m.situations)),
    GRIDCHECK_ROWS("dim_rows", RowsWithCell(s, [](auto& c) { return c.style.attributes & kDim; })),
    GRIDCHECK_ROWS("wide_rows", RowsWithCell(s, IsWideCell)),
    GRIDCHECK_ROWS("cluster_rows", RowsWithCell(s, IsClusterCell)),
    GRIDCHECK_ROWS("styled_rows", RowsWithCell(s, [](auto& c) { return c.style != Style(); })),
    GRIDCHECK_ROWS("styled_blank_rows", RowsWithCell(s, IsStyledBlank)),
    GRIDCHECK_ROWS("protected_rows", RowsWithCell(s, IsProtectedCell)),
    GRIDCHECK_ROWS("link_rows", RowsWithCell(s, [](auto& c) { return !c.style.link.empty(); })),
};

#undef GRIDCHECK_ROWS
#undef GRIDCHECK_FACT

}  // namespace

std::span<const Fact> AllFacts() { return kFacts; }

}  // namespace gridcheck
