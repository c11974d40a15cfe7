#include "properties/internal/subject/place_watch.h"

#include <algorithm>
#include <set>
#include <utility>

#include "model/base/cat.h"
#include "model/base/text.h"

namespace gridcheck {
namespace {

using check::Place;

// XTRESTORE can stand for any mode, and raw bytes for any op.
constexpr OpSet kScreenChanges = {OpKind::kAlt47, OpKind::kAlt1047, OpKind::kAlt1049,
                                  OpKind::kXtrestore, OpKind::kBytes};

bool HasAny(const OpSet& ops, const OpSet& of) { return (ops & of) != OpSet(); }

// Whether one of the ops erases, fills or shifts cells and leaves their rows where they are.
bool EditsCells(const OpSet& ops) {
  using enum OpKind;
  static const OpSet kEditing = KindsThat(kEdits);
  return HasAny(ops, kEditing) || HasAny(ops, {kDecaln, kDeccolm, kDecbi, kDecfi, kBytes});
}

std::string PlaceInWords(const std::optional<Place>& place) {
  if (!place) return "gone";
  const std::string row = place->row < 0 ? Cat(-int64_t{place->row}, " above the screen")
                                         : Cat("row ", int64_t{place->row} + 1);
  return place->col ? Cat(row, ", column ", int64_t{*place->col} + 1) : row;
}

Difference Misplaced(std::string part, std::string expected, const std::optional<Place>& actual) {
  return {.flaw = Flaw::kPlace,
          .part = std::move(part),
          .expected = std::move(expected),
          .actual = PlaceInWords(actual)};
}

bool IsAbove(const Place& one, const Place& other) {
  return one.row != other.row ? one.row < other.row : one.col && other.col && *one.col < *other.col;
}

}  // namespace

void WritePlacesScript(const Case& test_case, Script& script) {
  script.Begin(test_case.config);
  for (int step = -1; step < std::ssize(test_case.steps); ++step) {
    if (step >= 0) script.Add(test_case.steps[step], step);
    script.Ask(Request::kPlaces, step);
    script.Read(step);
  }
}

bool PlaceWatch::CanSee(int row) const {
  return row >= 0 || (scope_.Has(Field::kHistory) && !state_->history_hidden);
}

const Row& PlaceWatch::RowAt(int row) const {
  static const Row kNoRow;
  const auto above = state_->modes.alternate_screen ? 0 : std::ssize(state_->history);
  if (row < -above || row >= std::ssize(state_->screen)) return kNoRow;
  return row < 0 ? state_->history.end()[row] : state_->screen[row];
}

// The cells that start with one of these characters.
std::vector<Place> PlaceWatch::Find(const std::u32string& text) const {
  std::vector<Place> found;
  if (text.empty()) return found;
  for (int row = -static_cast<int>(state_->history.size()); row < state_->size.rows; ++row) {
    for (int col = 0; const Cell& cell : RowAt(row).cells) {
      if (text.find(cell.text[0]) != std::u32string::npos) found.push_back({row, col});
      ++col;
    }
  }
  return found;
}

std::u32string PlaceWatch::TextAt(const Place& place) const {
  std::u32string text;
  for (int col = 0; const Cell& cell : RowAt(place.row).cells) {
    const bool on = !place.col || (*place.col >= col && *place.col < col + cell.width);
    if (on && cell.text[0] > U' ') text += cell.text[0];
    ++col;
  }
  return text;
}

bool PlaceWatch::IsOn(const Place& place, const std::u32string& text) const {
  return TextAt(place).find_first_of(text) != std::u32string::npos;
}

void PlaceWatch::Anchor(Tracked& tracked, const std::optional<Place>& at) const {
  // A place that was put on a character does not take up one that comes to its cell later.
  const bool takes_text =
      at && (!at->col || policy_.places_mark_cells || !tracked.at || !tracked.text.empty());
  tracked.at = at;
  tracked.since = {};
  tracked.text = takes_text ? TextAt(*at) : U"";
  tracked.indented = at && !at->col && TextAt({at->row, 0}).empty();
  if (Find(tracked.text).size() != tracked.text.size() ||
      std::set(tracked.text.begin(), tracked.text.end()).size() != tracked.text.size()) {
    tracked.text.clear();
  }
}

void PlaceWatch::Note(const Op& op, Tracked& tracked) const {
  using enum OpKind;
  const bool hidden = tracked.alternate != state_->modes.alternate_screen;
  if (!hidden || kScreenChanges.Has(op.kind) || OpSet{kResize, kRis, kPlace}.Has(op.kind)) {
    tracked.since.Set(op.kind);
  }
  // A reflow may leave a row's place on the blanks that it started with.
  if (op.kind == kResize && tracked.indented) tracked.text.clear();
  // What the step may print again no longer tells one cell from another.
  if (OpSet{kRep, kDecaln, kDecfra, kDeccra, kBytes}.Has(op.kind)) tracked.text.clear();
  const std::u32string printed = op.kind == kPrint ? ToCodePoints(op.text) : U"";
  if (tracked.text.find_first_of(printed) != std::u32string::npos) tracked.text.clear();
}

// Whether it may be gone although its text is not.
bool PlaceWatch::MayGo(const Tracked& tracked) const {
  const OpSet& since = tracked.since;
  return EditsCells(since) || since.Has(OpKind::kRis) ||
         (policy_.resize_drops_places && since.Has(OpKind::kResize)) ||
         (policy_.new_place_drops_others && since.Has(OpKind::kPlace)) ||
         ((policy_.screen_change_drops_places || tracked.alternate) &&
          HasAny(since, kScreenChanges));
}

// Whether it may stand where it stood, although its text has been edited away from there. A print
// can also scroll, and then takes the place along.
bool PlaceWatch::MayStay(const Tracked& tracked, const Place& now) const {
  if (!tracked.at || (now.col && !policy_.places_mark_cells) || tracked.at->row < 0) return false;
  const OpSet& since = tracked.since;
  const bool prints = since.Has(OpKind::kPrint);
  const bool edits = EditsCells(since) || prints || sliced_ ||
                     (tracked.alternate && HasAny(since, kScreenChanges));
  return edits && now.col == tracked.at->col &&
         (prints ? now.row <= tracked.at->row : now.row == tracked.at->row);
}

std::optional<Difference> PlaceWatch::Check(int step, const State& state, const HostView& host) {
  state_ = &state;
  const Op op = step < 0 ? Op::Of(OpKind::kCut) : case_.steps[step];
  sliced_ |= op.kind == OpKind::kDecslrm;
  std::optional<Difference> flaw = CheckPlaces(op, host);
  if (!flaw) {
    flaw = CheckViewport(op, host.scrolled_back);
    if (flaw) flaw->flaw = Flaw::kViewport;
  }
  if (flaw) {
    // With the op in its path, a failure is shrunk and grouped only with others of that op.
    flaw->part += Cat(".", NameOf(op.kind));
    return flaw;
  }
  texts_.clear();
  for (const Tracked& tracked : tracked_) {
    if (tracked.at && tracked.alternate == state.modes.alternate_screen)
      texts_.push_back(*tracked.at);
  }
  places_ = texts_;
  return std::nullopt;
}

std::optional<Difference> PlaceWatch::CheckPlaces(const Op& op, const HostView& host) {
  const bool alternate = state_->modes.alternate_screen;
  const size_t count = tracked_.size() + (op.kind == OpKind::kPlace ? 1 : 0);
  if (host.places.size() != count) {
    return Difference{.flaw = Flaw::kPlace,
                      .part = "count",
                      .expected = Cat(count),
                      .actual = Cat(host.places.size())};
  }
  for (size_t i = 0; i < tracked_.size(); ++i) {
    Note(op, tracked_[i]);
    if (tracked_[i].alternate != alternate) continue;
    if (auto flaw = CheckPlace(tracked_[i], host.places[i])) return flaw;
  }
  if (auto flaw = CheckOrder(host)) return flaw;
  if (op.kind == OpKind::kPlace) {
    if (auto flaw = CheckNew(op, host.places.back())) return flaw;
    tracked_.push_back({alternate});
  }
  for (size_t i = 0; i < tracked_.size(); ++i) {
    if (tracked_[i].alternate == alternate) Anchor(tracked_[i], host.places[i]);
  }
  return std::nullopt;
}

// The alternate screen need not take places, and either half of a wide character will do.
std::optional<Difference> PlaceWatch::CheckNew(const Op& op, const std::optional<Place>& now) {
  const auto [row, col] = CellOfPlace(op, state_->size);
  const Place asked = {row, col};
  if (!now && state_->modes.alternate_screen) return std::nullopt;
  const bool right_half = std::ssize(RowAt(row).cells) > col && RowAt(row).cells[col].width == 0;
  const int left = right_half ? col - 1 : col;
  const int right = TextAt(asked).empty() && !right_half ? col : col + 1;
  const int given = now ? now->col.value_or(col) : -1;
  if (now && now->row == row && given >= left && given <= right &&
      (given == col || TextAt(*now) == TextAt(asked))) {
    return std::nullopt;
  }
  texts_ = {asked};
  places_.assign(now ? 1 : 0, now.value_or(asked));
  return Misplaced("new", PlaceInWords(now && !now->col ? Place{row} : asked), now);
}

std::optional<Difference> PlaceWatch::CheckPlace(const Tracked& tracked,
                                                 const std::optional<Place>& now) {
  texts_ = Find(tracked.text);
  places_.assign(now ? 1 : 0, now.value_or(Place()));
  const auto on_text = [&] {
    return PlaceInWords(tracked.at->col ? texts_[0] : Place{texts_[0].row});
  };
  if (!now) {
    if (texts_.empty() || texts_.size() < tracked.text.size() || MayGo(tracked))
      return std::nullopt;
    return Misplaced("lost", on_text(), now);
  }
  if (!CanSee(now->row)) return std::nullopt;
  const int col = now->col.value_or(0);
  if (RowAt(now->row).cells.empty() || col < 0 || col > state_->size.cols) {
    return Misplaced("outside", "gone", now);
  }
  if (tracked.text.empty() || IsOn(*now, tracked.text)) return std::nullopt;
  // Text that has gone whole to another row was scrolled, not edited.
  const bool carried_off = texts_.size() == tracked.text.size() && !sliced_ &&
                           !EditsCells(tracked.since) && texts_[0].row != now->row;
  if (!carried_off && MayStay(tracked, *now)) return std::nullopt;
  return texts_.empty() ? Misplaced("dangles", "gone", now) : Misplaced("drifts", on_text(), now);
}

// Text keeps its order unless left and right margins part it, and so do places on blank cells.
std::optional<Difference> PlaceWatch::CheckOrder(const HostView& host) {
  const auto seen = [&](size_t i) {
    return tracked_[i].at && host.places[i] &&
           tracked_[i].alternate == state_->modes.alternate_screen;
  };
  for (size_t i = 0; i < tracked_.size() && !sliced_; ++i) {
    for (size_t j = 0; j < tracked_.size() && seen(i); ++j) {
      if (!seen(j) || (!tracked_[i].text.empty() && !tracked_[j].text.empty())) continue;
      if (!IsAbove(*tracked_[i].at, *tracked_[j].at) || !IsAbove(*host.places[j], *host.places[i]))
        continue;
      texts_ = places_ = {*host.places[i], *host.places[j]};
      return Misplaced("order", Cat("not before ", PlaceInWords(host.places[i])), host.places[j]);
    }
  }
  return std::nullopt;
}

// The viewport is a place on its top row. Once that is gone, it is at either end of the history.
std::optional<Difference> PlaceWatch::CheckViewport(const Op& op, int back) {
  Note(op, viewport_);
  if (state_->modes.alternate_screen) {
    if (op.kind == OpKind::kScrollBack) viewport_.at.reset();
    return std::nullopt;
  }
  const Tracked before = viewport_;
  const Place now = {-back};
  Anchor(viewport_, now);
  const int kept = CanSee(-1) ? static_cast<int>(state_->history.size()) : back;
  texts_ = {Place()};
  places_ = {now};
  if (back < 0 || back > kept)
    return Misplaced("outside", PlaceInWords(Place{back < 0 ? 0 : -kept}), now);
  if (op.kind == OpKind::kScrollBack) {
    texts_ = {{-std::min(RowsOfScrollBack(op), kept)}};
    if (now.row == texts_[0].row) return std::nullopt;
    return Misplaced("new", PlaceInWords(texts_[0]), now);
  }
  if (!before.at) return std::nullopt;
  if (before.at->row == 0) {
    if (back == 0) return std::nullopt;
    return Misplaced("stuck", PlaceInWords(Place()), now);
  }
  if (before.text.empty() || IsOn(now, before.text)) return std::nullopt;
  const bool as_far_back = back == std::min(-before.at->row, kept);
  if (policy_.resize_keeps_viewport_offset && before.since.Has(OpKind::kResize) && as_far_back) {
    return std::nullopt;
  }
  texts_ = Find(before.text);
  if (texts_.empty()) {
    if (back == 0 || back == kept) return std::nullopt;
    return Misplaced("dangles", PlaceInWords(Place{-kept}), now);
  }
  if (back == 0 && (texts_.back().row >= 0 || MayGo(before))) return std::nullopt;
  return Misplaced("drifts", PlaceInWords(Place{std::min(texts_[0].row, 0)}), now);
}

}  // namespace gridcheck
