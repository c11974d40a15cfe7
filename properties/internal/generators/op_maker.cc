#include "properties/internal/generators/op_maker.h"

#include <algorithm>

#include "model/ops/decoder.h"
#include "model/ops/sequence.h"
#include "properties/internal/generators/marks.h"
#include "properties/internal/generators/payloads.h"

namespace gridcheck {

OpMaker::OpMaker(Rng& rng, const Abilities& abilities, Case& test_case)
    : rng_(rng),
      abilities_(abilities),
      case_(test_case),
      text_(rng, abilities),
      size_(test_case.config.size),
      margins_{1, size_.rows, 1, size_.cols} {
  static const OpSet kExtendedOps = KindsThat(kExtended);
  takes_extended_ops_ = (abilities.ops & kExtendedOps) != OpSet();
}

void OpMaker::Push(Op op) {
  if (!Allows(op.kind)) return;
  if (op.kind == OpKind::kDeclrmm) left_right_mode_ = op.args[0] == 1;
  case_.steps.push_back(std::move(op));
}

void OpMaker::Add(OpKind kind) {
  switch (kind) {
    case OpKind::kPrint:
      return rng_.OneIn(6) ? PrintToEdge() : Print(text_.Mixed(DrawPrintLength()));
    case OpKind::kDecstbm:
      return AddRegion(kind, size_.rows, margins_.top, margins_.bottom);
    case OpKind::kDecslrm:
      if (!left_right_mode_ && !rng_.OneIn(10)) Push(OpKind::kDeclrmm, 1);
      return AddRegion(kind, size_.cols, margins_.left, margins_.right);
    case OpKind::kRep:
      return AddRepeat();
    case OpKind::kResize:
      return AddResize();
    case OpKind::kSgr:
      return AddStyle();
    case OpKind::kLink:
      return PushText(kind, DrawLink(rng_));
    case OpKind::kTitle:
      return PushText(kind, DrawTitle(rng_));
    case OpKind::kUnknown:
      return AddUnknown();
    case OpKind::kDecrqss:
      return PushText(kind, DrawSettingName(rng_));
    case OpKind::kDecset:
    case OpKind::kDecrst:
      return SwitchMode(DrawMode(), kind == OpKind::kDecset);
    case OpKind::kDeccolm:
      if (rng_.OneIn(2)) Push(OpKind::kAllowColumns, 1);
      break;
    case OpKind::kBytes:
      return PushText(kind, DrawBrokenBytes(rng_));
    default:
      break;
  }
  const OpSpec& spec = SpecOf(kind);
  Op op = Op::Of(kind);
  for (size_t i = 0; i < spec.args.size(); ++i) op.args.Set(i, DrawArg(spec.args[i], spec));
  if (spec.args.size() >= 4 && !rng_.OneIn(5)) OrderCorners(op);
  if (kind == OpKind::kDeccra && rng_.OneIn(2)) {  // A copy that overlaps its source.
    op.args.Set(5, CountAt(op, 0) + rng_.Between(-1, 1));
    op.args.Set(6, CountAt(op, 1) + rng_.Between(-1, 1));
  }
  Push(std::move(op));
}

// Most rectangles with corners drawn at random would be empty.
void OpMaker::OrderCorners(Op& op) {
  const std::span<const ArgType> types = SpecOf(op.kind).args;
  const size_t top = std::ranges::find(types, ArgType::kRow) - types.begin();
  for (const size_t near : {top, top + 1}) {
    const Arg first = op.args[near];
    const Arg last = op.args[near + 2];
    if (last <= 0 || first <= last) continue;
    op.args.Set(near, last);
    op.args.Set(near + 2, first);
  }
}

// Setting, saving and asking only meet if they are about the same few modes.
Arg OpMaker::DrawMode() {
  Arg& mode = modes_[rng_.Below(modes_.size())];
  if (mode == 0 || rng_.OneIn(12)) mode = DrawAnyPrivateMode(rng_, /*other=*/rng_.Pick(modes_));
  return mode;
}

void OpMaker::SwitchMode(Arg mode, bool on) {
  const Op plain = Op::Of(on ? OpKind::kDecset : OpKind::kDecrst, mode);
  Push(FindModeOp(/*is_private=*/true, mode, on).value_or(plain));
}

void OpMaker::SetMargins(Margins box) {
  if (Allows(OpKind::kDecstbm) && (box.top != margins_.top || box.bottom != margins_.bottom)) {
    PushRegion(OpKind::kDecstbm, size_.rows, margins_.top = box.top, margins_.bottom = box.bottom);
  }
  if (Allows(OpKind::kDecslrm) && (box.left != margins_.left || box.right != margins_.right)) {
    Push(OpKind::kDeclrmm, 1);
    PushRegion(OpKind::kDecslrm, size_.cols, margins_.left = box.left, margins_.right = box.right);
  }
}

int OpMaker::DrawFar(int extent) {
  constexpr std::array kEdges = {24, 32, 64, 127, 223, 255, 999, 1023};
  const auto edges = static_cast<size_t>(std::ranges::lower_bound(kEdges, extent) - kEdges.begin());
  const int roll = rng_.Below(10);
  if (edges == 0 || roll < 2) return rng_.Between(1, extent);
  if (roll < 6) return extent - rng_.Below(4);
  const int edge = kEdges[roll < 8 ? edges - 1 : rng_.Below(edges)];
  return std::min(extent, edge + rng_.Between(0, 2));
}

// Some are known to a subject that takes extended ops, and go by their names there.
void OpMaker::AddUnknown() {
  std::string sequence = DrawUnknownSequence(rng_);
  std::vector<Op> ops;
  if (takes_extended_ops_) Decoder(abilities_.lacking()).Feed(sequence, ops);
  if (ops.size() == 1 && SpecOf(ops[0].kind).Is(kExtended)) return Push(std::move(ops[0]));
  PushText(OpKind::kUnknown, std::move(sequence));
}

int OpMaker::DrawPrintLength() {
  const int longest = rng_.OneOf({1, 2, 3, size_.cols, size_.cols + 2, 2 * size_.cols + 1});
  return rng_.Between(1, longest);
}

void OpMaker::PrintToEdge() {
  const int edge = rng_.OneIn(4) ? size_.cols : margins_.right;
  const int start = std::max(1, edge - rng_.Below(3));
  const int row = rng_.OneOf({margins_.bottom, size_.rows, margins_.top, 0, 0});
  if (row == 0) {
    Push(OpKind::kCha, start);
  } else {
    Push(OpKind::kCup, row, start);
  }
  Print(text_.Mixed(edge - start + rng_.OneOf({1, 1, 1, 2})));
}

void OpMaker::FillScreen() {
  const int cells = size_.cols * size_.rows;
  Print(text_.Mixed(cells + rng_.OneOf({0, 0, -1, 1, size_.cols})));
}

// Styles come back, and often follow one another cell by cell.
void OpMaker::AddStyle() {
  for (int count = rng_.OneIn(4) ? rng_.Between(2, 4) : 1; count > 0; --count) {
    std::string& style = styles_[rng_.Below(styles_.size())];
    if (style.empty() || rng_.OneIn(3)) style = DrawSgr(rng_, Allows(OpKind::kBytes));
    PushText(OpKind::kSgr, rng_.OneIn(4) ? "0;" + style : style);
    if (count > 1 || rng_.OneIn(3)) Print(text_.Mixed(1));
  }
}

void OpMaker::AddRepeat() {
  if (!rng_.OneIn(6)) Print(text_.Mixed(1));
  // The model prints each of up to 65,535 repeats, so the largest counts have to be rare.
  Arg count = DrawCount(size_.cols, size_.cols * size_.rows);
  if (count > std::max(300, size_.cols + 1) && !rng_.OneIn(300))
    count = rng_.Between(1, 3 * size_.cols);
  Push(OpKind::kRep, count);
}

void OpMaker::AddResize() {
  if (!Allows(OpKind::kResize)) return;
  const Op resize = DrawResize(rng_, abilities_, size_, case_.config.size);
  size_ = SizeOf(resize);
  margins_ = {1, size_.rows, 1, size_.cols};
  Push(OpKind::kResize, size_.cols, size_.rows);
}

void OpMaker::AddRegion(OpKind kind, int extent, int& first, int& last) {
  if (extent < 2 || rng_.OneIn(5)) {
    const Arg start = DrawPosition(extent, first, last);
    return Push(kind, start, DrawPosition(extent, first, last));
  }
  first = rng_.OneIn(4) ? 1 : rng_.Between(1, extent - 1);
  last = rng_.Between(first + 1, extent);
  if (aims_far_) last = std::max(first + 1, DrawFar(extent));
  PushRegion(kind, extent, first, last);
}

// Programs often leave out a margin that is the screen's edge.
void OpMaker::PushRegion(OpKind kind, int extent, int first, int last) {
  const Arg start = first == 1 && rng_.OneIn(4) ? kMissing : first;
  const bool other = last == extent && rng_.OneIn(3);
  Push(kind, start, other ? rng_.OneOf<Arg>({kMissing, kMissing, kMissing, 0, last + 1}) : last);
}

Arg OpMaker::DrawHuge() {
  constexpr Arg kTwoTo31 = Arg{1} << 31U;
  if (!rng_.OneIn(4)) return rng_.OneOf<Arg>({99, 255, 256, 257});
  return rng_.OneOf<Arg>(
      {32767, 32768, 65535, 65536, 65537, kTwoTo31 - 1, kTwoTo31, 2 * kTwoTo31 + 1});
}

Arg OpMaker::DrawPosition(int extent, int first, int last) {
  const int roll = rng_.Below(20);
  if (aims_far_ && roll < 14) return DrawFar(extent);
  if (roll < 9) return rng_.Between(1, extent);
  if (roll < 19) {
    return rng_.OneOf<Arg>(
        {kMissing, 0, 1, first - 1, first, last, last, last + 1, extent, extent + 1});
  }
  return DrawHuge();
}

Arg OpMaker::DrawCount(int extent, int region) {
  const int roll = rng_.Below(20);
  if (aims_far_ && roll >= 5 && roll < 17) return DrawFar(extent);
  if (roll < 10) return rng_.OneOf<Arg>({kMissing, kMissing, 0, 1, 1, 2, 2});
  if (roll < 15) return rng_.Between(1, extent);
  if (roll < 19) return rng_.OneOf<Arg>({region - 1, region, region + 1, extent, extent + 1});
  return DrawHuge();
}

Arg OpMaker::DrawArg(ArgType type, const OpSpec& spec) {
  switch (type) {
    case ArgType::kRow:
      return DrawPosition(size_.rows, margins_.top, margins_.bottom);
    case ArgType::kCol:
      return DrawPosition(size_.cols, margins_.left, margins_.right);
    case ArgType::kRowCount:
      return DrawCount(size_.rows, margins_.bottom - margins_.top + 1);
    case ArgType::kColCount:
      return DrawCount(size_.cols, margins_.right - margins_.left + 1);
    case ArgType::kSelector:
      return rng_.OneIn(20) ? spec.max_selector + 1 : rng_.Between(-1, spec.max_selector);
    case ArgType::kSwitch:
      return rng_.Percent(spec.kind == OpKind::kDecawm ? 45 : 60) ? 1 : 0;
    case ArgType::kMode:
      return DrawPrivateMode(rng_);
    case ArgType::kAnyMode:
      return DrawMode();
    case ArgType::kAnsiMode:
      return rng_.OneOf({4, 4, 20, 2, 12, rng_.Below(22)});
    case ArgType::kCharacter:
      if (!rng_.OneIn(4)) return rng_.OneOf({'*', 'q', '#', ' '});
      return abilities_.wide ? rng_.OneOf<Arg>({kMissing, 31, 127, 159, 233, 0x301, 0x2500, 0x4E2D})
                             : rng_.OneOf<Arg>({kMissing, 31, 127});
    case ArgType::kRendition:
      return rng_.OneOf<Arg>({kMissing, 0, 1, 1, 4, 4, 5, 7, 7, 8, 22, 24, 25, 27, 28, 3, 31});
    case ArgType::kPage:
      return rng_.OneOf<Arg>({kMissing, 1, 1});
    case ArgType::kLevel:
      return rng_.OneOf({61, 62, 63, 64, 64, 64, 65, 60, 66});
    case ArgType::kDevice:
      return rng_.OneOf({15, 25, 26, 53, 55, 56, 62, 63, 75, 85, 99});
    case ArgType::kKeyFlags:
      return rng_.Between(-1, 32);
    case ArgType::kKeyChange:
      return rng_.Between(-1, 4);
    case ArgType::kGridCols:
    case ArgType::kGridRows:
      break;
  }
  return kMissing;
}

}  // namespace gridcheck
