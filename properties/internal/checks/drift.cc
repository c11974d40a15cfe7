#include "properties/internal/checks/drift.h"

#include <algorithm>
#include <utility>

#include "model/ops/decoder.h"
#include "model/ops/sequence.h"
#include "model/reference/reference.h"
#include "properties/internal/checks/frames.h"

namespace gridcheck {

std::vector<Drift> Drift::After(const Case& test_case, const Policy& policy) {
  if (!KindsOf(test_case.steps).Has(OpKind::kResize)) return {};
  Reference model;
  model.Reset(test_case.config, policy);
  std::vector<Drift> drifts;
  Drift drift;
  Decoder decoder(policy.lacking);
  for (const Op& step : test_case.steps) {
    const bool raw =
        step.kind == OpKind::kBytes || decoder.InsideSequence() || decoder.InsideCharacter();
    std::vector<Op> ops;
    if (raw && !SpecOf(step.kind).Is(kUnsent)) {
      decoder.Feed(WireBytes(step), ops);
    } else {
      ops = {step};
    }
    for (const Op& op : ops) {
      if (op.kind == OpKind::kResize) {
        drift.Resize(model.state());
      } else if (drift.any() && !SpecOf(op.kind).Is(kUnsent)) {
        drift.Follow(op, model.state());
      }
      model.Apply(op);
    }
    drifts.push_back(drift);
  }
  return drifts;
}

// Margins that were the whole screen stay so in every terminal. xterm turns origin mode off.
void Drift::Resize(const State& before) {
  cells_ = saved_ = {true, true};
  history_ = cursor_ = tabs_ = true;
  origin_ |= before.cursor.origin_mode;
  rows_ |= before.margins.top > 0 || before.margins.bottom < before.size.rows - 1;
  columns_ |= before.modes.left_right_margins;
}

Drift Drift::OnlyReplies() const {
  Drift drift;
  drift.replies_ = replies_;
  return drift;
}

// Returns whether the op does the same wherever the cursor is, and reads nothing else unknown.
bool Drift::Overwrite(const Op& op, const State& before) {
  using enum OpKind;
  const size_t screen = before.modes.alternate_screen ? 1 : 0;
  const bool plain = op.args.size() == 0;
  switch (op.kind) {
    case kRis:
      *this = OnlyReplies();
      return true;
    case kCup:
      cursor_ = origin_ || (before.cursor.origin_mode && (rows_ || columns_));
      return true;
    case kDecstbm:
      rows_ &= !plain;
      return false;
    case kDeclrmm:
      columns_ &= op.args[0] == 1;
      return true;
    case kDecom:
      origin_ = false;
      return false;
    case kTbc:
      tabs_ = NumberAt(op, 0) != 3 && (tabs_ || cursor_);
      return true;
    case kEd:
      if (NumberAt(op, 0) != 2 || before.guard == Guard::kSpa) return false;
      cells_[screen] = false;
      return true;
    default:
      return SpecOf(op.kind).Is(kBesideGrid) || op.kind == kSgr || op.kind == kLink;
  }
}

void Drift::Follow(const Op& op, const State& before) {
  using enum OpKind;
  const size_t screen = before.modes.alternate_screen ? 1 : 0;
  if (SpecOf(op.kind).Is(kQuery) || op.kind == kUnknown) {
    replies_ |= all_ || !CursorIsSure() || cells_[screen] || (tabs_ && op.kind == kDectabsr);
    return;
  }
  if (Overwrite(op, before)) return;
  // Whether protection stays in force depends on the cells that an erase finds.
  all_ |= cells_[screen] && before.guard != Guard::kNone && SpecOf(op.kind).Is(kEdits);
  // XTRESTORE and XTSAVE can stand for any mode.
  constexpr OpSet kSaves = {kDecsc, kScosc, kDecslrm, kSave1048, kAlt1049, kXtsave, kXtrestore};
  constexpr OpSet kRestores = {kDecrc, kScorc, kSave1048, kAlt1049, kXtrestore};
  const bool restores = kRestores.Has(op.kind) && op.args[0] != 1;
  if (restores && (saved_[0] || saved_[1])) cursor_ = origin_ = true;
  if (op.kind == kXtsave || op.kind == kXtrestore) all_ |= origin_;
  if (OpSet{kHt, kCht, kCbt}.Has(op.kind)) cursor_ |= tabs_;
  if (op.kind == kHts) tabs_ |= cursor_;
  // Marks and clusters let what the cells hold move the cursor.
  if (cells_[screen] && op.kind != kDecstbm && op.kind != kDecom) cursor_ = true;
  if (CursorIsSure()) return;
  if (kSaves.Has(op.kind)) saved_[screen] = true;
  cursor_ = true;
  if (op.kind != kDecstbm && op.kind != kDecom) cells_[screen] = history_ = true;
}

Scope Drift::Unknown(bool alternate) const {
  using enum Field;
  if (all_) return Scope::All();
  const std::pair<bool, Scope> parts[] = {
      {history_, {kHistory}},
      {cells_[alternate ? 0 : 1], {kHiddenScreen}},
      {saved_[0] || saved_[1], {kSavedCursor}},
      {cursor_, {kCursor, kPendingWrap, kMarkTarget, kRepeatable}},
      {origin_, {kOriginMode}},
      {rows_ || columns_, {kMargins}},
      {tabs_, {kTabStops}},
      {replies_, {kReplies, kCursorReport}},
  };
  return Scope::Where([&](Field field) {
    return std::ranges::any_of(
        parts, [&](const auto& part) { return part.first && part.second.Has(field); });
  });
}

std::optional<Witness> Drift::Compare(int step, const State& expected, const State& actual,
                                      Scope scope, bool whole, Trace* trace) const {
  const bool alternate = expected.modes.alternate_screen;
  if (!whole) scope.Set(Field::kHistory, false);
  const Scope unknown = Unknown(alternate);
  std::vector<Difference> differences = Diff(expected, actual, scope.Without(unknown), SIZE_MAX);
  if (all_ || cells_[alternate ? 1 : 0]) {
    std::erase_if(differences, [](const Difference& one) { return one.area == Area::kScreen; });
  }
  constexpr size_t kMostDifferences = 256;
  differences.resize(std::min(differences.size(), kMostDifferences));
  // What does not show may be brought to the new size only when it is next used.
  constexpr Scope kMayLag = {Field::kHistory, Field::kHiddenScreen, Field::kSavedCursor};
  if (std::optional<Difference> broken = Verify(actual, scope.Without(unknown & kMayLag))) {
    differences.push_back(*std::move(broken));
  }
  if (trace != nullptr) AddFrame(step, expected, actual, differences, *trace);
  if (differences.empty()) return std::nullopt;
  return Witness{step, std::move(differences)};
}

}  // namespace gridcheck
