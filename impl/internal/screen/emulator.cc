#include "impl/internal/screen/emulator.h"

namespace gridcheck::core::internal {

void Emulator::Reset(const Options& options, const Engine& engine) {
  options_ = options;
  options_.engine = engine.name;
  engine_ = &engine;
  state_.cols = options.cols;
  state_.rows = options.rows;
  ResetState();
  state_.title.clear();
}

// RIS: all but the size and the title.
void Emulator::FullReset() {
  AnnounceClear();
  ResetState();
}

void Emulator::ResetState() {
  for (Grid& screen : grids_) screen.Reset(state_.cols, state_.rows);
  EraseHistory();
  links_.Clear();
  state_.screen = Screen::kMain;
  state_.cursor = {};
  state_.saved_cursors = {};
  state_.modes = {};
  state_.cursor_shape = CursorShape::kDefault;
  state_.tab_stops.clear();
  ResizeTabStops();
  ResetMargins();
  Settle();
  CloseCluster();
}

// DECSTR: the cursor stays, with its pending wrap.
void Emulator::SoftReset() {
  Cursor& cursor = state_.cursor;
  cursor = {.row = cursor.row, .col = cursor.col, .pending_wrap = cursor.pending_wrap};
  Modes& modes = state_.modes;
  modes.insert = false;
  modes.autowrap = true;
  modes.reverse_wrap = false;
  modes.left_right_margins = false;
  modes.cursor_visible = true;
  modes.application_cursor_keys = false;
  modes.application_keypad = false;
  state_.cursor_shape = CursorShape::kDefault;
  // xterm saves the cursor and sends it home, which leaves its pending wrap behind.
  saved_cursor().reset();
  if (cursor.pending_wrap) saved_cursor() = Cursor{.pending_wrap = true};
  ResetMargins();
}

void Emulator::ResizeTabStops() {
  constexpr int kTabWidth = 8;
  const int kept = static_cast<int>(state_.tab_stops.size());
  state_.tab_stops.resize(state_.cols);
  for (int col = 0; col < state_.cols; col += kTabWidth) {
    if (col >= kept) state_.tab_stops[col] = 1;
  }
}

void Emulator::ShowScreen(Screen screen) {
  if (state_.screen == screen) return;
  state_.screen = screen;
  state_.mark_target.reset();
  grid().MarkAllChanged();
}

void Emulator::AnnounceClear() {
  if (callbacks().before_clear) callbacks().before_clear();
}

// OSC 8
void Emulator::SetLink(std::string_view id, std::string_view uri) {
  LinkId& link = state_.cursor.pen.link;
  link = kNoLink;
  if (uri.empty()) return;
  const std::string key = std::string(id).append(";").append(uri);
  link = links_.Find(key);
  if (link != kNoLink) return;
  if (links_.WantsSweep(key)) SweepLinks();
  link = links_.Add(key);
}

void Emulator::SweepLinks() {
  Links::Census census(links_);
  for (const std::optional<Cursor>& saved : state_.saved_cursors) {
    if (saved) census.Keep(saved->pen.link);
  }
  for (Grid& screen : grids_) {
    for (const Row& row : screen.rows()) {
      if (!row.styled) continue;
      for (const Style& style : std::span(row.styles, row.used)) census.Keep(style.link);
    }
  }
  history_.KeepLinks(census);
  links_.Sweep(census, history_.size() + state_.rows);
}

}  // namespace gridcheck::core::internal
