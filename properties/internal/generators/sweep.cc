// The source that sweeps Unicode. Code points are cut into pieces of one width and one break class,
// and each case prints a few pieces, a line for each.

#include <algorithm>
#include <span>
#include <string>
#include <tuple>
#include <vector>

#include "model/base/text.h"
#include "model/base/unicode.h"
#include "properties/internal/generators/op_maker.h"
#include "properties/internal/generators/sources.h"

namespace gridcheck {
namespace {

constexpr char32_t kLongestPiece = 32;
constexpr char32_t kSoftHyphen = 0xAD;  // It has a line of its own, since terminals may drop it.
// A lap is the first part and then the second.
constexpr uint64_t kCasesOfFirstPart = 1000;
constexpr uint64_t kCasesOfSecondPart = 4000;

struct Piece {
  char32_t first;
  char32_t end;
};

struct Sweep {
  Sweep() {
    AddRanges(0x20, 0x7F);
    AddRanges(0xA0, 0xD800);
    AddRanges(0xE000, 0x10000);
    for (char32_t plane = 0x10000; plane < 0x110000; plane += 0x10000) {
      AddRanges(plane, plane + 0x10000);
    }
  }

  void AddRanges(char32_t first, char32_t end) {
    const auto class_of = [](char32_t one) {
      return std::tuple(WidthOf(one), BreakClassOf(one), IsVacant(one));
    };
    while (first < end) {
      const auto kind = class_of(first);
      char32_t next = first + 1;
      while (next < end && class_of(next) == kind) ++next;
      AddRange(first, next);
      first = next;
    }
  }

  void AddRange(char32_t first, char32_t end) {
    constexpr char32_t kVacantStride = 128 * kLongestPiece;
    for (char32_t at = first; at < end; at += kLongestPiece) {
      const Piece piece = {at, std::min<char32_t>(at + kLongestPiece, end)};
      const bool sampled = (at - first) % kVacantStride == 0 || piece.end == end;
      (sampled || !IsVacant(at) ? first_part : second_part).push_back(piece);
      const bool pictures = IsPictographic(at) && !IsVacant(at);
      for (char32_t one = at; pictures && one < piece.end; ++one) emoji += one;
    }
  }

  // Every assigned character, and both ends and samples of each unassigned or private range.
  std::vector<Piece> first_part;
  std::vector<Piece> second_part;
  std::u32string emoji;
};

char32_t DrawFrom(Rng& rng, int first, int last) {
  return static_cast<char32_t>(rng.Between(first, last));
}

std::u32string DrawEmojiSequence(Rng& rng, char32_t first, const Sweep& sweep) {
  std::u32string text = {first};
  for (int count = rng.OneOf({0, 0, 1, 1, 2, 3});; --count) {
    const char32_t tone = DrawFrom(rng, 0x1F3FB, 0x1F3FF);
    if (!rng.OneIn(3)) text += rng.OneOf({U'\uFE0F', U'\uFE0F', U'\uFE0E', tone});
    if (count == 0) return text;
    text += U'\u200D';
    text += rng.Pick(sweep.emoji);
  }
}

// The scripts from Devanagari to Malayalam share one layout.
std::u32string DrawIndicSyllable(Rng& rng) {
  const int script = 0x900 + 0x80 * rng.Below(9);
  std::u32string text = {DrawFrom(rng, script + 0x15, script + 0x39)};
  for (int count = rng.Below(3); count > 0; --count) {
    text += static_cast<char32_t>(script + 0x4D);
    if (rng.OneIn(4)) text += rng.OneOf({U'\u200C', U'\u200D'});
    text += DrawFrom(rng, script + 0x15, script + 0x39);
  }
  text += DrawFrom(rng, script + 0x3E, script + 0x4C);
  std::erase_if(text, IsVacant);
  return text;
}

std::u32string DrawHangulSyllable(Rng& rng) {
  std::u32string text;
  if (rng.OneIn(3)) {
    text += static_cast<char32_t>(0xAC00 + 28 * rng.Below(399));
  } else {
    text += DrawFrom(rng, 0x1100, 0x115F);
    text += DrawFrom(rng, 0x1160, 0x11A7);
  }
  if (!rng.OneIn(3)) text += DrawFrom(rng, 0x11A8, 0x11FF);
  return text;
}

std::u32string DrawFlags(Rng& rng) {
  if (rng.OneIn(4)) return U"🏴\U000E0067\U000E0062\U000E0073\U000E0063\U000E0074\U000E007F";
  if (rng.OneIn(3)) return {rng.Pick(std::u32string_view(U"#*0123456789")), U'\uFE0F', U'\u20E3'};
  std::u32string text;
  for (int count = rng.Between(1, 5); count > 0; --count) text += DrawFrom(rng, 0x1F1E6, 0x1F1FF);
  return text;
}

// Each case takes its share of the pieces, in order.
std::span<const Piece> PiecesInTurn(const Sweep& sweep, uint64_t turn) {
  const uint64_t place = turn % (kCasesOfFirstPart + kCasesOfSecondPart);
  const bool first = place < kCasesOfFirstPart;
  const std::span<const Piece> pieces = first ? sweep.first_part : sweep.second_part;
  const uint64_t cases = first ? kCasesOfFirstPart : kCasesOfSecondPart;
  const uint64_t index = first ? place : place - kCasesOfFirstPart;
  const size_t begin = pieces.size() * index / cases;
  return pieces.subspan(begin, pieces.size() * (index + 1) / cases - begin);
}

}  // namespace

void SweepSource(Rng& rng, const Abilities& abilities, uint64_t turn, Case& test_case) {
  static const Sweep kSweep;
  // No line reaches the right edge, where terminals have other faults.
  test_case.config.size = abilities.Nearest({2 * kLongestPiece + 2, 2});
  if (abilities.history_limit) test_case.config.history_limit = 0;
  OpMaker maker(rng, abilities, test_case);
  const auto print_line = [&](std::u32string text) {
    std::erase_if(text, [&](char32_t one) { return !abilities.Takes(one); });
    if (text.empty()) return;
    if (!test_case.steps.empty()) {
      maker.Push(OpKind::kCr);
      maker.Push(OpKind::kLf);
    }
    maker.Print(ToUtf8(text));
  };
  const std::span<const Piece> pieces = PiecesInTurn(kSweep, turn);
  for (const Piece& piece : pieces) {
    std::u32string text;
    for (char32_t one = piece.first; one < piece.end; ++one) {
      if (one == kSoftHyphen) continue;
      if (WidthOf(one) == 0) text += U'x';
      text += one;
    }
    print_line(std::move(text));
    if (piece.first <= kSoftHyphen && kSoftHyphen < piece.end) print_line(U"a\u00ADb");
  }
  if (test_case.steps.empty()) print_line(U"x");
  if (!abilities.combining) return;
  const char32_t emoji = kSweep.emoji[turn % kSweep.emoji.size()];
  if (!maker.Allows(OpKind::kGraphemes)) {
    std::u32string text = DrawEmojiSequence(rng, emoji, kSweep);
    return print_line(text + rng.OneOf({U"⌚\uFE0Ex", U"❤\uFE0Fx", U"👩\u200D💻x", U"\u00ADx\uFE0F"}));
  }
  maker.Push(OpKind::kGraphemes, 1);
  // One of each piece, between neighbours that tell the break classes apart.
  std::u32string neighbours;
  for (const Piece& piece : pieces) {
    const char32_t one = piece.first + rng.Below(piece.end - piece.first);
    neighbours += rng.OneOf({U"x", U"x", U"\u1112", U"👩\u200D"});
    neighbours += one;
    neighbours += rng.OneOf({U"y", U"\u11AB", U"\uFE0F"});
  }
  print_line(std::move(neighbours));
  std::u32string sequences = DrawEmojiSequence(rng, emoji, kSweep);
  for (const auto draw : {DrawIndicSyllable, DrawHangulSyllable, DrawFlags}) {
    sequences += U' ' + draw(rng);
  }
  print_line(std::move(sequences));
}

}  // namespace gridcheck
