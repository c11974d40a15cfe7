// Resizing: the main screen and the history are reflowed, and the alternate screen is cropped.

#include <utility>
#include <vector>

#include "impl/internal/concat.h"
#include "impl/internal/screen/emulator.h"
#include "impl/internal/screen/rewrapper.h"

namespace gridcheck::core::internal {
namespace {

Grid Cropped(const Grid& old, int cols, int rows) {
  Grid grid;
  grid.Reset(cols, rows);
  for (int index = 0; index < std::min(rows, old.height()); ++index) {
    const Row& source = old[index];
    Row& row = grid.Edit(index);
    const int end = std::min(source.used, cols);
    row.CopyFrom(source, 0, end - int{source.glyphs[end].is_right_half()}, 0);
    if (old.cols() == 1 && cols > 1 && row.glyphs[0].is_wide()) {
      row.glyphs[1] = Glyph::RightHalf();
      row.Paint(1, 2, row.styles[0]);
    }
  }
  return grid;
}

void ClampCursor(Cursor* cursor, int cols, int rows) {
  if (cursor == nullptr) return;
  cursor->row = std::min(cursor->row, rows - 1);
  cursor->col = std::min(cursor->col, cols - 1);
  cursor->pending_wrap = false;
}

// The last row that a reflow takes.
int LastRowToReflow(const Grid& grid, const Cursor* anchor) {
  const int anchor_row = anchor != nullptr ? anchor->row : 0;
  int last = grid.height() - 1;
  while (last > anchor_row && grid[last].ContentEnd() == 0) --last;
  return last;
}

Point PointOf(const Cursor* cursor, int history_rows) {
  if (cursor == nullptr) return {};
  return {history_rows + cursor->row, cursor->col, cursor->pending_wrap};
}

// Puts a cursor where its point went. `last` is the last old row that was taken.
void FollowPoint(Cursor* cursor, Point point, const Rewrapper& rewrapper, int last) {
  if (cursor == nullptr) return;
  if (point.stage != Point::Stage::kPlaced) {
    point = {.row = rewrapper.last_row() + cursor->row - last, .col = cursor->col};
  }
  if (point.row < rewrapper.top()) point = {.row = rewrapper.top()};
  cursor->row = static_cast<int>(point.row - rewrapper.top());
  cursor->col = point.col;
  cursor->pending_wrap = point.pending_wrap;
}

std::vector<Point> PointsOf(const std::deque<Pin>& pins, int64_t first_row, int cols) {
  std::vector<Point> points;
  points.reserve(pins.size());
  for (const Pin& pin : pins) {
    points.push_back({pin.row - first_row, std::min<int>(pin.col, cols - 1), pin.col == cols});
  }
  return points;
}

// Those below the rows taken keep their distance from the last of them, as far as there is room.
void FollowPoints(std::deque<Pin>& pins, std::span<const Point> points, int64_t first_row,
                  int64_t rows_gained, Place end) {
  for (size_t index = 0; index < points.size(); ++index) {
    const Point& point = points[index];
    const int64_t row =
        first_row + point.row + (point.stage == Point::Stage::kPlaced ? 0 : rows_gained);
    pins[index].row = std::min(row, end.row);
    pins[index].col = row > end.row ? end.col : std::min(point.col, end.col);
  }
}

Cursor* CursorIn(std::optional<Cursor>& saved) { return saved ? &*saved : nullptr; }

}  // namespace

void Emulator::Resize(int cols, int rows) {
  if (cols == state_.cols && rows == state_.rows) return;
  if (watcher() != nullptr) watcher()->BeforeResize();
  state_.cols = options_.cols = cols;
  state_.rows = options_.rows = rows;

  const int64_t old_top = top_row();
  ReflowMainScreen();
  if (has_places()) CropPins(old_top);
  grids_.back() = Cropped(grids_.back(), cols, rows);
  if (state_.screen == Screen::kAlternate) ClampCursor(&state_.cursor, cols, rows);
  ClampCursor(CursorIn(state_.saved_cursors.back()), cols, rows);

  ResetMargins();
  ResizeTabStops();
  state_.mark_target.reset();
  CloseCluster();
  ReportSizeIfAsked();
}

bool Emulator::RequestSize(int cols, int rows) {
  if (!options_.allow_resize || cols > kMaxCols || rows > kMaxRows) return false;
  Resize(cols, rows);
  if (callbacks().resized) callbacks().resized(cols, rows);
  return true;
}

// The core has no pixels, and the mode's specification has 0 for those.
void Emulator::ReportSizeIfAsked() {
  if (!state_.modes.size_reports || !callbacks().reply) return;
  callbacks().reply(Concat("\x1b[48;", state_.rows, ";", state_.cols, ";0;0t"));
}

// Room for a full history and the tallest screen, had they been this wide.
int Emulator::MostExtraHistoryRows() const {
  constexpr int64_t kWidestKept = 1024;
  if (options_.history_rows == 0) return 0;
  const int64_t rows = (options_.history_rows + kMaxRows) * kWidestKept / state_.cols;
  return static_cast<int>(std::min<int64_t>(rows, kMaxHistoryRows));
}

void Emulator::RestoreExtraHistoryRows(int rows) {
  if (history_.size() > 0) return;
  history_.Reset(options_.history_rows + std::clamp(rows, 0, MostExtraHistoryRows()));
}

// DECCOLM
void Emulator::SetColumnMode(bool wide) {
  if (!state_.modes.allow_column_mode) return;
  state_.modes.columns_132 = wide;
  ResetMargins();
  const bool clears = !state_.modes.keep_screen;
  if (clears) {
    // Default blanks first, so that the reflow moves nothing into the history or out of it.
    if (state_.screen == Screen::kMain) AnnounceClear();
    if (has_places()) ClearPins();
    grid().Reset(state_.cols, state_.rows);
    if (options_.allow_resize && state_.screen == Screen::kMain && history_.size() > 0) {
      if (watcher() != nullptr) watcher()->BeforeEndingLine();
      history_.EndLastLine();
    }
  }
  MoveTo(0, 0);
  RequestSize(wide ? 132 : 80, state_.rows);
  MoveTo(0, 0);
  for (int row = 0; clears && row < state_.rows; ++row) grid().EraseRow(row, background());
}

void Emulator::ReflowMainScreen() {
  const int64_t first_row = rows_forgotten_;
  const int logged = logged_rows();
  const int old_extra = extra_history_rows();
  const Grid old_grid = std::exchange(grids_.front(), {});
  const History old_history = std::exchange(history_, {});
  grids_.front().Reset(state_.cols, state_.rows);
  history_.Reset(options_.history_rows + MostExtraHistoryRows());
  std::vector<Point> places;
  if (has_places()) places = PointsOf(CurrentPins().on(Screen::kMain), first_row, old_grid.cols());

  Cursor* const cursor = state_.screen == Screen::kMain ? &state_.cursor : nullptr;
  Cursor* const saved = CursorIn(state_.saved_cursors.front());
  const int last = LastRowToReflow(old_grid, cursor != nullptr ? cursor : saved);
  std::array<Point, 4> points = {PointOf(cursor, old_history.size()),
                                 PointOf(saved, old_history.size()),
                                 Point{.row = old_history.size(), .extends_line = false},
                                 Point{.row = logged, .extends_line = false}};
  const Point& old_top = points[2];

  Rewrapper rewrapper(grids_.front(), points, places, [&](const Row& row, int64_t number) {
    const bool was_on_screen = old_top.stage == Point::Stage::kPlaced && number >= old_top.row;
    if (was_on_screen && callbacks().row_left) callbacks().row_left(row.View());
    PushHistory(row);
  });
  Grid unpacked;
  unpacked.Reset(old_grid.cols(), 1);
  for (int index = 0; index < old_history.size(); ++index) {
    unpacked.EraseRow(0, Color());
    UnpackRow(old_history[index], unpacked.Edit(0), unpacked[0].clusters->words());
    rewrapper.Add(unpacked[0], old_grid.cols(), /*last=*/false);
  }
  for (int index = 0; index <= last; ++index) {
    rewrapper.Add(old_grid[index], old_grid.cols(), index == last);
  }
  // History does not come back to a screen that had room to spare.
  if (last < old_grid.height() - 1) rewrapper.ScrollTo(old_top.row);

  FollowPoint(cursor, points[0], rewrapper, last);
  FollowPoint(saved, points[1], rewrapper, last);
  if (points[1].stage != Point::Stage::kPlaced) ClampCursor(saved, state_.cols, state_.rows);

  // The rows that the history has gained take none of its room.
  const int extra = old_extra + history_.size() - old_history.size();
  if (rows_forgotten_ == first_row) {
    history_.set_limit(options_.history_rows + std::clamp(extra, 0, MostExtraHistoryRows()));
  }
  logged_end_ = std::min(first_row + points[3].row, top_row());
  if (places.empty()) return;
  FollowPoints(places_.pins->on(Screen::kMain), places, first_row,
               rewrapper.last_row() - old_history.size() - last,
               {top_row() + state_.rows - 1, state_.cols});
}

}  // namespace gridcheck::core::internal
