#include <algorithm>

#include "model/base/text.h"
#include "model/ops/op_table.h"
#include "shrinkers/internal/case_hash.h"
#include "shrinkers/internal/search.h"

namespace gridcheck {
namespace {

class Mutator {
 public:
  explicit Mutator(const Case& best) : best_(best), rng_(HashOf(best)) {
    for (const Op& op : best.steps) {
      if (op.kind == OpKind::kPrint) glyphs_ += ToCodePoints(op.text);
    }
  }

  Case Next() {
    Case test_case = best_;
    std::vector<Op>& steps = test_case.steps;
    const bool shorter = steps.size() > 1 && rng_.OneIn(2);
    if (shorter) steps.erase(steps.begin() + rng_.Below(steps.size()));
    if (rng_.OneIn(2)) Resize(test_case.config, /*may_grow=*/shorter);
    if (rng_.OneIn(8)) test_case.config.history_limit = rng_.Below(3);
    for (int changes = rng_.Between(1, 3); changes > 0; --changes) {
      Op& op = steps[rng_.Below(steps.size())];
      const int roll = rng_.Below(10);
      if (roll == 0) {
        std::swap(op, steps[rng_.Below(steps.size())]);
      } else {
        if (roll <= 3) op = Op::Of(DrawKind());
        Redraw(op, test_case.config.size);
      }
    }
    return test_case;
  }

 private:
  void Resize(Config& config, bool may_grow) {
    const int room = may_grow ? 2 : rng_.Below(2);
    config.size.cols = rng_.Between(1, std::min(config.size.cols + room, kMaxCols));
    config.size.rows = rng_.Between(1, std::min(config.size.rows + room / 2, kMaxRows));
  }

  OpKind DrawKind() {
    static const std::vector<OpKind> kAnyKinds = [] {
      std::vector<OpKind> kinds = {OpKind::kPrint, OpKind::kSgr};
      for (const OpSpec& spec : AllOps()) {
        if (CanMakeUp(spec)) kinds.push_back(spec.kind);
      }
      return kinds;
    }();
    if (rng_.OneIn(3)) return rng_.Pick(kAnyKinds);
    return rng_.OneOf({OpKind::kPrint, OpKind::kPrint, OpKind::kPrint, OpKind::kCup, OpKind::kLf,
                       OpKind::kBs, OpKind::kCr});
  }

  void Redraw(Op& op, Size size) {
    const int most = std::max({size.cols, size.rows, 2}) + 1;
    for (size_t i = 0; const ArgType type : SpecOf(op.kind).args) {
      const Arg least = LeastArg(type);
      const int largest = type == ArgType::kSwitch ? 1
                          : least == 1             ? std::min(most, kMaxRows)
                                                   : most;
      if (!IsName(type) && type != ArgType::kCharacter)
        op.args.Set(i, rng_.Between(static_cast<int>(least), largest));
      ++i;
    }
    if (op.kind == OpKind::kSgr) op.text = rng_.Pick(kPlainSgr);
    if (op.kind == OpKind::kPrint) op.text = DrawText(ToCodePoints(op.text), size);
  }

  std::string DrawText(std::u32string text, Size size) {
    if (rng_.OneIn(2)) text.clear();
    const int longest = rng_.OneOf({1, 2, size.cols + 1, size.cols * (size.rows + 1) + 1});
    for (int count = rng_.Between(1, longest); count > 0; --count) {
      const char32_t glyph = rng_.OneIn(2) ? U'a' : rng_.Pick(glyphs_);
      text.insert(text.begin() + rng_.Below(text.size() + 1), glyph);
    }
    return ToUtf8(text);
  }

  const Case& best_;
  Rng rng_;
  std::u32string glyphs_ = U"a中";
};

}  // namespace

bool Leap(Search& search, int tries) {
  constexpr int kLongestCase = 10;
  constexpr int kCellsPerTry = 64;
  if (search.steps() == 0 || search.steps() > kLongestCase) return false;
  const Case start = search.best();
  // A case that needs a large grid is slow to judge and unlikely to be hit by chance.
  const int cost = 1 + start.config.size.cols * start.config.size.rows / kCellsPerTry;
  Mutator mutator(start);
  for (int left = tries; left > 0 && !search.exhausted(); left -= cost) {
    if (search.Try(mutator.Next())) return true;
  }
  return false;
}

}  // namespace gridcheck
