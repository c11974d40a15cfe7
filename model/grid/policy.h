// Switches for where terminals rightly differ. With all of them off the model is what docs/rules.md
// says, and that page also lists them.

#pragma once

#include "model/ops/op_table.h"

namespace gridcheck {

struct Policy {
  bool erase_keeps_pending_wrap = false;
  bool edit_keeps_pending_wrap = false;
  bool index_keeps_pending_wrap = false;
  bool pending_wrap_spares_last_cell = false;
  bool pending_wrap_takes_a_step = false;
  bool pending_wrap_needs_autowrap = false;
  bool wide_wrap_erases_skipped_cell = false;
  bool mark_joins_cell_before_cursor = false;
  bool line_edits_keep_column = false;
  bool sd_zero_scrolls = false;
  bool su_skips_history = false;
  bool dl_skips_history = false;
  bool region_skips_history = false;
  bool resize_keeps_history = false;
  bool erase_ignores_background = false;
  bool rectangles_start_at_margins = false;
  bool protection_outlasts_erase = false;
  bool decrc_restores_autowrap = false;
  bool decrc_keeps_origin_mode = false;
  bool decrc_ends_pending_wrap = false;
  bool erase_keeps_wrap_mark = false;
  bool edit_keeps_wrap_mark = false;
  bool erased_row_starts_line = false;
  bool line_feed_starts_line = false;

  // How a core stores what it is sent.
  bool palette_as_rgb = false;
  bool low_palette_as_rgb = false;
  bool named_colors_as_rgb = false;
  bool marks_compose = false;
  bool no_tab_stop_in_first_column = false;

  // What becomes of tracked places. The model has none: see subject/place_watch.cc.
  bool places_mark_cells = false;
  bool new_place_drops_others = false;
  bool resize_drops_places = false;
  bool screen_change_drops_places = false;
  bool resize_keeps_viewport_offset = false;

  // No switch: only our own core does it. See "The log" in docs/rules.md.
  bool erase_ends_line_above = false;

  // No switch: the ops that the subject does not take. Within raw bytes the extended ones do
  // nothing, and queries need no answer.
  OpSet lacking;

  bool operator==(const Policy&) const = default;
};

}  // namespace gridcheck
