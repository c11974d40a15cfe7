#include "properties/internal/bookkeeping/pairs.h"

#include <initializer_list>
#include <string_view>

#include "model/base/cat.h"
#include "model/state/diff.h"

namespace gridcheck {
namespace {

constexpr std::string_view kCircumstanceNames[] = {
    "pending_wrap",     "top_margin",      "bottom_margin", "left_margin",
    "right_margin",     "outside_margins", "origin_mode",   "wide_cell",
    "alternate_screen", "just_resized",    "just_restored"};

// Seeing an effect takes a copy of the screen, which would make large cases slow.
constexpr int kMostCellsWatched = 400;

constexpr unsigned BitsOf(std::initializer_list<Circumstance> circumstances) {
  unsigned bits = 0;
  for (const Circumstance one : circumstances) bits |= 1U << static_cast<unsigned>(one);
  return bits;
}

bool RestoresCursor(const Op& op) {
  using enum OpKind;
  if (op.kind == kSave1048 || op.kind == kAlt1049) return op.args[0] != 1;
  return op.kind == kDecrc || op.kind == kScorc;
}

// Where the rules leave an op nothing to do.
unsigned IdleCircumstances(OpKind kind) {
  using enum Circumstance;
  using enum OpKind;
  switch (kind) {
    case kUnknown:
    case kBytes:
    case kCut:
    case kSnapshot:
    case kPlace:
    case kScrollBack:
      return ~0U;
    case kRep:
      return BitsOf({kJustResized, kJustRestored});
    case kCr:
      return BitsOf({kLeftMargin});
    case kDecrc:
    case kScorc:
      return BitsOf({kJustRestored});
    default:
      return OpSet{kIl, kDl, kDecic, kDecdc, kSl, kSr}.Has(kind) ? BitsOf({kOutsideMargins}) : 0;
  }
}

}  // namespace

unsigned CircumstancesOf(const State& state, const Op* previous) {
  const auto [row, col] = state.cursor.at;
  const auto [top, bottom, left, right] = state.margins;
  const bool holds[] = {
      state.cursor.pending_wrap,
      row == top && top > 0,
      row == bottom && bottom < state.size.rows - 1,
      col == left && left > 0,
      col == right && right < state.size.cols - 1,
      row < top || row > bottom || col < left || col > right,
      state.cursor.origin_mode,
      state.screen[row].cells[col].width != 1,
      state.modes.alternate_screen,
      previous != nullptr && previous->kind == OpKind::kResize,
      previous != nullptr && RestoresCursor(*previous),
  };
  static_assert(std::size(holds) == std::size(kCircumstanceNames));
  unsigned bits = 0;
  for (size_t i = 0; i < std::size(holds); ++i) bits |= static_cast<unsigned>(holds[i]) << i;
  return bits;
}

Pairs Pairs::Reachable(const OpSet& ops, bool wide_text) {
  using enum Circumstance;
  using enum OpKind;
  const auto any = [&](const OpSet& kinds) { return (ops & kinds) != OpSet(); };
  const bool columns = ops.HasAll({kDeclrmm, kDecslrm});
  unsigned possible = BitsOf({kPendingWrap});
  if (ops.Has(kDecstbm)) possible |= BitsOf({kTopMargin, kBottomMargin, kOutsideMargins});
  if (columns) possible |= BitsOf({kLeftMargin, kRightMargin, kOutsideMargins});
  if (ops.Has(kDecom)) possible |= BitsOf({kOriginMode});
  if (wide_text) possible |= BitsOf({kWideCell});
  if (any({kAlt47, kAlt1047, kAlt1049})) possible |= BitsOf({kAlternateScreen});
  if (ops.Has(kResize)) possible |= BitsOf({kJustResized});
  if (any({kDecrc, kScorc, kSave1048, kAlt1049})) possible |= BitsOf({kJustRestored});
  Pairs pairs;
  for (const OpSpec& spec : AllOps()) {
    if (!ops.Has(spec.kind)) continue;
    pairs.circumstances_[static_cast<size_t>(spec.kind)] = possible & ~IdleCircumstances(spec.kind);
  }
  return pairs;
}

Pairs Pairs::Of(const OpSet& ops) const {
  Pairs some = *this;
  for (const OpSpec& spec : AllOps()) {
    if (!ops.Has(spec.kind)) some.circumstances_[static_cast<size_t>(spec.kind)] = 0;
  }
  return some;
}

bool Pairs::ApplyAndStrike(std::span<const Op> steps, size_t step, Reference& model) {
  const Op& op = steps[step];
  const State& state = model.state();
  uint16_t& wanted = circumstances_[static_cast<size_t>(op.kind)];
  const bool watched = wanted != 0 && state.size.cols * state.size.rows <= kMostCellsWatched &&
                       !model.InsideSequence() && !model.InsideCharacter();
  const unsigned met =
      watched ? wanted & CircumstancesOf(state, step > 0 ? &steps[step - 1] : nullptr) : 0;
  if (met == 0) {
    model.Apply(op);
    return false;
  }

  const Registers registers = static_cast<const Registers&>(state);
  const std::vector<Row> screen = state.screen;
  const size_t history = state.history.size();
  model.Apply(op);
  // Nearly every op closes the open cluster, so that says nothing of this one.
  constexpr Scope kVisible = Scope::All().Without({Field::kMarkTarget, Field::kRepeatable});
  const bool visible = screen != state.screen || history != state.history.size() ||
                       registers.replies.size() != state.replies.size() ||
                       !SameRegisters(registers, state, kVisible);
  if (visible) wanted &= ~met;
  return visible;
}

std::vector<std::string> Pairs::Names() const {
  std::vector<std::string> names;
  for (const OpSpec& spec : AllOps()) {
    for (size_t i = 0; i < std::size(kCircumstanceNames); ++i) {
      if ((circumstances_[static_cast<size_t>(spec.kind)] >> i & 1U) == 0) continue;
      names.push_back(Cat(spec.name, "@", kCircumstanceNames[i]));
    }
  }
  return names;
}

}  // namespace gridcheck
