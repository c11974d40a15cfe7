#include "properties/internal/generators/text_maker.h"

#include <algorithm>
#include <string_view>

#include "model/base/text.h"
#include "model/ops/op_table.h"

namespace gridcheck {
namespace {

// Letters come in turn, so that a cell in the wrong place shows.
constexpr std::string_view kLetterCycle = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ";
constexpr auto kNarrowGlyphs =
    std::to_array<std::string_view>({"é", "ß", "ж", "λ", "─", "€", "ｱ", "𝐀"});
constexpr auto kWideGlyphs =
    std::to_array<std::string_view>({"中", "文", "字", "あ", "한", "Ａ", "　", "𠀀"});
constexpr auto kEmojiGlyphs = std::to_array<std::string_view>({"😀", "👍", "⌚", "🚀"});
constexpr auto kMarkGlyphs =
    std::to_array<std::string_view>({"\u0301", "\u0308", "\u0323", "\u20D7"});
constexpr auto kGraphemeGlyphs = std::to_array<std::string_view>({
    "❤\uFE0F",
    "⌚\uFE0E",
    "❤\uFE0E",
    "1\uFE0F\u20E3",
    "👍\U0001F3FD",
    "☝\U0001F3FD",
    "🇯🇵",
    "🇩🇪🇫",
    "👩\u200D💻",
    "❤\u200D🔥",
    "🏳\uFE0F\u200D🌈",
    "👨\u200D👩\u200D👧\u200D👦",
    "\u1112\u1161\u11AB",
    "\uAC00\u11A8",
    "\u0915\u093F",
    "a\uFE0F",
});
// One of each class that the grapheme rules tell apart.
constexpr auto kGraphemeParts = std::to_array<std::string_view>({
    "\uFE0F", "\uFE0F", "\uFE0E", "\u200D", "\u200D", "\U0001F3FD", "🇯",
    "🇵",      "❤",      "👩",      "#",      "\u1112", "\u1161",     "\u11AB",
    "\uAC00", "\uAC01", "\u093F", "\u0600", "\u200B", "\u00AD",     "\u0D4E",
});

char32_t DrawCodePoint(Rng& rng) {
  const int last = rng.OneOf({0x7FF, 0x33FF, 0xFFFF, 0x1FFFF, 0x10FFFF});
  const int drawn = rng.Between(0xA0, last);
  const bool surrogate = drawn >= 0xD800 && drawn <= 0xDFFF;
  return surrogate ? U'\uFFFD' : static_cast<char32_t>(drawn);
}

}  // namespace

TextMaker::TextMaker(Rng& rng, const Abilities& abilities) : rng_(rng), wide_(abilities.wide) {
  const auto allow = [&](Kind kind, int percent, int most_weight) {
    if (!rng.Percent(percent)) return false;
    for (int weight = rng.Between(1, most_weight); weight > 0; --weight) kinds_[count_++] = kind;
    return true;
  };
  allow(Kind::kLetter, 100, 8);
  allow(Kind::kSpace, 30, 2);
  allow(Kind::kSymbol, 15, 3);
  if (rng.OneIn(5)) return;
  if (abilities.wide) {
    allow(Kind::kNarrow, 20, 3);
    allow(Kind::kWide, 65, 5);
    allow(Kind::kEmoji, 15, 2);
  }
  if (abilities.combining) {
    allow(Kind::kAccented, 35, 3);
    allow(Kind::kLoneMark, 20, 2);
  }
  if (abilities.wide && abilities.combining && abilities.ops.Has(OpKind::kGraphemes)) {
    graphemes_ = allow(Kind::kGrapheme, 25, 4);
    graphemes_ |= allow(Kind::kGraphemePart, 12, 6);
    allow(Kind::kAnyCodePoint, 6, 2);
  }
}

int TextMaker::AppendAccented(std::string& text) {
  const int width = Append(wide_ && rng_.OneIn(4) ? Kind::kWide : Kind::kLetter, text);
  const int marks = rng_.OneIn(40) ? rng_.Between(3, kMaxClusterLength + 2) : rng_.OneOf({1, 1, 2});
  for (int i = 0; i < marks; ++i) text += rng_.Pick(kMarkGlyphs);
  return width;
}

int TextMaker::Append(Kind kind, std::string& text) {
  const auto pick = [&](const auto& glyphs, int width) {
    text += rng_.Pick(glyphs);
    return width;
  };
  switch (kind) {
    case Kind::kLetter:
      text += kLetterCycle[next_letter_++ % kLetterCycle.size()];
      return 1;
    case Kind::kSpace:
      text += ' ';
      return 1;
    case Kind::kSymbol:
      text += static_cast<char>(rng_.Between(' ', '~'));
      return 1;
    case Kind::kNarrow:
      return pick(kNarrowGlyphs, 1);
    case Kind::kWide:
      return pick(kWideGlyphs, 2);
    case Kind::kEmoji:
      return pick(kEmojiGlyphs, 2);
    case Kind::kAccented:
      return AppendAccented(text);
    case Kind::kLoneMark:
      return pick(kMarkGlyphs, 1);
    case Kind::kGrapheme:
      return pick(kGraphemeGlyphs, 2);
    case Kind::kGraphemePart:
      return pick(kGraphemeParts, 1);
    case Kind::kAnyCodePoint:
      text += ToUtf8(std::u32string(1, DrawCodePoint(rng_)));
      return 1;
  }
  return 1;
}

std::string TextMaker::Mixed(int columns) {
  std::string text;
  while (text.empty() || columns > 0) columns -= Append(DrawKind(), text);
  return text;
}

std::string TextMaker::Ascii(int columns) {
  std::string text;
  for (int i = 0; i < columns; ++i) Append(Kind::kLetter, text);
  return text;
}

std::string TextMaker::Runs(int columns) {
  std::string text;
  while (text.empty() || columns > 0) {
    const Kind kind = rng_.OneIn(2) ? Kind::kLetter : DrawKind();
    const int longest = rng_.OneOf({2, 20, 70, 300});
    const int until = std::max(0, columns - rng_.Between(1, longest));
    while (text.empty() || columns > until) columns -= Append(kind, text);
  }
  return text;
}

}  // namespace gridcheck
