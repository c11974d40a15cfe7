// The properties, in rapidcheck's own loop. GRIDCHECK_SUBJECT puts another subject in the core's
// place, and the nightly label sets GRIDCHECK_NIGHTLY.

#include <gtest/gtest.h>
#include <rapidcheck/gtest.h>

#include <algorithm>
#include <cstdlib>

#include "gridcheck/gen.h"

namespace gridcheck {
namespace {

const bool kSeeded =
    gen::DefaultParams(std::getenv("GRIDCHECK_NIGHTLY") != nullptr ? "seed=1 max_success=50000"
                                                                   : "seed=1 max_success=1000");

Target Core() {
  const char* subject = std::getenv("GRIDCHECK_SUBJECT");
  return subject != nullptr ? subject : "core";
}

// The first of `situations` that the case reaches, so name the rarest first.
std::string Reached(const Case& test_case, const std::vector<std::string>& situations) {
  const auto first = std::ranges::find_first_of(situations, SituationsOf(test_case));
  return first == situations.end() ? "none of these" : *first;
}

RC_GTEST_PROP(Property, CellsFollowTheModel, ()) {
  const Case test_case = *gen::Case(Core());
  RC_TAG(Reached(test_case, {"cluster_widened", "wide_cut_by_margin", "wide_cut_by_edit", "wrap"}));
  RC_ASSERT(Agrees(Core(), test_case, Part::kCells));
}

RC_GTEST_PROP(Property, CursorFollowsTheModel, ()) {
  const Case test_case = *gen::Case(Core());
  RC_TAG(Reached(test_case, {"reverse_wrap", "origin_clamp", "pending_wrap_cancelled"}));
  RC_ASSERT(Agrees(Core(), test_case, Part::kCursor));
}

RC_GTEST_PROP(Property, ModesFollowTheModel, ()) {
  const Case test_case = *gen::Case(Core());
  RC_TAG(Reached(test_case, {"cursor_restored", "screen_switch"}));
  RC_ASSERT(Agrees(Core(), test_case, Part::kModes));
}

RC_GTEST_PROP(Property, HistoryFollowsTheModel, ()) {
  const Case test_case = *gen::Case(Core());
  RC_TAG(Reached(test_case,
                 {"partial_scroll_into_history", "history_overflow", "scroll_into_history"}));
  RC_ASSERT(Agrees(Core(), test_case, Part::kHistory));
}

RC_GTEST_PROP(Property, ChunksOfAnySizeGiveOneState, ()) {
  const Case test_case = *gen::Case(Core(), "chunks");
  RC_TAG(Reached(test_case, {"cut_inside_character", "cut_inside_sequence"}));
  RC_ASSERT(Holds(Core(), test_case, "chunks"));
}

RC_GTEST_PROP(Property, ReflowKeepsEveryGrapheme, ()) {
  const Case test_case = *gen::Case(Core(), "reflow");
  RC_TAG(Reached(test_case, {"reflow_pulls_history", "reflow_joins", "reflow_splits"}));
  RC_ASSERT(Holds(Core(), test_case, "reflow"));
}

RC_GTEST_PROP(Property, SnapshotRestoresTheState, ()) {
  const Case test_case = *gen::Case(Core(), "snapshot");
  RC_TAG(Reached(test_case, {"screen_switch", "wrap_inside_margins", "scroll_into_history"}));
  RC_ASSERT(Holds(Core(), test_case, "snapshot"));
}

RC_GTEST_PROP(Property, RevealedTerminalGoesOnAsItsTwin, ()) {
  const Case test_case = *gen::Case(Core(), "reveal");
  RC_TAG(Reached(test_case, {"snapshot_inside_sequence", "cursor_restored"}));
  RC_ASSERT(Holds(Core(), test_case, "reveal"));
}

RC_GTEST_PROP(Property, DamageRedrawsTheScreen, ()) {
  const Case test_case = *gen::Case(Core(), "damage");
  RC_TAG(Reached(test_case, {"reflow_splits", "screen_switch", "scroll_into_history"}));
  RC_ASSERT(Holds(Core(), test_case, "damage"));
}

RC_GTEST_PROP(Property, PlacesStayOnTheirText, ()) {
  const Case test_case = *gen::Case(Core(), "places");
  RC_TAG(Reached(test_case, {"reflow_joins", "screen_switch", "history_overflow"}));
  RC_ASSERT(Holds(Core(), test_case, "places"));
}

RC_GTEST_PROP(Property, LogHoldsEachRowOnce, ()) {
  const Case test_case = *gen::Case(Core(), "log");
  RC_TAG(Reached(test_case, {"reflow_splits", "screen_switch", "scroll_into_history"}));
  RC_ASSERT(Holds(Core(), test_case, "log"));
}

}  // namespace
}  // namespace gridcheck
