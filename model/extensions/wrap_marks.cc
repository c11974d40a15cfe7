#include "model/extensions/wrap_marks.h"

#include "model/ops/sequence.h"

namespace gridcheck {

void WrapMarkPolicies::After(const Op& op, Grid& grid) const {
  using enum OpKind;
  const Policy& policy = grid.policy;
  const bool erases_line = op.kind == kEl || op.kind == kDecsel;
  if ((policy.erase_keeps_wrap_mark && erases_line) ||
      (policy.edit_keeps_wrap_mark && (op.kind == kEch || op.kind == kDch))) {
    grid.screen[at_.row].wrap = mark_;
  }
  if (policy.line_feed_starts_line && op.kind == kLf && grid.cursor.at.row > at_.row) {
    grid.screen[at_.row].wrap = Wrap::kNone;
  }
  if (!policy.erased_row_starts_line || !erases_line) return;
  const bool from_first_column =
      at_.col == 0 && !(pending_ && policy.pending_wrap_spares_last_cell);
  if (NumberAt(op, 0) != 2 && (NumberAt(op, 0) != 0 || !from_first_column)) return;
  if (at_.row > 0) {
    grid.screen[at_.row - 1].wrap = Wrap::kNone;
  } else if (!grid.history.empty() && !grid.modes.alternate_screen) {
    grid.history.back().wrap = Wrap::kNone;
  }
}

}  // namespace gridcheck
