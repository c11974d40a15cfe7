#include "properties/internal/probes/policies.h"

#include "model/base/status.h"
#include "properties/internal/probes/tiny_case.h"
#include "properties/internal/subject/place_watch.h"

namespace gridcheck {
namespace {

// A probe may depend on the switches before it, but not on those after.
constexpr PolicySpec kPolicies[] = {
    {"no-tab-stop-in-first-column", &Policy::no_tab_stop_in_first_column,
     "A fresh terminal has no tab stop in column 0.", R"(print "ab" | hts)"},
    {"palette-as-rgb", &Policy::palette_as_rgb,
     "Palette colours 16 to 255 are stored as their RGB values in xterm's palette.",
     R"(sgr 38;5;67;48;5;240 | print "a")"},
    {"low-palette-as-rgb", &Policy::low_palette_as_rgb,
     "The same for colours 0 to 15, when they are set as in SGR 38;5;N.",
     R"(sgr 38;5;1;48;5;12 | print "a")"},
    {"named-colors-as-rgb", &Policy::named_colors_as_rgb,
     "The same for the colours of SGR 30-37, 40-47, 90-97 and 100-107.",
     R"(sgr 31;44 | print "a")"},
    {"marks-compose", &Policy::marks_compose,
     "A cell's text is normalized to NFC whenever a combining mark joins it.",
     R"(print "e\u0301")"},
    {"erase-keeps-pending-wrap", &Policy::erase_keeps_pending_wrap,
     "EL and ED do not cancel a pending wrap.", R"(print "abcd" | el 2 | print "X")"},
    {"edit-keeps-pending-wrap", &Policy::edit_keeps_pending_wrap,
     "ICH, DCH and ECH do not cancel a pending wrap.", R"(print "abc " | ech 1 | print "X")"},
    {"index-keeps-pending-wrap", &Policy::index_keeps_pending_wrap,
     "LF, IND and RI do not cancel a pending wrap.", R"(print "abcd" | lf | print "X")"},
    {"pending-wrap-spares-last-cell", &Policy::pending_wrap_spares_last_cell,
     "While a wrap is pending, erasing to the right starts past the last cell.",
     R"(print "abcd" | el 0)"},
    {"pending-wrap-takes-a-step", &Policy::pending_wrap_takes_a_step,
     "While a wrap is pending, BS and CUB count from past the last cell.", R"(print "abcd" | bs)"},
    {"pending-wrap-needs-autowrap", &Policy::pending_wrap_needs_autowrap,
     "Filling the last column with DECAWM off leaves no wrap pending.",
     R"(decawm off | print "abcd" | decawm on | print "X")"},
    {"wide-wrap-erases-skipped-cell", &Policy::wide_wrap_erases_skipped_cell,
     "A wide character that wraps early prints a space in the cell that it skips.",
     R"(print "abcd" | cup 1 4 | print "中")"},
    {"mark-joins-cell-before-cursor", &Policy::mark_joins_cell_before_cursor,
     "After a cursor move, a combining mark joins the cell before the cursor.",
     R"(print "ab" | cup 1 2 | print "\u0301")"},
    {"line-edits-keep-column", &Policy::line_edits_keep_column,
     "IL and DL leave the cursor where it is.", "cup 2 3 | il 1"},
    {"sd-zero-scrolls", &Policy::sd_zero_scrolls, "SD 0 is SD 1.", R"(print "a" | sd 0)"},
    {"su-skips-history", &Policy::su_skips_history, "Rows that SU scrolls off are not kept.",
     R"(print "a" | su 1)"},
    {"dl-skips-history", &Policy::dl_skips_history, "Rows that DL deletes are not kept.",
     R"(print "a" | cr | dl 1)"},
    {"region-skips-history", &Policy::region_skips_history,
     "Only a scroll of the whole screen feeds the history.",
     R"(decstbm 1 2 | print "a" | lf | lf)"},
    {"resize-keeps-history", &Policy::resize_keeps_history,
     "The rows that a resize adds to the history come on top of its limit.",
     R"(size 4x3 | history 1 | print "abcdefghijkl" | resize 4x1)"},
    {"erase-ignores-background", &Policy::erase_ignores_background,
     "Erased cells have the default background.", R"(sgr 41 | ed 2)"},
    {"rectangles-start-at-margins", &Policy::rectangles_start_at_margins,
     "Under DECOM, a rectangle without a top or left starts at the margin.",
     "decstbm 2 3 | decom on | decfra 42"},
    {"protection-outlasts-erase", &Policy::protection_outlasts_erase,
     "Erasing a screen without protected cells does not end protection.",
     R"(decsca 1 | decsed 2 | print "a" | decsed 2)"},
    {"places-mark-cells", &Policy::places_mark_cells,
     "A place stays on its cell when the text there is erased, shifted or written over.",
     R"(print "ab" | place 1 1 | cr | print "x")"},
    {"new-place-drops-others", &Policy::new_place_drops_others,
     "A new place ends the earlier ones, as a new selection does.",
     R"(print "ab" | place 1 1 | place 1 2)"},
    {"resize-drops-places", &Policy::resize_drops_places, "A resize may end places.",
     R"(print "a" | place 1 1 | resize 5x3)"},
    {"screen-change-drops-places", &Policy::screen_change_drops_places,
     "A change of screen may end the main screen's places.",
     R"(print "a" | place 1 1 | alt1049 on | alt1049 off)"},
    {"resize-keeps-viewport-offset", &Policy::resize_keeps_viewport_offset,
     "A resize may keep the viewport as many rows back as it was, and not on its top row.",
     R"(print "abcdefghijklmnopqrstu" | scroll-back 2 | resize 4x4)"},
    {"decrc-restores-autowrap", &Policy::decrc_restores_autowrap,
     "DECSC saves DECAWM too, and DECRC restores it.",
     R"(decsc | decawm off | decrc | print "abcde")"},
    {"decrc-keeps-origin-mode", &Policy::decrc_keeps_origin_mode, "DECRC leaves DECOM as it is.",
     // Both ways, since a core that restores only one of them has a bug and no policy.
     R"(decstbm 2 3 | decsc | decom on | decrc | cup | print "a" | )"
     R"(decom on | decsc | decom off | decrc | cup | print "b")"},
    {"decrc-ends-pending-wrap", &Policy::decrc_ends_pending_wrap, "DECRC restores no pending wrap.",
     R"(print "abcd" | decsc | decrc | print "X")"},
    {"erase-keeps-wrap-mark", &Policy::erase_keeps_wrap_mark, "EL leaves its row's soft-wrap mark.",
     R"(print "abcde" | cup 1 2 | el)"},
    {"edit-keeps-wrap-mark", &Policy::edit_keeps_wrap_mark,
     "ECH and DCH leave their row's soft-wrap mark.", R"(print "abcde" | cup 1 2 | ech)"},
    {"erased-row-starts-line", &Policy::erased_row_starts_line,
     "An EL of a whole row takes the soft-wrap mark from the row above.",
     R"(print "abcde" | el 2)"},
    {"line-feed-starts-line", &Policy::line_feed_starts_line,
     "LF takes the soft-wrap mark from a row that it moves down from.",
     R"(print "abcde" | cup | lf)"},
};

// The model has no places, so the subject is held to their rules with the switch off and on.
absl::StatusOr<Probed> ProbePlaces(Subject& subject, const Case& test_case,
                                   const PolicySpec& probed, Policy policy) {
  if (!Takes(subject.info().abilities, test_case)) return Probed::kUnseen;
  Script script;
  WritePlacesScript(test_case, script);
  for (const bool on : {false, true}) {
    policy.*probed.member = on;
    PlaceWatch watch(test_case, policy, subject.info().scope);
    bool held = true;
    const auto check = [&](int step, Reading& reading) {
      return held = !watch.Check(step, reading.state(), reading.host());
    };
    ASSIGN_OR_RETURN(const std::optional<Breakdown> breakdown, subject.Run(script, check));
    if (held && !breakdown) return on ? Probed::kOn : Probed::kOff;
  }
  return Probed::kNeither;
}

absl::StatusOr<Probed> ProbeOne(Subject& subject, const PolicySpec& probed, Policy policy) {
  ASSIGN_OR_RETURN(Case test_case, TinyCase(probed.probe));
  if ((KindsOf(test_case.steps) & OpSet{OpKind::kPlace, OpKind::kScrollBack}) != OpSet()) {
    return ProbePlaces(subject, test_case, probed, policy);
  }
  if (const Abilities& can = subject.info().abilities; !can.other_sizes) {
    // Its last columns stand in for the tiny grid's.
    const int first = can.sizes[0].cols - test_case.config.size.cols + 1;
    test_case.steps.insert(test_case.steps.begin(), Op::Of(OpKind::kCha, first));
    test_case.config.size = can.sizes[0];
  }
  const State off = EndState(test_case, policy);
  policy.*probed.member = true;
  const State on = EndState(test_case, policy);
  // Terminals differ on soft-wrap marks in ways that would hide the answer to another question.
  Scope scope = subject.info().scope.Without({Field::kSoftWrap});
  if (Same(off, on, scope)) scope = subject.info().scope;
  if (Same(off, on, scope) || !Takes(subject.info().abilities, test_case)) return Probed::kUnseen;

  const absl::StatusOr<State> actual = EndState(test_case, subject, {off, on}, scope);
  if (absl::IsAborted(actual.status())) return Probed::kNeither;
  if (!actual.ok()) return actual.status();
  if (Same(off, *actual, scope)) return Probed::kOff;
  return Same(on, *actual, scope) ? Probed::kOn : Probed::kNeither;
}

}  // namespace

std::span<const PolicySpec> AllPolicies() { return kPolicies; }

absl::StatusOr<const PolicySpec*> PolicyNamed(const Word& word) {
  std::vector<std::string_view> names;
  for (const PolicySpec& known : kPolicies) {
    if (known.name == Keyword(word)) return &known;
    names.push_back(known.name);
  }
  return UnknownWord("policy", word, names);
}

absl::StatusOr<ProbeResult> Probe(Subject& subject) {
  ProbeResult result;
  result.policy.lacking = subject.info().abilities.lacking();
  for (const PolicySpec& probed : kPolicies) {
    ASSIGN_OR_RETURN(const Probed answer, ProbeOne(subject, probed, result.policy));
    result.policy.*probed.member = answer == Probed::kOn;
    result.answers.push_back(answer);
  }
  return result;
}

}  // namespace gridcheck
