// The sources for what a core does for its host: damage, places and memory.

#include <algorithm>
#include <string>
#include <utility>
#include <vector>

#include "model/base/cat.h"
#include "model/base/text.h"
#include "properties/internal/generators/op_maker.h"
#include "properties/internal/generators/sources.h"

namespace gridcheck {
namespace {

// Each kind is kept with this chance, and then has a weight of its own.
void KeepSome(Rng& rng, std::initializer_list<OpKind> kinds, int percent,
              std::vector<OpKind>& kept) {
  for (const OpKind kind : kinds) {
    if (rng.Percent(percent)) kept.insert(kept.end(), rng.Between(1, 3), kind);
  }
}

// Gives each printed cell a character of its own, for as long as the subject has enough of them.
void MakeTextUnique(const Abilities& abilities, Case& test_case) {
  constexpr int kAscii = '~' - '!' + 1;
  const int narrow_count = abilities.wide ? kAscii + 0x140 : kAscii;
  int narrow = 'a' - '!';
  char32_t wide = U'一';
  for (Op& op : test_case.steps) {
    if (op.kind != OpKind::kPrint) continue;
    std::u32string text;
    for (const char32_t one : ToCodePoints(op.text)) {
      if (WidthOf(one) == 2) text += wide++;
      if (one == U' ') text += one;
      if (WidthOf(one) != 1 || one == U' ') continue;
      const int index = narrow++ % narrow_count;
      text += static_cast<char32_t>(index < kAscii ? U'!' + index : U'Ā' + (index - kAscii));
    }
    op.text = text.empty() ? " " : ToUtf8(text);
  }
}

// Mostly after a move to where it has an effect.
void AddScroll(Rng& rng, OpKind kind, OpMaker& maker) {
  using enum OpKind;
  if ((kind == kLf || kind == kRi) && rng.OneIn(2)) {
    maker.Push(kCup, kind == kLf ? maker.margins().bottom : maker.margins().top, 1);
  }
  if (SpecOf(kind).TakesOnly(ArgType::kRowCount) && !rng.OneIn(4)) {
    return maker.Push(kind, rng.Between(1, 2));
  }
  maker.Add(kind);
}

std::vector<OpKind> DrawScrollKinds(Rng& rng) {
  using enum OpKind;
  std::vector<OpKind> kinds = {kPrint, kPrint, kLf, kCup};
  KeepSome(rng, {kLf, kNel, kRi, kSu, kSd, kIl, kDl, kDecstbm, kResize, kResize}, 40, kinds);
  KeepSome(rng, {kEd, kEd, kEl, kEch, kIch, kDch, kAlt1049, kAlt47, kAlt1047}, 18, kinds);
  KeepSome(rng,
           {kDecslrm, kIrm, kRis, kDecic, kDecdc, kSl, kSr, kDecera, kDecbi, kDecfi, kDecawm,
            kDecstr, kDecsed},
           5, kinds);
  return kinds;
}

void AddToCycle(Rng& rng, const Abilities& abilities, OpKind kind, OpMaker& maker) {
  using enum OpKind;
  switch (kind) {
    case kLink:
      maker.PushText(kind, rng.OneIn(3) ? "id=a;x:" : ";x:");
      if (!rng.OneIn(4)) maker.Print("a");
      if (rng.OneIn(2)) maker.PushText(kind, ";");
      return;
    case kSgr:
      maker.PushText(kind, rng.OneIn(4) ? "0" : Cat(rng.OneOf({38, 48, 58}), ";2;1;2;3"));
      return maker.Print("b");
    case kRep:  // Stands for a cluster.
      if (abilities.combining) maker.Print(rng.OneIn(4) ? "\u0301" : "e\u0301");
      return;
    case kBytes:
      return maker.PushText(kind, rng.OneOf({"\033]2;a", "\033]8;;a", "\033Pqa", "\033_a"}));
    case kAlt47:
    case kAlt1049:
      maker.Push(kind, 1);
      if (rng.OneIn(2)) maker.Print("c");
      if (!rng.OneIn(4)) maker.Push(kind, 0);
      return;
    default:
      AddScroll(rng, kind, maker);
  }
}

}  // namespace

void ScrollsSource(Rng& rng, const Abilities& abilities, Case& test_case) {
  Configure(rng, abilities, {rng.Between(2, 7), rng.Between(2, 7)}, test_case);
  OpMaker maker(rng, abilities, test_case);
  const std::vector<OpKind> kinds = DrawScrollKinds(rng);
  maker.FillScreen();
  for (int count = rng.Between(3, 25); count > 0; --count) AddScroll(rng, rng.Pick(kinds), maker);
}

void PlacesSource(Rng& rng, const Abilities& abilities, Case& test_case) {
  using enum OpKind;
  Configure(rng, abilities, {rng.Between(1, 6), rng.Between(1, 5)}, test_case);
  if (abilities.history_limit && rng.OneIn(3)) test_case.config.history_limit = 24;
  OpMaker maker(rng, abilities, test_case);
  std::vector<OpKind> kinds = DrawScrollKinds(rng);
  kinds.insert(kinds.end(), 1 + kinds.size() / 6, kPlace);
  KeepSome(rng, {kScrollBack, kScrollBack}, 40, kinds);
  for (int count = rng.Between(1, maker.size().rows + 3); count > 0; --count) {
    maker.Print(maker.text().Mixed(rng.Between(1, 2 * maker.size().cols)));
    if (count > 1) maker.Push(kNel);
  }
  for (int count = rng.Between(4, 30), sent = 0; sent < count; ++sent) {
    const OpKind kind = sent < 2 ? kPlace : rng.Pick(kinds);
    if (kind == kPlace) {
      const int row = rng.Between(1, maker.size().rows);
      maker.Push(kind, row, rng.Between(1, maker.size().cols));
    } else if (kind == kScrollBack) {
      maker.Push(kind, rng.Below(5));
    } else {
      AddScroll(rng, kind, maker);
    }
  }
  MakeTextUnique(abilities, test_case);
}

void MarksSource(Rng& rng, const Abilities& abilities, Case& test_case) {
  PlacesSource(rng, abilities, test_case);
  for (Op& op : std::exchange(test_case.steps, {})) {
    const bool marked = op.kind == OpKind::kPrint && abilities.ops.Has(OpKind::kUnknown);
    if (marked && rng.OneIn(2))
      test_case.steps.push_back(Op::WithText(OpKind::kUnknown, "\x1b]133;C\a"));
    if (op.kind != OpKind::kPlace && op.kind != OpKind::kScrollBack)
      test_case.steps.push_back(std::move(op));
  }
}

void CycleSource(Rng& rng, const Abilities& abilities, Case& test_case) {
  using enum OpKind;
  Configure(rng, abilities, {rng.Between(2, 9), rng.Between(2, 4)}, test_case);
  if (abilities.history_limit) test_case.config.history_limit = rng.OneOf({0, 3, 3, 16});
  OpMaker maker(rng, abilities, test_case);
  if (abilities.ops.Has(kUnknown) && rng.OneIn(16)) {
    const Op start =
        Op::WithText(kBytes, rng.OneOf({"\033]2;", "\033]8;;", "\033]99;", "\033Pq", "\033_"}));
    test_case.steps = {start, Op::Of(kCut), Op::Print("aaaaaaaa")};
    return;
  }
  std::vector<OpKind> kinds = {kPrint};
  KeepSome(rng, {kLink, kSgr, kRep, kTitle, kResize, kAlt1049, kNel, kCr, kCup}, 35, kinds);
  KeepSome(rng,
           {kPushTitle, kPopTitle, kKittyPush, kBytes, kAlt47, kEd, kEl, kEch, kIch, kDch, kIl, kDl,
            kSu, kRi, kDecsc, kDecrc, kHts, kXtsave, kDecstbm},
           12, kinds);
  KeepSome(rng, {kRis, kDecstr, kDeccra, kDecaln}, 4, kinds);
  if (rng.OneIn(4)) {
    AddToCycle(rng, abilities, rng.OneOf({kAlt1049, kDecstbm, kLink}), maker);
    maker.Push(kCut);
  }
  const size_t length = test_case.steps.size() + rng.Between(2, 9);
  while (test_case.steps.size() < length) AddToCycle(rng, abilities, rng.Pick(kinds), maker);
  // Each resize of the cycle should be to another size.
  const Size size = test_case.config.size;
  if (maker.size() != size) maker.Push(kResize, size.cols, size.rows);
  // A history that keeps more than it is told to is never known to be full.
  if (!abilities.history_limit) maker.Push(kEd, 3);
}

}  // namespace gridcheck
