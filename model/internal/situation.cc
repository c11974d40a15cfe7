#include "model/internal/situation.h"

namespace gridcheck {

std::string_view NameOf(Situation situation) {
  // clang-format off
  static constexpr auto kNames = std::to_array<std::string_view>({
      "wrap", "wrap_inside_margins", "wide_wraps_early", "wide_dropped",
      "overwrite_without_autowrap",
      "pending_wrap_cancelled", "wide_cut_by_print", "wide_cut_by_edit", "wide_cut_by_margin",
      "mark_joins_target", "mark_joins_cursor_cell", "cluster_joined", "cluster_widened",
      "cluster_widened_at_margin",
      "scroll_into_history", "partial_scroll_into_history", "region_scroll", "slice_scroll",
      "history_overflow",
      "edit_outside_margins", "origin_clamp", "reverse_wrap", "repeat", "erase_with_background",
      "screen_switch", "cursor_restored",
      "reflow_joins", "reflow_splits", "reflow_to_one_column", "reflow_pulls_history",
      "resize_on_alternate",
      "cut_inside_character", "cut_inside_sequence", "invalid_utf8", "snapshot_inside_sequence",
      "shift_determined", "shift_ambiguous",
  });
  // clang-format on
  static_assert(kNames.size() == kSituationCount);
  return kNames[static_cast<size_t>(situation)];
}

}  // namespace gridcheck
