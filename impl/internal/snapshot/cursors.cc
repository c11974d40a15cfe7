#include "impl/internal/snapshot/cursors.h"

#include <algorithm>

#include "impl/internal/concat.h"
#include "impl/internal/screen/charsets.h"
#include "impl/internal/snapshot/settings.h"

namespace gridcheck::core::internal {
namespace {

int CellStart(const RowView& row, int col) { return col - int{row.glyphs[col].is_right_half()}; }

int CellEnd(const RowView& row, int col) {
  return std::min(col + row.glyphs[col].width(), row.size());
}

void SetTabStop(int col, SnapshotWriter& writer) {
  writer.Csi({col + 1}, "G");
  writer.Write("\x1bH");
}

bool NeedsTabForWrap(const std::optional<Cursor>& cursor, int cols) {
  return cursor && cursor->pending_wrap && cursor->col < cols - 1;
}

class LiveStateWriter {
 public:
  explicit LiveStateWriter(SnapshotWriter& writer)
      : writer_(writer),
        state_(writer.state()),
        cursor_(state_.cursor),
        margins_(state_.margins),
        row_(writer.terminal().row(cursor_.row)) {}

  void Write() {
    const std::optional<int> cell = CellToPrint();
    const int landing = cell ? Landing(*cell) : cursor_.col;
    WriteTabStops(/*with_cursor=*/landing != cursor_.col);
    WriteMargins();
    if (cell && state_.open_code_point != 0) {
      WriteOpenCluster(*cell);
      return;
    }
    if (cell) {
      PrintAgain(*cell);
      TabToCursor(landing);
    } else {
      MoveTo(cursor_.col);
    }
    if (cursor_.pending_wrap && !state_.mark_target) WritePlacement(cursor_.col, true);
    WriteLateSettings(writer_);
    if (cell) writer_.SetMode(false, 4, state_.modes.insert);  // Any sequence closes the cluster.
  }

 private:
  int Limit(int col) const { return col > margins_.right ? state_.cols - 1 : margins_.right; }

  // Where printing the cell leaves the cursor.
  int Landing(int cell) const {
    const int end = CellEnd(row_, cell);
    return cursor_.pending_wrap || end > Limit(cell) ? end - 1 : end;
  }

  // The mark target, or else a cell that sets the pending wrap and from which a tab leads back.
  std::optional<int> CellToPrint() const {
    if (state_.mark_target) return state_.mark_target->col;
    if (!cursor_.pending_wrap) return std::nullopt;
    const int limit = Limit(cursor_.col);
    const int cell = CellStart(row_, limit);
    const bool fits = CellEnd(row_, cell) == limit + 1 && Limit(cell) == limit;
    if (cursor_.origin_mode && (!fits || cursor_.col < margins_.left)) return std::nullopt;
    if (fits) return cell;
    const int last = CellStart(row_, state_.cols - 1);
    return last > margins_.right ? std::optional(last) : std::nullopt;
  }

  void WriteTabStops(bool with_cursor) {
    bool fresh = !with_cursor;
    for (const std::optional<Cursor>& saved : state_.saved_cursors) {
      fresh = fresh && !NeedsTabForWrap(saved, state_.cols);
    }
    for (int col = 0; col < state_.cols; ++col) {
      fresh = fresh && (state_.tab_stops[col] != 0) == (col % 8 == 0);
    }
    if (fresh) return;
    writer_.Csi({3}, "g");
    for (int col = 0; col < state_.cols; ++col) {
      if (state_.tab_stops[col] != 0 || (with_cursor && col == cursor_.col)) {
        SetTabStop(col, writer_);
      }
    }
  }

  void WriteMargins() {
    if (margins_.bottom - margins_.top + 1 < state_.rows) {
      writer_.Csi({margins_.top + 1, margins_.bottom + 1}, "r");
    }
    if (margins_.right - margins_.left + 1 < state_.cols) {
      writer_.SetDecMode(69, true);
      writer_.Csi({margins_.left + 1, margins_.right + 1}, "s");
    }
    if (cursor_.origin_mode) writer_.SetDecMode(6, true);
  }

  // Moves to a column of the cursor's row.
  void MoveTo(int col) {
    const int row = cursor_.row;
    if (!cursor_.origin_mode) {
      writer_.Csi({row + 1, col + 1}, "H");
      return;
    }
    const bool near_side = row <= margins_.bottom && col <= margins_.right;
    const bool inside = near_side && row >= margins_.top && col >= margins_.left;
    if (!inside && near_side && MoveFromSavedCursor(row, col)) return;
    writer_.Csi({std::max(row - margins_.top, 0) + 1, std::max(col - margins_.left, 0) + 1}, "H");
    if (!inside) WritePlacement(col, false);
  }

  // Under DECOM the way out of the margins is DECRC. False if it does not lead far enough.
  bool MoveFromSavedCursor(int row, int col) {
    const std::optional<Cursor>& saved = state_.saved_cursor(state_.screen);
    if (!saved || !saved->origin_mode) return false;
    if (row < margins_.top && saved->row >= margins_.top) return false;
    if (col < margins_.left && saved->col >= margins_.left) return false;
    writer_.Write(kDecrc);
    writer_.AssumePen(saved->pen);
    writer_.SetCharsets(*saved, {});
    // By way of the top left, so that a move always ends the saved cursor's pending wrap.
    writer_.Csi({state_.rows}, "A");
    writer_.Csi({state_.cols}, "D");
    const int down = row - (saved->row < margins_.top ? 0 : margins_.top);
    const int right = col - (saved->col < margins_.left ? 0 : margins_.left);
    if (down > 0) writer_.Csi({down}, "B");
    if (right > 0) writer_.Csi({right}, "C");
    return true;
  }

  // Leaves no mark target.
  void WritePlacement(int col, bool pending_wrap) {
    writer_.PrivateString(Concat(cursor_.row + 1, ";", col + 1, ";", int{pending_wrap}));
  }

  // Prints the cell so that the pending wrap comes out right.
  void PrintAgain(int cell) {
    const int end = CellEnd(row_, cell);
    const bool at_limit = end > Limit(cell);
    // The wrap became pending at a right margin that has since been reset.
    const bool needs_margin = cursor_.pending_wrap && !at_limit;
    if (needs_margin) {
      writer_.SetDecMode(69, true);
      writer_.Csi({1, end}, "s");
    }
    MoveTo(cell);
    writer_.PrintCells(row_, cell, end);
    if (needs_margin) writer_.SetDecMode(69, false);
    if (at_limit && !cursor_.pending_wrap) {
      // Only a dropped wide character ends the pending wrap and keeps the mark target.
      writer_.SetDecMode(7, false);
      writer_.Write(kWideSpace);
      writer_.SetDecMode(7, true);
    }
  }

  void TabToCursor(int from) {
    const int to = cursor_.col;
    if (from == to) return;
    const auto stops = state_.tab_stops.begin();
    const auto between = std::count(stops + std::min(from, to) + 1, stops + std::max(from, to), 1);
    writer_.Csi({static_cast<int>(between) + 1}, to > from ? "I" : "Z");
    if (state_.tab_stops[to] == 0) writer_.Csi({}, "g");
  }

  // No sequence may follow an open cluster, so it is printed with all settings in force.
  void WriteOpenCluster(int cell) {
    if (state_.modes.insert && cell >= margins_.left && cell <= margins_.right) {
      // The cells that it will push right are first painted that much further left.
      const int end = CellEnd(row_, cell);
      MoveTo(cell);
      writer_.PrintCells(row_, end, margins_.right + 1);
      writer_.Write(std::string(end - cell, ' '));
    }
    MoveTo(cell);
    WriteLateSettings(writer_);
    // A character that the set in force would change came by a single shift.
    const auto keeps = [this](int set) {
      return Translate(cursor_.charset(set), state_.open_code_point) == state_.open_code_point;
    };
    if (!keeps(cursor_.locking_shift())) WriteSingleShift(keeps(2) ? 2 : 3, writer_);
    writer_.PrintText(row_, cell);
  }

  SnapshotWriter& writer_;
  const State& state_;
  const Cursor& cursor_;
  const Margins& margins_;
  const RowView row_;
};

}  // namespace

void WriteSavedCursor(Screen screen, const Cursor& saved, SnapshotWriter& writer) {
  const int cols = writer.state().cols;
  const bool needs_tab = NeedsTabForWrap(saved, cols);
  if (needs_tab) {
    writer.Csi({3}, "g");
    SetTabStop(saved.col, writer);
  }
  if (saved.origin_mode) writer.SetDecMode(6, true);
  if (saved.pending_wrap) {
    const RowView row = writer.terminal().row(screen, saved.row);
    const int last = CellStart(row, cols - 1);
    writer.Csi({saved.row + 1, last + 1}, "H");
    writer.PrintCells(row, last, cols);
    if (needs_tab) writer.Csi({}, "Z");
  } else {
    writer.Csi({saved.row + 1, saved.col + 1}, "H");
  }
  writer.SetPen(saved.pen);
  writer.SetCharsets({}, saved);
  writer.Write(kDecsc);
  writer.LeaveCursor(saved);
}

void WriteLiveState(SnapshotWriter& writer) { LiveStateWriter(writer).Write(); }

}  // namespace gridcheck::core::internal
