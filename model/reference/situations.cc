#include "model/reference/situations.h"

#include <algorithm>

#include "model/extensions/graphemes.h"
#include "model/ops/op_table.h"
#include "model/ops/sequence.h"

namespace gridcheck {
namespace {

// What the grid is about to meet.
class Lookout {
 public:
  Lookout(const Grid& grid, Situations& seen) : grid_(grid), seen_(seen) {}

  void Control(const Op& op) const {
    using enum OpKind;
    const int n = CountAt(op, 0);
    const int selector = NumberAt(op, 0);
    const Position from = grid_.FromOrigin();
    const bool on = op.args[0] == 1;
    const bool alternate = grid_.modes.alternate_screen;
    // clang-format off
    switch (op.kind) {
      case kLf: case kInd: case kNel: return IndexFrom(at_, box_.bottom);
      case kRi:  return IndexFrom(at_, box_.top);
      case kSu:  return Scroll(box_);
      case kSd:  if (op.args[0] != 0 || grid_.policy.sd_zero_scrolls) Scroll(box_); return;
      case kIl: case kDl:
        if (!grid_.InsideRows() || !grid_.InsideColumns()) return Note(Situation::kEditOutsideMargins);
        return Scroll({at_.row, box_.bottom, box_.left, box_.right});
      case kIch: return Shift(at_, std::max(at_.col, box_.right + 1 - n));
      case kDch: if (grid_.InsideColumns()) Erase(0, 0); return Shift(at_, at_.col + n);
      case kEch: return Erase(at_.col, at_.col + n);
      case kEl: case kEd:
        if (selector <= 2) Erase(selector == 0 ? at_.col : 0, selector == 1 ? at_.col + 1 : 0);
        return;
      case kCup: return Aim(n - 1, CountAt(op, 1) - 1);
      case kCha: case kHpa: return Aim(from.row, n - 1);
      case kVpa: return Aim(n - 1, from.col);
      case kHpr: return Aim(from.row, from.col + n);
      case kVpr: return Aim(from.row + n, from.col);
      case kBs: case kCub: return StepBack(grid_.cursor.pending_wrap ? n - 1 : n);
      case kRep: return Note(Situation::kRepeat, grid_.repeatable != 0);
      case kDecrc: case kScorc: return Restore(alternate);
      case kSave1048: if (!on) Restore(alternate); return;
      case kAlt1047:  if (!on && alternate) Erase(0, 0); return;
      case kAlt1049:  return on ? Erase(0, 0) : Restore(false);
      default: return;
    }
    // clang-format on
  }

  void Character(Position at, bool pending_wrap, int width, int cells_to_insert) const {
    const bool fits = grid_.Fits(at.col, width);
    if (!grid_.modes.autowrap) {
      Note(Situation::kOverwriteWithoutAutowrap, pending_wrap);
      if (!fits) return Note(Situation::kWideDropped);
    } else if (pending_wrap || !fits) {
      Note(Situation::kWrap);
      Note(Situation::kWideWrapsEarly, !pending_wrap);
      Note(Situation::kWrapInsideMargins, !grid_.IsFullWidth(box_) && Inside(at.col));
      if (!pending_wrap && grid_.policy.wide_wrap_erases_skipped_cell) Erase(at.col, at.col + 1);
      if (at.row == box_.bottom && Inside(at.col)) return Scroll(box_);
      const bool stays = at.row == box_.bottom || at.row == grid_.size.rows - 1;
      at = {stays ? at.row : at.row + 1, box_.left};
    }
    if (grid_.modes.insert) Shift(at, std::max(at.col, box_.right + 1 - cells_to_insert));
    if (!grid_.modes.insert || !Inside(at.col))
      Cut(Situation::kWideCutByPrint, at.row, at.col, at.col + width);
  }

  void Cluster(char32_t next) const {
    const Position at = grid_.mark_target.value_or(at_);
    if (std::ssize(grid_.At(at).text) >= grid_.config.cluster_limit) return;
    Note(Situation::kClusterJoined);
    if (!WidensCluster(grid_, next) || (!grid_.Fits(at.col, 2) && !grid_.modes.autowrap)) return;
    Note(Situation::kClusterWidened);
    Note(Situation::kClusterWidenedAtMargin, !grid_.Fits(at.col, 2));
    Character(at, /*pending_wrap=*/false, /*width=*/2, /*cells_to_insert=*/1);
  }

 private:
  void Note(Situation situation, bool reached = true) const { seen_.Note(situation, reached); }
  bool Inside(int col) const { return col >= box_.left && col <= box_.right; }

  // The wide characters that lie across either of two boundaries of a row.
  void Cut(Situation situation, int row, int one, int other) const {
    Note(situation, grid_.SplitsWide(row, one));
    Note(situation, other != one && grid_.SplitsWide(row, other));
  }
  void Erase(int first, int end) const {
    Note(Situation::kEraseWithBackground, grid_.cursor.pen.background != Color());
    Cut(Situation::kWideCutByEdit, at_.row, first, end);
  }
  // Cells move between `at` and the right margin, and part at the column `parting`.
  void Shift(Position at, int parting) const {
    if (!Inside(at.col)) return Note(Situation::kEditOutsideMargins);
    Cut(Situation::kWideCutByEdit, at.row, at.col, parting > box_.right ? at.col : parting);
    Note(Situation::kWideCutByMargin, grid_.SplitsWide(at.row, box_.right + 1));
  }
  void IndexFrom(Position at, int margin) const {
    if (at.row == margin && Inside(at.col)) Scroll(box_);
  }
  void Scroll(Margins box) const {
    Erase(0, 0);
    Note(grid_.IsFullWidth(box) ? Situation::kRegionScroll : Situation::kSliceScroll,
         box != grid_.WholeScreen());
    for (int row = box.top; row <= box.bottom && !grid_.IsFullWidth(box); ++row) {
      Cut(Situation::kWideCutByMargin, row, box.left, box.right + 1);
    }
  }
  void Aim(int row, int col) const {
    Note(Situation::kOriginClamp, grid_.cursor.origin_mode && (box_.top + row > box_.bottom ||
                                                               box_.left + col > box_.right));
  }
  void StepBack(int count) const {
    const bool passes = at_.col - count < (at_.col < box_.left ? 0 : box_.left);
    Note(Situation::kReverseWrap, passes && grid_.modes.reverse_wrap && grid_.modes.autowrap);
  }
  void Restore(bool alternate) const {
    Note(Situation::kCursorRestored, grid_.saved[alternate ? 1 : 0].has_value());
  }

  const Grid& grid_;
  Situations& seen_;
  const Position& at_ = grid_.cursor.at;
  const Margins& box_ = grid_.margins;
};

// These replace the cursor, and its pending wrap with it.
bool ReplacesCursor(const Op& op) {
  using enum OpKind;
  const bool restores = (op.kind == kSave1048 || op.kind == kAlt1049) && op.args[0] != 1;
  return restores || OpSet{kDecrc, kScorc, kRis, kResize, kPrint, kRep}.Has(op.kind);
}

}  // namespace

OpObserver::OpObserver(const Op& op, const Grid& grid, Situations& seen)
    : op_(op),
      grid_(grid),
      seen_(seen),
      size_(grid.size),
      pending_wrap_(grid.cursor.pending_wrap),
      alternate_(grid.modes.alternate_screen),
      rows_scrolled_off_(grid.rows_scrolled_off),
      history_rows_(grid.history.size()),
      text_(op.kind == OpKind::kResize ? TextOf(grid) : Text()) {
  Lookout(grid, seen).Control(op);
}

void OpObserver::After() const {
  const uint64_t pushed = grid_.rows_scrolled_off - rows_scrolled_off_;
  if (grid_.size != size_) return AfterResize(pushed - grid_.history.size());
  if (pushed > 0) {
    const uint64_t scrolls = op_.kind == OpKind::kSu || op_.kind == OpKind::kDl ? 1 : pushed;
    seen_.Note(Situation::kScrollIntoHistory, scrolls);
    if (grid_.margins != grid_.WholeScreen())
      seen_.Note(Situation::kPartialScrollIntoHistory, scrolls);
    seen_.Note(Situation::kHistoryOverflow, history_rows_ + pushed - grid_.history.size());
  }
  seen_.Note(Situation::kPendingWrapCancelled,
             pending_wrap_ && !grid_.cursor.pending_wrap && !ReplacesCursor(op_));
  seen_.Note(Situation::kScreenSwitch,
             alternate_ != grid_.modes.alternate_screen && op_.kind != OpKind::kRis);
}

// Rows that overflowed the history can no longer be counted, so then the old width has to tell.
void OpObserver::AfterResize(uint64_t overflowed) const {
  const Text text = TextOf(grid_);
  const int cols = grid_.size.cols;
  const bool wrapped_more =
      text.wrapped_rows > text_.wrapped_rows || (overflowed > 0 && text_.widest > cols);
  seen_.Note(Situation::kHistoryOverflow, overflowed);
  seen_.Note(Situation::kResizeOnAlternate, alternate_);
  seen_.Note(Situation::kReflowToOneColumn, cols == 1 && size_.cols > 1);
  seen_.Note(Situation::kReflowSplits, wrapped_more);
  seen_.Note(Situation::kReflowJoins, cols >= size_.cols && text.wrapped_rows < text_.wrapped_rows);
  seen_.Note(Situation::kReflowPullsHistory,
             overflowed == 0 && text.history_lines < text_.history_lines);
}

OpObserver::Text OpObserver::TextOf(const Grid& grid) {
  Text text = {.widest = grid.cursor.at.col + (grid.cursor.pending_wrap ? 1 : 0)};
  const auto add = [&](const Row& row) {
    text.wrapped_rows += row.wrap == Wrap::kNone ? 0 : 1;
    text.widest = std::max(text.widest, TextEnd(row));
  };
  std::ranges::for_each(grid.history, add);
  text.history_lines = static_cast<int>(grid.history.size()) - text.wrapped_rows;
  std::ranges::for_each(grid.main_screen(), add);
  return text;
}

void ObserveCodePoint(const Grid& grid, char32_t code_point, int width, bool joins_cluster,
                      Situations& seen) {
  if (joins_cluster) {
    Lookout(grid, seen).Cluster(code_point);
  } else if (width == 0) {
    seen.Note(grid.mark_target ? Situation::kMarkJoinsTarget : Situation::kMarkJoinsCursorCell);
  } else {
    Lookout(grid, seen).Character(grid.cursor.at, grid.cursor.pending_wrap, width, width);
  }
}

}  // namespace gridcheck
