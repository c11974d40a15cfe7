// Resizing. The main screen is reflowed the obvious way: join the lines, wrap them again. The
// numbers are those of the steps in docs/rules.md.

#include <algorithm>
#include <span>

#include "model/extensions/log.h"
#include "model/extensions/reflow.h"

namespace gridcheck {
namespace {

// Every wide character has both halves here, even if it comes from a grid of one column.
using Line = std::vector<Cell>;

// A place in the text, which is followed from its old row and column to its new ones.
struct TextPoint {
  Cursor cursor;  // Its rows count from the oldest row of the history.
  bool extends_line = true;
  int line = -1;  // -1 below the rows taken.
  int offset = 0;
};

void AppendToLine(std::span<const Cell> cells, int cols, Line& line) {
  for (const Cell& cell : cells) {
    line.push_back(cell);
    if (cols == 1 && cell.width == 2) line.push_back({U"", 0, cell.style});
  }
}

// 2 and 3.
std::vector<Line> JoinRows(const std::vector<Row>& rows, int cols, std::span<TextPoint> points) {
  std::vector<Line> lines;
  for (int row = 0; row < std::ssize(rows); ++row) {
    if (row == 0 || rows[row - 1].wrap == Wrap::kNone) lines.emplace_back();
    const int start = static_cast<int>(lines.back().size());
    AppendToLine(LineCells(rows[row]), cols, lines.back());
    const int end = static_cast<int>(lines.back().size());
    for (TextPoint& point : points) {
      if (point.cursor.at.row != row) continue;
      const int col = point.cursor.at.col + (point.cursor.pending_wrap ? 1 : 0);
      point.line = static_cast<int>(lines.size()) - 1;
      point.offset = col == cols ? end : start + col;
    }
  }
  for (Line& line : lines) {
    while (!line.empty() && line.back() == Cell{}) line.pop_back();
  }
  for (const TextPoint& point : points) {
    if (point.line < 0 || !point.extends_line) continue;
    lines[point.line].resize(std::max<size_t>(lines[point.line].size(), point.offset));
  }
  return lines;
}

// 4. Returns where each cell went, and last where the line ends, which may be past the last column.
std::vector<Position> WrapAgain(const Line& line, int cols, std::vector<Row>& rows) {
  std::vector<Position> places;
  rows.push_back({Line(cols)});
  int col = 0;
  for (const Cell& cell : line) {
    if (col + std::min(cell.width, cols) > cols) {
      rows.back().wrap = col < cols ? Wrap::kPadded : Wrap::kPlain;
      rows.push_back({Line(cols)});
      col = 0;
    }
    if (cell.width != 0 || cols > 1) rows.back().cells[col++] = cell;
    places.push_back({static_cast<int>(rows.size()) - 1, col - 1});
  }
  places.push_back({static_cast<int>(rows.size()) - 1, col});
  return places;
}

// 2 to 5.
std::vector<Row> Rewrap(const std::vector<Row>& old_rows, int old_cols, int cols,
                        std::span<TextPoint> points) {
  const std::vector<Line> lines = JoinRows(old_rows, old_cols, points);
  std::vector<Row> rows;
  for (int line = 0; line < std::ssize(lines); ++line) {
    const std::vector<Position> places = WrapAgain(lines[line], cols, rows);
    for (TextPoint& point : points) {
      if (point.line != line) continue;
      point.cursor.at = places[std::min<size_t>(point.offset, places.size() - 1)];
    }
  }
  for (TextPoint& point : points) {
    Position& at = point.cursor.at;
    if (point.line < 0) at.row += static_cast<int>(std::ssize(rows) - std::ssize(old_rows));
    point.cursor.pending_wrap = point.line >= 0 && at.col == cols;
    at.col = std::min(at.col, cols - 1);
  }
  return rows;
}

// The alternate screen is cropped or padded.
void Crop(Size from, Size to, std::vector<Row>& rows, const std::vector<Cursor*>& cursors) {
  rows.resize(to.rows);
  for (Row& row : rows) {
    Line cells;
    AppendToLine(row.cells, from.cols, cells);
    cells.resize(to.cols);
    if (to.cols < from.cols && cells.back().width == 2) cells.back() = {};
    row = {std::move(cells)};
  }
  for (Cursor* cursor : cursors) {
    cursor->at = {std::min(cursor->at.row, to.rows - 1), std::min(cursor->at.col, to.cols - 1)};
    cursor->pending_wrap = false;
  }
}

void Reflow(Grid& grid, Size from, std::vector<Row>& rows, const std::vector<Cursor*>& cursors) {
  std::deque<Row>& history = grid.history;
  const Size size = grid.size;
  // 1.
  const int anchor = cursors.empty() ? 0 : cursors[0]->at.row;
  while (std::ssize(rows) > anchor + 1 && TextEnd(rows.back()) == 0) rows.pop_back();
  const bool reached_bottom = std::ssize(rows) == from.rows;
  const int old_top = static_cast<int>(history.size());
  rows.insert(rows.begin(), std::move_iterator(history.begin()), std::move_iterator(history.end()));
  history.clear();

  std::vector<TextPoint> points;
  for (const Cursor* followed : cursors) {
    points.push_back({*followed});
    points.back().cursor.at.row += old_top;
  }
  points.push_back({.cursor = {.at = {old_top, 0}}, .extends_line = false});

  rows = Rewrap(rows, from.cols, size.cols, points);

  // 6.
  const int first_cell_row = points.back().cursor.at.row;
  const int top =
      std::max(static_cast<int>(rows.size()) - size.rows, reached_bottom ? 0 : first_cell_row);

  // 7.
  if (grid.policy.resize_keeps_history) {
    grid.extra_history =
        std::clamp(grid.extra_history + top - old_top, 0, MostExtraHistory(grid.config, size));
  }

  for (int row = 0; row < top; ++row) grid.PushHistory(std::move(rows[row]));
  rows.erase(rows.begin(), rows.begin() + top);
  rows.resize(size.rows, {Line(size.cols)});
  for (size_t i = 0; i < cursors.size(); ++i) {
    const auto [row, col] = points[i].cursor.at;
    cursors[i]->at = row < top ? Position{} : Position{std::min(row - top, size.rows - 1), col};
    cursors[i]->pending_wrap = row >= top && points[i].cursor.pending_wrap;
  }
}

}  // namespace

int MostExtraHistory(const Config& config, Size size) {
  if (config.history_limit == 0) return 0;
  const int64_t cells = (config.history_limit + int64_t{1024}) * 1024;
  return static_cast<int>(std::min<int64_t>(cells / size.cols, 10'000'000));
}

void Resize(Grid& grid, Size to) {
  if (to == grid.size) return;
  const bool alternate = grid.modes.alternate_screen;
  std::array<std::vector<Cursor*>, 2> cursors;  // Of each screen, the anchor first.
  cursors[alternate ? 1 : 0].push_back(&grid.cursor);
  for (const int which : {0, 1}) {
    if (std::optional<Cursor>& slot = grid.saved[which]) cursors[which].push_back(&*slot);
  }
  const Size from = std::exchange(grid.size, to);
  Reflow(grid, from, alternate ? grid.hidden_screen : grid.screen, cursors[0]);
  Crop(from, to, alternate ? grid.screen : grid.hidden_screen, cursors[1]);

  // New columns get a stop at every eighth.
  for (int col = from.cols; col < to.cols; ++col) grid.tab_stops.push_back(col % 8 == 0 ? 1 : 0);
  grid.tab_stops.resize(to.cols);
  grid.margins = grid.WholeScreen();
  grid.mark_target.reset();
  grid.repeatable = 0;
}

}  // namespace gridcheck
