#include "properties/internal/subjects/core/core_marks.h"

#include <algorithm>
#include <utility>

#include "model/base/cat.h"
#include "model/base/text.h"

namespace gridcheck {
namespace {

// History rows are negative.
std::optional<Position> PositionOf(char32_t character, const State& state) {
  for (int row = -static_cast<int>(state.history.size()); row < state.size.rows; ++row) {
    const std::vector<Cell>& cells = (row < 0 ? state.history.end()[row] : state.screen[row]).cells;
    const auto cell =
        std::ranges::find(cells, character, [](const Cell& one) { return one.text[0]; });
    if (cell != cells.end()) return Position{row, static_cast<int>(cell - cells.begin())};
  }
  return std::nullopt;
}

std::optional<Position> PositionOf(core::Place place, const core::Terminal& terminal) {
  const std::optional<core::Location> found = terminal.Locate(place);
  if (!found) return std::nullopt;
  return Position{static_cast<int>(found->place.row - terminal.top_row_number()), found->place.col};
}

std::vector<Difference> MisplacedMark(std::optional<Position> expected,
                                      std::optional<Position> actual) {
  const auto words = [](std::optional<Position> at) {
    return at ? Cat("row ", at->row + 1, ", column ", at->col + 1) : "gone";
  };
  return {{.part = "place", .expected = words(expected), .actual = words(actual)}};
}

}  // namespace

void MarkWatch::Before(const std::vector<Op>& ops, const State& model) {
  using enum OpKind;
  constexpr size_t kMostWatched = 4;
  constexpr size_t kMostCells = 400;
  awaiting_.reset();
  if (ops.empty()) return;
  const Op& op = ops[0];
  const bool at_mark = std::exchange(just_marked_, false);
  // These make characters of their own, clear rows and keep their text, or hide the main screen.
  const bool unclear = ops.size() > 1 ||
                       OpSet{kRep, kDecaln, kDecfra, kDeccra, kDeccolm, kXtrestore}.Has(op.kind) ||
                       model.guard != Guard::kNone ||
                       (model.history.size() + model.size.rows) * model.size.cols > kMostCells ||
                       model.modes.alternate_screen;
  if (unclear) return watched_.clear();
  const Position at = model.cursor.at;
  if (op.kind == kRis || (op.kind == kEd && op.args[0] == 2)) {
    const auto blank = [](const Row& row) { return TextEnd(row) == 0; };
    if (TextEnd(model.screen[at.row]) <= at.col &&
        std::all_of(model.screen.begin() + at.row + 1, model.screen.end(), blank))
      awaiting_ = terminal_.cursor_place();
  }
  if (op.kind != kPrint) return;
  // The byte that ends a broken character prints U+FFFD and then itself.
  const std::u32string text = ToCodePoints(op.text);
  const char32_t character = text[0];
  const bool plain = model.cursor.charsets == Charsets() && model.single_shift == 0;
  std::erase_if(watched_, [&](const Watched& one) {
    return text.find(one.character) != std::u32string::npos || model.modes.graphemes;
  });
  const bool lands_here =
      !model.cursor.pending_wrap && !model.modes.insert && !model.modes.graphemes && plain;
  if (printed_.insert(character).second && character > ' ' && character < 0x7F && lands_here &&
      !PositionOf(character, model) && (at_mark || watched_.size() < kMostWatched))
    watched_.push_back({at_mark ? *mark_ : terminal_.cursor_place(), character});
}

void MarkWatch::OnMark(core::Place place) {
  for (Watched& one : watched_) {
    const std::optional<core::Location> at = terminal_.Locate(one.place);
    one.ended |= mark_ && one.place.id == mark_->id && at &&
                 std::pair(at->place.row, at->place.col) < std::pair(place.row, place.col);
  }
  mark_ = place;
  just_marked_ = true;
}

std::vector<Difference> MarkWatch::After(const std::vector<Op>& ops, const State& model) {
  using enum OpKind;
  if (ops.empty() || model.modes.alternate_screen) return {};
  if (awaiting_ && PositionOf(*awaiting_, terminal_) != Position())
    return MisplacedMark(Position(), PositionOf(*awaiting_, terminal_));
  const Op& op = ops[0];
  const bool edits = SpecOf(op.kind).Is(kEdits) || op.kind == kPrint ||
                     model.margins.right - model.margins.left + 1 < model.size.cols ||
                     op.kind == kDecbi || op.kind == kDecfi;
  for (auto one = watched_.begin(); one != watched_.end();) {
    const std::optional<Position> text = PositionOf(one->character, model);
    const std::optional<Position> place = PositionOf(one->place, terminal_);
    bool right = text == place;
    // A mark also goes with the rest of its text.
    if (one->ended)
      right |= !place && (edits || SpecOf(op.kind).Is(kScrolls) || SpecOf(op.kind).Is(kMoves));
    // A place stays where its text is written over or erased in the cursor's row.
    const bool redrawn =
        op.kind != kEd || (place && place->row == model.cursor.at.row && op.args[0] != 2);
    if (!one->ended && !text && edits) right = place ? redrawn : op.kind != kEl && op.kind != kEch;
    if (!right) return MisplacedMark(text, place);
    one = text && place ? one + 1 : watched_.erase(one);
  }
  return {};
}

}  // namespace gridcheck
