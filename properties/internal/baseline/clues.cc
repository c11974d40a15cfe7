#include "properties/internal/baseline/clues.h"

#include <algorithm>
#include <string_view>
#include <utility>

#include "absl/strings/match.h"
#include "absl/strings/str_replace.h"
#include "model/base/cat.h"
#include "model/base/text.h"
#include "model/reference/reference.h"
#include "properties/internal/waivers/condition.h"

namespace gridcheck {
namespace {

enum class ClueUse : uint8_t {
  kPlain,
  kCause,   // Also tells apart the earlier steps that a later difference may come from.
  kDetail,  // Seldom the reason for anything, so it needs more evidence.
};

struct ClueRow {
  std::string_view ops;
  std::string_view condition;
  std::string_view words;  // With `~` where "not" goes.
  ClueUse use = ClueUse::kPlain;
};

namespace clue_rows {
using enum ClueUse;
constexpr std::string_view kRowCounts = "cuu cud cnl cpl vpr il dl su sd";
constexpr std::string_view kColCounts = "cuf cub hpr cht cbt ich dch ech rep";
constexpr std::string_view kRowArgs = "cup vpa decstbm";
constexpr std::string_view kPairs = "cup decstbm decslrm";
constexpr std::string_view kText = "print rep";
constexpr std::string_view kRestores = "decrc scorc save1048 alt1049";
constexpr std::string_view kHugeCount = "arg1 > 9999";
constexpr std::string_view kBrokenSequence = R"(inside_sequence or contains "\e")";
constexpr std::string_view kBrokenCharacter = "inside_character or not valid_utf8";

// clang-format off
constexpr ClueRow kTable[] = {
    {"any", "pending_wrap", "a wrap is ~pending", kCause},
    {"any", "origin_mode", "origin mode is ~set", kCause},
    {"any", "region", "a scrolling region is ~set", kCause},
    {"any", "slice", "left and right margins are ~set"},
    {"any", "alternate_screen", "the alternate screen is ~in use", kCause},
    {"any", "autowrap", "DECAWM is ~set"},
    {"any", "insert_mode", "insert mode is ~set"},
    {"any", "newline_mode", "newline mode is ~set"},
    {"any", "left_right_mode", "DECLRMM is ~set"},
    {"any", "reverse_wrap_mode", "reverse wrap is ~set"},
    {"any", "grapheme_mode", "grapheme mode is ~set"},
    {"any", "graphics", "the character sets are ~changed", kCause},
    {"any", "tabs_changed", "the tab stops are ~changed", kCause},
    {"any", "pen_background", "a background is ~set"},
    {"any", "pen_link", "a link is ~open"},
    {"any", "pen", "a style is ~set", kCause},
    {"any", "saved", "a cursor is ~saved", kCause},
    {"any", "saved_elsewhere", "the other screen's cursor is ~saved", kDetail},
    {"any", "history", "the history is ~in use"},
    {"any", "hidden_text", "the hidden screen is ~in use", kDetail},
    {"any", "row < top", "the cursor is ~above the region"},
    {"any", "row > bottom", "the cursor is ~below the region"},
    {"any", "row < top or row > bottom", "the cursor is ~outside the region"},
    {"any", "col < left or col > right", "the cursor is ~outside the left and right margins"},
    {"any", "row == top", "the cursor is ~on the top margin"},
    {"any", "row == bottom", "the cursor is ~on the bottom margin"},
    {"any", "row == 1", "the cursor is ~on the first row"},
    {"any", "row == rows", "the cursor is ~on the last row"},
    {"any", "col == 1", "the cursor is ~in the first column"},
    {"any", "col == cols", "the cursor is ~in the last column"},
    {"any", "top > 1", "the top margin is ~moved"},
    {"any", "bottom < rows", "the bottom margin is ~moved", kDetail},
    {"any", "cols == 1", "the grid is ~one column wide", kDetail},
    {"any", "rows == 1", "the grid is ~one row high", kDetail},
    {"any", "cell_width == 0", "the cursor is ~on the right half of a wide character"},
    {"any", "cell_width == 2", "the cursor is ~on the left half of a wide character"},
    {"any", "row_has_wide", "a wide character is ~on the cursor's row"},
    {"any", "row_wrapped", "the cursor's row is ~wrapped"},
    {"any", "text_end", "the cursor's row is ~in use", kDetail},
    {"any", "text_end >= col", "the row's text does ~reach the cursor", kDetail},
    {"any", "wrapped_rows", "a soft wrap is ~present"},
    {"any", "filled_a_row", "a row was ~filled earlier", kDetail},
    {"any", "full_rows", "a full row is ~present", kDetail},
    {"any", "wide_rows", "a wide character is ~present", kDetail},
    {"any", "cluster_rows", "a combining mark is ~present", kDetail},
    {"any", "styled_rows", "a styled cell is ~present", kDetail},
    {"any", "link_rows", "a linked cell is ~present", kDetail},
    {"any", "after.row != row", "the cursor should ~change rows"},
    {"any", "after.col != col", "the cursor should ~change columns"},
    {"any", "after.row != row or after.col != col or pending_wrap", "the cursor should ~move"},
    {"any", "after.pending_wrap", "a wrap should ~be pending afterwards"},
    {"any", "after.origin_mode != origin_mode", "origin mode should ~change"},
    {"any", "after.history != history", "the history should ~change in length", kDetail},
    {"any", "screen_switch", "the screens should ~switch", kCause},
    {"any", "scroll_into_history", "a row should ~go into the history"},
    {"any", "region_scroll", "a region should ~scroll"},
    {"any", "history_overflow", "the history should ~overflow", kDetail},
    {"any", "edit_outside_margins", "the edit is ~outside the margins"},
    {"any", "origin_clamp", "the margins should ~stop the cursor"},
    {"any", "reverse_wrap", "the cursor should ~wrap backwards"},
    {"any", "wide_cut_by_edit", "a wide character is ~cut"},
    {"any", "wide_cut_by_margin", "a margin does ~cut a wide character"},

    {"any", "arg1 == 0", "the first argument is ~0", kCause},
    {"any", "arg1 == 1", "the first argument is ~1", kCause},
    {"any", "arg1 < 0", "the first argument is ~missing"},
    {"any", "arg1 > 1", "the first argument is ~above 1"},
    {"any", "arg1 > 255", "the first argument is ~above 255", kDetail},
    {"any", kHugeCount, "the first argument is ~above 9999"},
    {"el ed tbc", "arg1 == 2", "the argument is ~2"},
    {"el ed tbc", "arg1 == 3", "the argument is ~3"},
    {"el ed tbc", "arg1 > 2", "the argument is ~above 2"},
    {"el ed tbc", "arg1 > 3", "the argument is ~above 3"},
    {"el ed tbc", "arg1 < 1", "the argument is ~0 or missing"},
    {"decset decrst", "arg1 == 5", "the mode is ~5"},
    {kRowCounts, "count >= row", "the count does ~pass the first row", kDetail},
    {kRowCounts, "row + count > bottom", "the count does ~pass the bottom margin"},
    {kColCounts, "count >= col", "the count does ~pass the first column", kDetail},
    {kColCounts, "col + count > cols", "the count does ~pass the last column"},
    {kRowArgs, "arg1 > rows", "the row is ~past the last"},
    {kRowArgs, "arg1 + top - 1 > bottom", "the row is ~past the end of the region"},
    {"cha hpa", "arg1 > cols", "the column is ~past the last"},
    {kPairs, "arg2 < 0", "the second argument is ~missing"},
    {kPairs, "arg2 < 1", "the second argument is ~0 or missing"},
    {kPairs, "arg2 > 9999", "the second argument is ~above 9999", kDetail},
    {"decstbm decslrm", "arg2 <= count", "the margins are ~out of order"},
    {"decstbm", "arg2 > rows", "the bottom is ~past the last row"},
    {"cup decslrm", "arg2 > cols", "the column is ~past the last"},

    {kText, "width == 0", "the character is ~of width 0"},
    {kText, "width == 2", "the character is ~wide"},
    {kText, "repeatable", "the last op did ~print"},
    {kText, "target_length > 1", "the cell printed last does ~have marks"},
    {kText, "target_length > 15", "the cell printed last is ~full"},
    {kText, "wrap", "the text should ~wrap"},
    {kText, "wide_wraps_early", "a wide character should ~wrap early"},
    {kText, "wide_dropped", "a wide character should ~be dropped"},
    {kText, "wide_cut_by_print", "a wide character is ~cut"},
    {kText, "overwrite_without_autowrap", "the last cell should ~be overwritten"},
    {"print", "code_point > 127", "the character is ~beyond ASCII"},
    {"print", "code_point > 65535", "the character is ~beyond U+FFFF", kDetail},
    {"print", "code_point == 32", "the character is ~a space", kDetail},
    {"print", "code_point == 95", "the character is ~an underscore"},
    {"print", "cluster_joined", "the character should ~join a cluster"},
    {"print", "mark_joins_cursor_cell", "a mark should ~join the cell under the cursor"},

    {kRestores, "after.pen", "a style should ~come back"},
    {kRestores, "after.graphics", "character sets should ~come back"},
    {kRestores, "after.origin_mode", "origin mode should ~come back"},
    {"resize", "arg1 != cols", "the width does ~change"},
    {"resize", "arg1 < cols", "the grid does ~get narrower"},
    {"resize", "arg2 != rows", "the height does ~change"},
    {"resize", "arg2 < rows", "the grid does ~get lower"},
    {"resize", "col > arg1", "the cursor is ~past the new width"},
    {"resize", "reflow_joins or reflow_splits", "lines should ~wrap anew"},
    {"resize", "reflow_pulls_history", "history should ~come back"},

    {"sgr", "malformed_sgr", "the parameters are ~malformed", kCause},
    {"sgr link", R"(contains ":")", "a colon is ~among the parameters", kCause},
    {"sgr", R"(contains ":2:")", "an RGB colour is ~given with colons", kCause},
    {"sgr", R"(contains "38" or contains "48")", "an extended colour is ~given", kCause},
    {"sgr", "bright_sgr", "a bright colour is ~given", kCause},
    {"sgr", "empty_sgr", "a parameter is ~empty", kCause},
    {"sgr", "parameters > 15", "there are ~more than 15 parameters", kCause},
    {"sgr", "sgr.0", "code 0 is ~given", kCause},   {"sgr", "sgr.1", "code 1 is ~given", kCause},
    {"sgr", "sgr.2", "code 2 is ~given", kCause},   {"sgr", "sgr.4", "code 4 is ~given", kCause},
    {"sgr", "sgr.5", "code 5 is ~given", kCause},   {"sgr", "sgr.6", "code 6 is ~given", kCause},
    {"sgr", "sgr.8", "code 8 is ~given", kCause},   {"sgr", "sgr.21", "code 21 is ~given", kCause},
    {"sgr", "sgr.22", "code 22 is ~given", kCause}, {"sgr", "sgr.24", "code 24 is ~given", kCause},
    {"sgr", "sgr.53", "code 53 is ~given", kCause}, {"sgr", "sgr.58", "code 58 is ~given", kCause},
    {"unknown", R"(contains "\e[")", "it is ~a control sequence", kCause},
    {"unknown", R"(contains "\e]")", "it is ~an OSC", kCause},
    {"unknown", R"(contains "\e\\")", "it does ~end in ST", kCause},
    {"unknown", R"(contains "$")", "it does ~have a dollar sign", kCause},
    {"unknown", R"(contains "m")", "it does ~have an m", kCause},
    {"bytes", kBrokenSequence, "they are ~part of a sequence", kCause},
    {"bytes", kBrokenCharacter, "they are ~broken UTF-8", kCause},
};
// clang-format on
}  // namespace clue_rows

constexpr size_t kPlainClues = std::size(clue_rows::kTable);

// Text and moves have no state of their own for a subject to get wrong and hide.
bool MayBeCause(const OpSpec& spec) {
  return (spec.traits & (kMoves | kEdits | kScrolls)) == 0 && spec.kind != OpKind::kPrint &&
         spec.kind != OpKind::kRep && spec.kind != OpKind::kCpr;
}

class ClueBook {
 public:
  static const ClueBook& Get() {
    static const ClueBook kBook;
    return kBook;
  }

  struct Entry {
    const Condition* condition;
    Clue clue;
    Clue precedent;  // What it makes of the step for those after it; 0 if nothing.
  };
  struct Page {
    std::vector<Entry> entries;
    Clue precedent = 0;  // Of the op alone.
  };

  const Page& PageOf(OpKind kind) const { return pages_[static_cast<size_t>(kind)]; }
  const std::vector<Precedent>& precedents() const { return precedents_; }

 private:
  ClueBook() : pages_(kOpKindCount) {
    for (const ClueRow& row : clue_rows::kTable) {
      conditions_.push_back(
          Condition::Parse(SplitWords(Cat(row.ops, " if ", row.condition)).value()).value());
    }
    for (const OpSpec& spec : AllOps()) {
      Page& page = pages_[static_cast<size_t>(spec.kind)];
      // Nearly every case has some SGR, so that alone explains nothing.
      const bool by_text = spec.kind == OpKind::kSgr || spec.kind == OpKind::kBytes;
      if (MayBeCause(spec) && spec.kind != OpKind::kSgr) page.precedent = Add({spec.kind});
      for (Clue clue = 0; clue < kPlainClues; ++clue) {
        const ClueRow& row = clue_rows::kTable[clue];
        if (!conditions_[clue].IsAbout(spec.kind)) continue;
        if (spec.args.empty() && row.condition.starts_with("arg")) continue;
        const bool cause =
            MayBeCause(spec) && row.use == ClueUse::kCause && !(by_text && row.ops == "any");
        page.entries.push_back(
            {&conditions_[clue], clue, cause ? Add({spec.kind, {{clue}}}) : Clue{0}});
      }
    }
  }

  Clue Add(Precedent precedent) {
    precedents_.push_back(std::move(precedent));
    return static_cast<Clue>(kPlainClues + precedents_.size() - 1);
  }

  std::vector<Condition> conditions_;
  std::vector<Page> pages_;
  std::vector<Precedent> precedents_;
};

class SceneWalker {
 public:
  SceneWalker(const Config& config, const Policy& policy) { model_.Reset(config, policy); }

  void Step(const Op& step, int index, bool wanted) {
    const bool unfinished = model_.InsideSequence() || model_.InsideCharacter();
    if (unfinished && !SpecOf(step.kind).Is(kUnsent)) {
      return Play(Op::WithText(OpKind::kBytes, WireBytes(step)), index, wanted);
    }
    if (step.kind != OpKind::kPrint || !wanted) return Play(step, index, wanted);
    for (const char32_t code_point : ToCodePoints(step.text)) {
      Play(Op::Print(ToUtf8({&code_point, 1})), index, wanted);
    }
  }

  std::vector<Scene> Finish() && { return std::move(scenes_); }

 private:
  Moment Now(const Op& op) const {
    return {op, model_.state(), model_.situations(), model_.InsideSequence(),
            model_.InsideCharacter()};
  }

  void Remember(Clue precedent) {
    if (precedent != 0 && std::ranges::count(precedents_, precedent) == 0) {
      precedents_.push_back(precedent);
    }
  }

  void Play(const Op& op, int index, bool wanted) {
    const ClueBook::Page& page = ClueBook::Get().PageOf(op.kind);
    asked_.clear();
    for (const ClueBook::Entry& entry : page.entries) {
      if (!wanted && entry.precedent == 0) continue;
      if (std::optional<Condition::Values> values = entry.condition->Begin(Now(op)))
        asked_.emplace_back(entry, *std::move(values));
    }
    model_.Apply(op);
    Scene scene = {index, op.kind};
    if (wanted) scene.clues = precedents_;
    Remember(page.precedent);
    for (auto& [entry, values] : asked_) {
      if (!entry.condition->Holds(std::move(values), Now(op))) continue;
      if (wanted) scene.clues.push_back(entry.clue);
      Remember(entry.precedent);
    }
    // Raw bytes go wrong now or later for the same reasons, so they are their own precedent.
    if (op.kind == OpKind::kBytes) scene.clues = precedents_;
    if (wanted) scenes_.push_back(std::move(scene));
  }

  Reference model_;
  std::vector<Clue> precedents_;
  std::vector<std::pair<ClueBook::Entry, Condition::Values>> asked_;
  std::vector<Scene> scenes_;
};

}  // namespace

std::vector<Scene> ScenesOf(const Case& test_case, const Policy& policy, int steps,
                            absl::FunctionRef<bool(int step)> wanted) {
  while (steps > 0 && !wanted(steps - 1)) --steps;
  SceneWalker walker(test_case.config, policy);
  for (int step = 0; step < steps; ++step) walker.Step(test_case.steps[step], step, wanted(step));
  return std::move(walker).Finish();
}

Clue ClueCount() { return static_cast<Clue>(kPlainClues + ClueBook::Get().precedents().size()); }

bool IsPrecedent(Clue clue) { return clue >= kPlainClues; }

double PlainnessOf(Clue clue) {
  if (IsPrecedent(clue)) return PrecedentOf(clue).literals.empty() ? 0.7 : 0.65;
  return clue_rows::kTable[clue].use == ClueUse::kDetail ? 0.8 : 1;
}

Clue HugeCountClue() {
  return static_cast<Clue>(
      std::ranges::find(clue_rows::kTable, clue_rows::kHugeCount, &ClueRow::condition) -
      std::begin(clue_rows::kTable));
}

std::vector<Clue> RawBytesPrecedents() {
  const ClueBook::Page& page = ClueBook::Get().PageOf(OpKind::kBytes);
  std::vector<Clue> precedents;
  for (const ClueBook::Entry& entry : page.entries) {
    if (entry.precedent != 0) precedents.push_back(entry.precedent);
  }
  precedents.push_back(page.precedent);
  return precedents;
}

Precedent PrecedentOf(Clue clue) { return ClueBook::Get().precedents()[clue - kPlainClues]; }

std::string ConditionText(Literal literal) {
  std::string condition(clue_rows::kTable[literal.clue].condition);
  if (absl::StrContains(condition, " or "))
    return Cat(literal.holds ? "(" : "not (", condition, ")");
  if (literal.holds) return condition;
  const std::string opposite = absl::StrReplaceAll(condition, {{" == ", " != "},
                                                               {" != ", " == "},
                                                               {" < ", " >= "},
                                                               {" >= ", " < "},
                                                               {" > ", " <= "},
                                                               {" <= ", " > "}});
  return opposite == condition ? "not " + condition : opposite;
}

std::string InWords(Literal literal) {
  return absl::StrReplaceAll(ForAbseil(clue_rows::kTable[literal.clue].words),
                             {{"~", literal.holds ? "" : "not "}});
}

}  // namespace gridcheck
