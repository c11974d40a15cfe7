#include "impl/internal/screen/emulator.h"

#include <utility>

namespace gridcheck::core::internal {

void Emulator::Reset(const Options& options, const Engine& engine) {
  AnnounceReplacement();
  if (version_ == nullptr || *version_ != options.version) {
    version_ = std::make_shared<const std::string>(options.version);
  }
  options_ = options;
  options_.version = *version_;
  options_.engine = engine.name;
  engine_ = &engine;
  state_ = {.cols = options.cols, .rows = options.rows, .tab_stops = std::move(state_.tab_stops)};
  ResetState();
  rows_forgotten_ = 0;
  logged_end_ = 0;
  places_.pins.reset();
  since_text_ = 0;
}

// RIS: all but the titles, the conformance level, what XTSAVE keeps and the user's preferences.
void Emulator::FullReset() {
  const bool narrows = state_.modes.columns_132 && state_.modes.allow_column_mode;
  AnnounceClear();
  ShowScreen(Screen::kMain);
  if (has_places()) ClearPins();
  ResetState();
  if (narrows) RequestSize(80, state_.rows);
}

void Emulator::ResetState() {
  for (Grid& screen : grids_) screen.Reset(state_.cols, state_.rows);
  EraseHistory(/*by_ed3=*/false);
  links_.Clear();
  state_.screen = Screen::kMain;
  state_.cursor = {};
  state_.saved_cursors = {};
  ResetModes(Mode::kRis);
  state_.modes.mouse_tracking = MouseTracking::kOff;
  state_.modes.mouse_encoding = MouseEncoding::kDefault;
  state_.rectangular_extent = false;
  state_.tab_stops.clear();
  ResizeTabStops();
  ResetMargins();
  Settle();
  CloseCluster();
}

// The flags that this reset reaches, and the settings that both kinds of reset do.
void Emulator::ResetModes(Mode::Reset reset) {
  static constexpr Modes kDefaults;
  for (const Mode& mode : kModes) {
    if (mode.kind != Mode::kFlag || mode.reset > reset) continue;
    state_.modes.*mode.flag = kDefaults.*mode.flag;
  }
  state_.modes.modify_other_keys = 0;
  state_.keyboard_stacks = {};
  state_.cursor_shape = CursorShape::kDefault;
  state_.single_shift = 0;
  state_.protection = Protection::kNone;
  const auto in_palette = [](const auto& color) { return color.first < kForegroundColor; };
  if (std::erase_if(state_.colors, in_palette) > 0) grid().MarkAllChanged();
}

// DECSTR: the cursor stays, with its pending wrap.
void Emulator::SoftReset() {
  Cursor& cursor = state_.cursor;
  cursor = {.row = cursor.row, .col = cursor.col, .pending_wrap = cursor.pending_wrap};
  ResetModes(Mode::kDecstr);
  // xterm saves the cursor and sends it home, which leaves its pending wrap behind.
  saved_cursor().reset();
  if (cursor.pending_wrap) saved_cursor() = Cursor{.pending_wrap = true};
  ResetMargins();
}

// DECSCL
void Emulator::SetConformanceLevel(int level) {
  SoftReset();
  state_.mark_target.reset();
  state_.conformance_level = level;
  for (const Mode& mode : kModes) {
    if (mode.level > level) state_.modes.*mode.flag = false;
  }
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
  if (has_places()) places_.pins->DropAll(Screen::kAlternate);
  state_.screen = screen;
  state_.mark_target.reset();
  grid().MarkAllChanged();
}

// A program that goes back over its own text and erases from there only redraws it, even if that
// text starts in the top left cell.
void Emulator::AnnounceClear(Extent asked) {
  if (callbacks().before_clear) callbacks().before_clear();
  if (asked == Extent::kFromCursor && !since_text(kAddressed)) return;
  if (watcher() != nullptr) watcher()->BeforeClear();
  since_text_ |= kCleared;
}

void Emulator::AnnounceReplacement() {
  if (watcher() == nullptr) return;
  since_text_ = 0;
  watcher()->BeforeClear();
  EraseHistory(/*by_ed3=*/false);
  watcher()->AfterCall();
}

void Emulator::SetTitle(std::string title) {
  state_.title = std::move(title);
  if (callbacks().title) callbacks().title(state_.title);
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
