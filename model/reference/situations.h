// The corners that matter, which a campaign counts and a waiver can ask about. They are observed
// from outside the rules, from the op and the grid before and after it, and decide nothing.
#pragma once

#include <array>
#include <cstdint>
#include <string_view>

#include "model/grid/grid.h"

// clang-format off
#define GRIDCHECK_GRID_SITUATIONS(S)                                                               \
  S(kWrap, "wrap") S(kWrapInsideMargins, "wrap_inside_margins")                                    \
  S(kWideWrapsEarly, "wide_wraps_early") S(kWideDropped, "wide_dropped")                           \
  S(kOverwriteWithoutAutowrap, "overwrite_without_autowrap")                                       \
  S(kPendingWrapCancelled, "pending_wrap_cancelled") S(kWideCutByPrint, "wide_cut_by_print")       \
  S(kWideCutByEdit, "wide_cut_by_edit") S(kWideCutByMargin, "wide_cut_by_margin")                  \
  S(kMarkJoinsTarget, "mark_joins_target") S(kMarkJoinsCursorCell, "mark_joins_cursor_cell")       \
  S(kClusterJoined, "cluster_joined") S(kClusterWidened, "cluster_widened")                        \
  S(kClusterWidenedAtMargin, "cluster_widened_at_margin")                                          \
  S(kScrollIntoHistory, "scroll_into_history")                                                     \
  S(kPartialScrollIntoHistory, "partial_scroll_into_history") S(kRegionScroll, "region_scroll")    \
  S(kSliceScroll, "slice_scroll") S(kHistoryOverflow, "history_overflow")                          \
  S(kEditOutsideMargins, "edit_outside_margins") S(kOriginClamp, "origin_clamp")                   \
  S(kReverseWrap, "reverse_wrap") S(kRepeat, "repeat")                                             \
  S(kEraseWithBackground, "erase_with_background") S(kScreenSwitch, "screen_switch")               \
  S(kCursorRestored, "cursor_restored") S(kReflowJoins, "reflow_joins")                            \
  S(kReflowSplits, "reflow_splits") S(kReflowToOneColumn, "reflow_to_one_column")                  \
  S(kReflowPullsHistory, "reflow_pulls_history") S(kResizeOnAlternate, "resize_on_alternate")
// These are about how a case is fed or read, so the properties note them.
#define GRIDCHECK_FEED_SITUATIONS(S)                                                               \
  S(kCutInsideCharacter, "cut_inside_character") S(kCutInsideSequence, "cut_inside_sequence")      \
  S(kInvalidUtf8, "invalid_utf8") S(kSnapshotInsideSequence, "snapshot_inside_sequence")           \
  S(kShiftDetermined, "shift_determined") S(kShiftAmbiguous, "shift_ambiguous")
// clang-format on

namespace gridcheck {

#define GRIDCHECK_SITUATION(situation, name) situation,
#define GRIDCHECK_SITUATION_NAME(situation, name) name,
#define GRIDCHECK_SITUATION_VALUE(situation, name) Situation::situation,
enum class Situation : uint8_t {
  GRIDCHECK_GRID_SITUATIONS(GRIDCHECK_SITUATION) GRIDCHECK_FEED_SITUATIONS(GRIDCHECK_SITUATION)
};
inline constexpr std::string_view kSituationNames[] = {GRIDCHECK_GRID_SITUATIONS(
    GRIDCHECK_SITUATION_NAME) GRIDCHECK_FEED_SITUATIONS(GRIDCHECK_SITUATION_NAME)};
inline constexpr Situation kGridSituations[] = {
    GRIDCHECK_GRID_SITUATIONS(GRIDCHECK_SITUATION_VALUE)};
inline constexpr size_t kSituationCount = std::size(kSituationNames);

inline std::string_view NameOf(Situation situation) {
  return kSituationNames[static_cast<size_t>(situation)];
}

struct Situations {
  void Note(Situation situation, uint64_t times = 1) {
    counts[static_cast<size_t>(situation)] += times;
  }
  uint64_t Count(Situation situation) const { return counts[static_cast<size_t>(situation)]; }
  void Add(const Situations& other) {
    for (size_t i = 0; i < kSituationCount; ++i) counts[i] += other.counts[i];
  }

  std::array<uint64_t, kSituationCount> counts = {};
};

// Make one just before an op, and call After() just after it.
class OpObserver {
 public:
  OpObserver(const Op& op, const Grid& grid, Situations& seen);
  void After() const;

 private:
  // Of the history and the main screen.
  struct Text {
    int wrapped_rows = 0;
    int history_lines = 0;
    int widest = 0;  // Of the rows, each up to its last text or the cursor.
  };
  static Text TextOf(const Grid& grid);
  void AfterResize(uint64_t overflowed) const;

  const Op& op_;
  const Grid& grid_;
  Situations& seen_;
  Size size_;
  bool pending_wrap_;
  bool alternate_;
  uint64_t rows_scrolled_off_;
  size_t history_rows_;
  Text text_;  // Only for a resize.
};

// Text can meet a situation with each code point, so call this just before each.
void ObserveCodePoint(const Grid& grid, char32_t code_point, int width, bool joins_cluster,
                      Situations& seen);

}  // namespace gridcheck
