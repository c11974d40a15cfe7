// The C interface: reading a terminal, and encoding input for it.

#include <algorithm>
#include <cstring>
#include <optional>

#include "gridcheck/core/input.h"
#include "gridcheck/core/snapshot.h"
#include "gridcheck/core/text.h"
#include "impl/c/handle.h"
#include "impl/internal/control/modes.h"
#include "impl/internal/terminal_access.h"

namespace gridcheck::core::internal {
namespace {

RowView RowOf(gridcheck_terminal& handle, int64_t number) {
  const Terminal& terminal = handle.terminal;
  Require(number >= terminal.first_row_number() && number < terminal.end_row_number(),
          "the terminal has no row of that number");
  return terminal.numbered_row(number, handle.buffer);
}

// Each cell's text, link id and URI are written to `bytes`, and pointed to once that stays put.
void ReadCells(const RowView& row, gridcheck_terminal& handle) {
  std::string& bytes = handle.bytes;
  bytes.clear();
  const auto starts_link = [&](int col) {
    return col == 0 || row.styles[col].link != row.styles[col - 1].link;
  };
  for (int col = 0; col < row.size(); ++col) {
    row.AppendText(col, col + 1, bytes);
    bytes += '\0';
    if (!starts_link(col)) continue;
    const Link link = handle.terminal.link(row.styles[col].link);
    bytes.append(link.id).append(1, '\0').append(link.uri).append(1, '\0');
  }
  const char* next = bytes.data();
  const auto take = [&next] { return std::exchange(next, next + std::strlen(next) + 1); };
  handle.cells.resize(row.size());
  for (int col = 0; col < row.size(); ++col) {
    const Style& style = row.styles[col];
    handle.cells[col] = {
        .text = take(),
        .width = row.glyphs[col].width(),
        .foreground = style.foreground.bits(),
        .background = style.background.bits(),
        .underline_color = style.underline_color.bits(),
        .attributes = style.attributes | (style.is_protected() ? unsigned{GRIDCHECK_PROTECTED} : 0),
        .underline = static_cast<int>(style.underline),
        .link_id = starts_link(col) ? take() : handle.cells[col - 1].link_id,
        .link_uri = starts_link(col) ? take() : handle.cells[col - 1].link_uri};
  }
}

bool IsModeSet(gridcheck_terminal* handle, Mode::Family family, int number) {
  return Reading(handle, [&] {
    const State& state = handle->terminal.state();
    const Mode* const mode = FindMode(family, number, state.conformance_level);
    return mode != nullptr && IsSet(*mode, state);
  });
}

// For the calls that give bytes.
template <typename Body>
gridcheck_bytes Giving(gridcheck_terminal* handle, Body body) {
  return Reading(handle, [&] { return handle->Give(body(handle->terminal)); });
}

}  // namespace

extern "C" {

const gridcheck_state* gridcheck_get_state(gridcheck_terminal* terminal) {
  return Reading(terminal, [&] {
    const Terminal& core = terminal->terminal;
    const State& state = core.state();
    terminal->state = {.cols = state.cols,
                       .rows = state.rows,
                       .cursor_row = state.cursor.row,
                       .cursor_col = state.cursor.col,
                       .cursor_shape = static_cast<int>(state.cursor_shape),
                       .pending_wrap = state.cursor.pending_wrap,
                       .alternate_screen = state.screen == Screen::kAlternate,
                       .margin_top = state.margins.top,
                       .margin_bottom = state.margins.bottom,
                       .margin_left = state.margins.left,
                       .margin_right = state.margins.right,
                       .modify_other_keys = state.modes.modify_other_keys,
                       .keyboard_flags = state.keyboard_flags(),
                       .first_row = core.first_row_number(),
                       .top_row = core.top_row_number(),
                       .cursor_place = ToC(core.cursor_place()),
                       .title = state.title.c_str()};
    return &terminal->state;
  });
}

bool gridcheck_dec_mode(gridcheck_terminal* terminal, int number) {
  return IsModeSet(terminal, Mode::kDec, number);
}

bool gridcheck_ansi_mode(gridcheck_terminal* terminal, int number) {
  return IsModeSet(terminal, Mode::kAnsi, number);
}

int32_t gridcheck_color(gridcheck_terminal* terminal, int number) {
  const auto read = [&] {
    Require(number >= 0 && number <= kCursorColor, "a colour's number must be from 0 to 258");
    return std::optional(static_cast<int32_t>(terminal->terminal.color(number) & 0xFFFFFF));
  };
  return Reading(terminal, read).value_or(-1);
}

const gridcheck_row* gridcheck_get_row(gridcheck_terminal* terminal, int64_t number) {
  return Reading(terminal, [&] {
    const RowView row = RowOf(*terminal, number);
    ReadCells(row, *terminal);
    terminal->row = {terminal->cells.data(), row.size(), row.wrap != Wrap::kNone};
    return &terminal->row;
  });
}

gridcheck_bytes gridcheck_styled_row(gridcheck_terminal* terminal, int64_t number) {
  return Giving(terminal,
                [&](const Terminal& core) { return StyledRow(core, RowOf(*terminal, number)); });
}

gridcheck_bytes gridcheck_text(gridcheck_terminal* terminal, gridcheck_place begin,
                               gridcheck_place end) {
  return Giving(terminal, [&](const Terminal& core) {
    Excerpt excerpt = ExcerptOf(core, FromC(begin), FromC(end));
    Require(excerpt.lost == nullptr, excerpt.lost);
    return std::move(excerpt.text);
  });
}

gridcheck_bytes gridcheck_text_left(gridcheck_terminal* terminal, gridcheck_place begin,
                                    gridcheck_place end) {
  return Giving(terminal,
                [&](const Terminal& core) { return Text(core, FromC(begin), FromC(end)); });
}

bool gridcheck_track(gridcheck_terminal* terminal, gridcheck_place* place) {
  return Reading(terminal, [&] {
    if (place == nullptr) throw std::invalid_argument("the place is NULL");
    const std::optional<Place> tracked = terminal->terminal.Track(FromC(*place));
    if (!tracked) throw std::invalid_argument("the terminal has no such cell");
    *place = ToC(*tracked);
    return true;
  });
}

bool gridcheck_locate(gridcheck_terminal* terminal, gridcheck_place place, gridcheck_place* now,
                      bool* alternate) {
  return Reading(terminal, [&] {
    const std::optional<Location> found = terminal->terminal.Locate(FromC(place));
    if (!found) throw std::invalid_argument("the place's text is gone");
    if (now != nullptr) *now = ToC(found->place);
    if (alternate != nullptr) *alternate = found->screen == Screen::kAlternate;
    return true;
  });
}

const gridcheck_changes* gridcheck_take_changes(gridcheck_terminal* terminal) {
  return Reading(terminal, [&] {
    Changes changes = terminal->terminal.TakeChanges();
    std::vector<int>& rows = terminal->changed_rows = std::move(changes.rows);
    terminal->changes = {changes.scrolled, changes.top, changes.bottom, rows.data(),
                         static_cast<int>(rows.size())};
    return &terminal->changes;
  });
}

gridcheck_bytes gridcheck_snapshot(gridcheck_terminal* terminal, int history_rows, unsigned flags) {
  return Giving(terminal, [&](const Terminal& core) {
    Require(flags < 2 * GRIDCHECK_SNAPSHOT_NO_TAIL, "unknown flags");
    return Snapshot(core, {.unfinished = (flags & GRIDCHECK_SNAPSHOT_NO_TAIL) == 0,
                           .history_rows = history_rows < 0 ? kMaxHistoryRows : history_rows,
                           .reset = (flags & GRIDCHECK_SNAPSHOT_RESET) != 0});
  });
}

gridcheck_bytes gridcheck_tail(gridcheck_terminal* terminal) {
  return Giving(terminal, [](const Terminal& core) { return core.unfinished(); });
}

gridcheck_bytes gridcheck_unfinished_log(gridcheck_terminal* terminal) {
  return Giving(terminal, [&](const Terminal& /*core*/) {
    Require(terminal->log != nullptr, "the terminal has no log");
    return terminal->log->Unfinished();
  });
}

gridcheck_bytes gridcheck_key(gridcheck_terminal* terminal, const char* chord, int action,
                              const char* text) {
  return Giving(terminal, [&](const Terminal& core) {
    std::optional<KeyEvent> event = chord != nullptr ? ParseKey(chord) : KeyEvent();
    Require(event.has_value(), "not a key, such as \"a\", \"enter\" or \"ctrl+shift+f5\"");
    Require(action >= GRIDCHECK_PRESS && action <= GRIDCHECK_RELEASE, "not an action of a key");
    event->action = static_cast<KeyAction>(action);
    if (text != nullptr) event->text = text;
    return EncodeKey(core.state(), *event);
  });
}

gridcheck_bytes gridcheck_paste(gridcheck_terminal* terminal, const char* text, size_t size) {
  return Giving(terminal, [&](const Terminal& core) {
    Require(text != nullptr || size == 0, "the text is NULL");
    return EncodePaste(core.state(), {text, size});
  });
}

gridcheck_bytes gridcheck_focus(gridcheck_terminal* terminal, bool focused) {
  return Giving(terminal, [&](const Terminal& core) { return EncodeFocus(core.state(), focused); });
}

gridcheck_bytes gridcheck_color_scheme(gridcheck_terminal* terminal, bool dark) {
  return Giving(terminal,
                [&](const Terminal& core) { return EncodeColorScheme(core.state(), dark); });
}

gridcheck_bytes gridcheck_mouse(gridcheck_terminal* terminal, const gridcheck_mouse_event* event) {
  return Giving(terminal, [&](const Terminal& core) {
    if (event == nullptr) throw std::invalid_argument("the event is NULL");
    const int action = event->action;
    Require(action == GRIDCHECK_PRESS || action == GRIDCHECK_RELEASE || action == GRIDCHECK_MOVE,
            "not an action of the mouse");
    Require(event->button >= 0 && event->button <= static_cast<int>(MouseButton::kForward),
            "a button must be from 0 to 9");
    // The mouse has no repeat.
    return EncodeMouse(
        core.state(),
        {static_cast<MouseAction>(std::max(action - 1, 0)), static_cast<MouseButton>(event->button),
         event->row, event->col, static_cast<uint8_t>(event->modifiers), event->x, event->y});
  });
}

}  // extern "C"

}  // namespace gridcheck::core::internal
