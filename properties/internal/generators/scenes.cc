// The sources that give each op its turn. A case sets a scene, such as margins and origin mode on
// the alternate screen. Each round then prepares what one op needs to have an effect, puts the
// cursor somewhere awkward, and sends the op.

#include <algorithm>
#include <array>
#include <tuple>
#include <utility>
#include <vector>

#include "model/base/cat.h"
#include "properties/internal/generators/op_maker.h"
#include "properties/internal/generators/sources.h"

namespace gridcheck {
namespace {

class Stage {
 public:
  Stage(Rng& rng, const Abilities& abilities, Case& test_case, bool large)
      : rng_(rng),
        steps_(test_case.steps),
        maker_(rng, abilities, test_case),
        wide_(abilities.wide),
        large_(large) {
    if (large) maker_.AimFar();
    if (maker_.text().makes_graphemes() && rng.OneIn(2)) maker_.Push(OpKind::kGraphemes, 1);
  }

  void SetScene();
  void PlayRound(OpKind kind, bool resized);

 private:
  void Fill();
  std::pair<int, int> DrawSpan(int extent);
  int DrawPlace(int extent, int first, int last);
  void Prepare(const Op& op);
  void PushStack(OpKind kind);
  void AskAtALevel(OpKind query);
  void SaveInACorner();
  void GoTo(int row, int col);
  void PlaceCursor(bool prints_next);

  Rng& rng_;
  std::vector<Op>& steps_;
  OpMaker maker_;
  bool wide_;
  bool large_;
  bool origin_ = false;
  bool alternate_ = false;
};

void Stage::Fill() {
  const auto [cols, rows] = maker_.size();
  if (!large_) return maker_.FillScreen();
  // Wide characters would overflow a tall grid, and each scroll of one is slow.
  const int cells = cols * rows - rng_.Below(2);
  maker_.Print(rows > cols ? maker_.text().Ascii(cells) : maker_.text().Runs(cells));
}

std::pair<int, int> Stage::DrawSpan(int extent) {
  if (extent < 3) return {1, extent};
  const int last = std::clamp(large_ ? maker_.DrawFar(extent) : extent - rng_.Below(3), 2, extent);
  const int first = large_ && rng_.OneIn(2) ? maker_.DrawFar(last) : rng_.OneOf({1, 2, 2, 2, 3});
  return {std::clamp(first, 1, last - 1), last};
}

void Stage::SetScene() {
  using enum OpKind;
  if (maker_.margins() != Margins{1, maker_.size().rows, 1, maker_.size().cols}) {
    maker_.SetMargins({1, maker_.size().rows, 1, maker_.size().cols});
  }
  if (rng_.OneIn(large_ ? 6 : 3)) {
    alternate_ = !alternate_;
    maker_.Push(rng_.OneOf({kAlt1049, kAlt1049, kAlt47, kAlt1047}), alternate_ ? 1 : 0);
  }
  if (!steps_.empty()) maker_.Push(kCup);
  if (rng_.OneIn(4)) maker_.Add(kSgr);
  Fill();
  Margins box = maker_.margins();
  const int percent = large_ ? 40 : 65;
  if (rng_.Percent(percent)) std::tie(box.top, box.bottom) = DrawSpan(box.bottom);
  if (rng_.Percent(percent)) std::tie(box.left, box.right) = DrawSpan(box.right);
  maker_.SetMargins(box);
  if (rng_.OneIn(large_ ? 6 : 3) && maker_.Allows(kDecom)) {
    origin_ = !origin_;
    maker_.Push(kDecom, origin_ ? 1 : 0);
  }
  if (rng_.OneIn(3)) maker_.Add(rng_.OneOf({kIrm, kDecawm, kReverseWrap, kSgr, kLnm, kDecsace}));
}

// Sometimes more entries than a terminal's stack holds.
void Stage::PushStack(OpKind kind) {
  const int depth = rng_.OneIn(6) ? rng_.Between(8, 12) : 1;
  for (int entry = 1; entry <= depth; ++entry) {
    if (kind == OpKind::kKittyPush) {
      maker_.Push(kind, entry);
    } else {
      maker_.Push(kind, 0);
      maker_.PushText(OpKind::kTitle, Cat("t", entry));
    }
  }
}

// Which questions get an answer depends on the conformance level.
void Stage::AskAtALevel(OpKind query) {
  if (large_ || !maker_.Allows(OpKind::kDecscl) || rng_.OneIn(3)) return;
  maker_.Push(OpKind::kDecscl, rng_.OneOf({61, 62, 62, 63}));
  for (int count = 0; count < 12; ++count) maker_.Add(query);
  maker_.Push(OpKind::kDecscl, 64);
  maker_.margins() = {1, maker_.size().rows, 1, maker_.size().cols};
  origin_ = false;
}

// In origin mode, and outside the margins that are in force when it is restored.
void Stage::SaveInACorner() {
  const Margins box = maker_.margins();
  const auto [cols, rows] = maker_.size();
  maker_.SetMargins({1, rows, 1, cols});
  maker_.Push(OpKind::kDecom, 1);
  maker_.Push(steps_.size() % 3 == 0 ? Op::Of(OpKind::kCup) : Op::Of(OpKind::kCup, rows, cols));
  maker_.Push(OpKind::kDecsc);
  maker_.SetMargins(box);
  origin_ = maker_.Allows(OpKind::kDecom);
}

// Sends what `op` undoes, or what it needs to find.
void Stage::Prepare(const Op& op) {
  using enum OpKind;
  const OpSpec& spec = SpecOf(op.kind);
  if (spec.TakesOnly(ArgType::kSwitch) && op.kind != kSave1048) {
    return maker_.Push(op.kind, 1 - op.args[0]);
  }
  // clang-format off
  switch (op.kind) {
    case kSi:        return maker_.Push(kSo);
    case kEpa:       return maker_.Push(kSpa);
    case kDeckpnm:   return maker_.Push(kDeckpam);
    case kDecset:    return maker_.Push(kDecrst, op.args[0]);
    case kDecrst:    return maker_.Push(kDecset, op.args[0]);
    case kDecsace:   return maker_.Push(kDecsace, op.args[0] == 2 ? 1 : 2);
    case kOtherKeys: return maker_.Push(kOtherKeys, op.args[0] == 2 ? 1 : 2);
    case kDecscusr:  return maker_.Add(kDecscusr);
    case kKittyPop:  return PushStack(kKittyPush);
    case kPopTitle:  return PushStack(kPushTitle);
    case kLink:      return maker_.PushText(kLink, ";x:z");
    case kTitle:     return maker_.PushText(kTitle, "z");
    case kDecrc: case kScorc: case kSave1048:
      if (rng_.OneIn(3)) return SaveInACorner();
      PlaceCursor(/*prints_next=*/false);
      return maker_.Push(kDecsc);
    case kXtrestore:
      maker_.Push(kXtsave, op.args[0]);
      return maker_.SwitchMode(op.args[0], /*on=*/op.args[0] != 7 && op.args[0] != 25);
    case kXtsave: return maker_.SwitchMode(op.args[0], /*on=*/true);
    case kDecsel: case kDecsed: case kDecsera:
      maker_.Push(kDecsca, 1);
      if (!large_ && rng_.OneIn(4)) return Fill();  // Then the erase finds nothing to do.
      maker_.PrintToEdge();
      return maker_.Push(kDecsca, 0);
    case kDecdsr: case kDecrqss: case kDecrqm: case kDecxcpr:
      return AskAtALevel(op.kind);
    case kHt: case kCht: case kCbt:  // A small grid has no tab stop of its own.
      for (int stops = large_ ? 0 : 2; stops > 0; --stops) {
        maker_.Push(kCha, rng_.Between(2, maker_.size().cols));
        maker_.Push(kHts);
      }
      return;
    case kHts: if (rng_.OneIn(2)) maker_.Push(kTbc, 3); return;
    case kBs: case kCub: if (rng_.OneIn(2)) maker_.Push(kReverseWrap, 1); return;
    default: return;
  }
  // clang-format on
}

int Stage::DrawPlace(int extent, int first, int last) {
  const int any = large_ ? maker_.DrawFar(extent) : rng_.Between(1, extent);
  return large_ ? rng_.OneOf({first, last, any, any, any, std::min(2, extent)})
                : rng_.OneOf({first, first, last, last, any, any});
}

void Stage::GoTo(int row, int col) {
  const Margins box = origin_ ? maker_.margins() : Margins{1, 1, 1, 1};
  maker_.Push(OpKind::kCup, std::max(1, row - box.top + 1), std::max(1, col - box.left + 1));
}

void Stage::PlaceCursor(bool prints_next) {
  const Margins box = maker_.margins();
  const int row = DrawPlace(maker_.size().rows, box.top, box.bottom);
  const int col = DrawPlace(maker_.size().cols, box.left, box.right);
  const bool on_wide = wide_ && rng_.OneIn(large_ ? 8 : 3);
  if (rng_.OneIn(large_ ? 8 : 4)) {  // A pending wrap.
    GoTo(row, box.right - (on_wide ? 1 : 0));
    return maker_.Print(on_wide ? "中" : "x");
  }
  if (on_wide) {
    const int half = col == box.right ? 1 : rng_.Below(2);
    GoTo(row, col - half);
    maker_.Print("文");
  }
  GoTo(row, prints_next ? col - 1 : col);
}

void Stage::PlayRound(OpKind kind, bool resized) {
  using enum OpKind;
  // The maker appends an op with what goes before and after it. Here the cursor's place comes last.
  const auto before = std::ssize(steps_);
  const Margins box = maker_.margins();
  maker_.Add(kind);
  std::vector<Op> made(steps_.begin() + before, steps_.end());
  if (made.empty()) return;
  steps_.resize(before);
  auto op = std::ranges::find(made, kind, &Op::kind);
  if (op == made.end() || kind == kRep) op = made.begin();
  const Margins new_box = std::exchange(maker_.margins(), box);
  steps_.insert(steps_.end(), made.begin(), op);
  Prepare(*op);
  PlaceCursor(/*prints_next=*/kind == kRep);
  if (resized) {
    maker_.Add(kResize);
  } else if (rng_.OneIn(large_ ? 8 : 4)) {
    const auto [save, restore] = rng_.OneOf({std::pair(kDecsc, kDecrc), {kDecsc, kScorc}});
    maker_.Push(save);
    if (large_ || rng_.OneIn(3)) maker_.Push(kCup);
    if (!large_ && rng_.OneIn(4)) maker_.Push(kDecom, origin_ ? 0 : 1);
    if (!large_ && rng_.OneIn(4)) maker_.Add(rng_.OneOf({kSgr, kG0, kSo, kDecawm}));
    maker_.Push(restore);
  }
  steps_.insert(steps_.end(), op, made.end());
  if (new_box != box) maker_.margins() = new_box;
  // A letter shows the cursor, a pending wrap and the pen of a subject that shows only cells.
  if (rng_.OneIn(3)) maker_.Print(maker_.text().Ascii(1));
  if (kind == kRis || kind == kDecstr) origin_ = false;
}

// Each round steps through the kinds at its own offset, so each kind gets each round in turn.
OpKind KindInTurn(const std::vector<OpKind>& kinds, uint64_t turn, int round, int rounds) {
  return kinds[(turn + round * kinds.size() / rounds) % kinds.size()];
}

// The ops that a size can matter to. Those with an argument along the long side stand twice.
std::vector<OpKind> KindsAtScale(const Abilities& abilities, bool tall) {
  using enum OpKind;
  constexpr OpSet kAlways = {kPrint,  kDecsc, kDecrc,   kScorc,  kSave1048, kAlt1049,
                             kCpr,    kEd,    kDecsed,  kDecaln, kDecxcpr,  kDeccir,
                             kResize, kSgr,   kDecrqss, kRis,    kLf,       kReportSize};
  constexpr OpSet kTall = {kInd, kNel, kRi, kDecic, kDecdc, kSl, kSr};
  constexpr OpSet kWide = {kBs,     kCr,    kHt,    kHts, kTbc, kEl,
                           kDecsel, kDecbi, kDecfi, kIl,  kSu,  kDectabsr};
  std::vector<OpKind> kinds;
  std::vector<OpKind> again;
  for (const OpSpec& spec : AllOps()) {
    const bool along = std::ranges::any_of(spec.args, [&](ArgType type) {
      return type == (tall ? ArgType::kRow : ArgType::kCol) ||
             type == (tall ? ArgType::kRowCount : ArgType::kColCount);
    });
    if (!abilities.ops.Has(spec.kind)) continue;
    if (along) again.push_back(spec.kind);
    if (along || kAlways.Has(spec.kind) || (tall ? kTall : kWide).Has(spec.kind)) {
      kinds.push_back(spec.kind);
    }
  }
  kinds.insert(kinds.end(), again.begin(), again.end());
  return kinds;
}

// Most are just past 256, which also has every lower edge inside it.
Size DrawLargeSize(Rng& rng, bool tall) {
  const int roll = rng.Below(20);
  if (roll == 0) return {rng.Between(80, 135), rng.Between(24, 34)};
  int length = rng.Between(258, 290);
  if (roll < 5) length = rng.Between(1001, tall ? kMaxRows : 1040);
  if (roll > 15) {
    const int edge = rng.OneOf({24, 32, 64, 127, 223, 255});
    length = edge + rng.Below(3);
  }
  const int across = length > 1000 ? rng.Between(1, 2) : rng.Between(2, 3);
  if (!tall && roll == 1 && rng.OneIn(4)) return {rng.Between(kMaxCols - 1, kMaxCols), 1};
  return tall ? Size{std::max(across, 2), length} : Size{length, across};
}

}  // namespace

void PairsSource(Rng& rng, const Abilities& abilities, uint64_t turn, Case& test_case) {
  constexpr int kRounds = 8;
  Configure(rng, abilities, {rng.Between(4, 7), rng.Between(4, 5)}, test_case);
  std::vector<OpKind> kinds;
  for (const OpSpec& spec : AllOps()) {
    const bool sent = !spec.Is(kNotAControl) || spec.kind == OpKind::kResize;
    if (sent && abilities.ops.Has(spec.kind)) kinds.push_back(spec.kind);
  }
  Stage stage(rng, abilities, test_case, /*large=*/false);
  for (int round = 0; round < kRounds; ++round) {
    if (round % 4 == 0) stage.SetScene();
    // A resize ends the margins, so it ends the scene.
    stage.PlayRound(KindInTurn(kinds, turn, round, kRounds), round % 4 == 3 && rng.Percent(60));
  }
}

void LargeSource(Rng& rng, const Abilities& abilities, uint64_t turn, Case& test_case) {
  const bool tall = turn % 2 == 1;
  Configure(rng, abilities, DrawLargeSize(rng, tall), test_case);
  const Size size = test_case.config.size;
  const std::vector<OpKind> kinds = KindsAtScale(abilities, tall);
  Stage stage(rng, abilities, test_case, /*large=*/true);
  stage.SetScene();
  // Every cell is read after every step.
  constexpr int kMostRounds = 8;
  const int rounds = std::clamp(10'000 / (size.cols * size.rows), 3, kMostRounds);
  for (int round = 0; round < rounds; ++round) {
    stage.PlayRound(KindInTurn(kinds, turn / 2, round, kMostRounds),
                    round == rounds - 1 && rng.OneIn(4));
  }
}

}  // namespace gridcheck
