#include "seeds/internal/style_words.h"

#include <set>

#include "absl/strings/str_join.h"
#include "model/internal/cat.h"
#include "model/internal/style_text.h"

namespace gridcheck {
namespace {

struct ColorWord {
  std::string_view key;
  Color Style::*member;
  Aspect aspect;
};
constexpr std::array<ColorWord, 3> kColorWords = {{
    {"fg=", &Style::foreground, Aspect::kForeground},
    {"bg=", &Style::background, Aspect::kBackground},
    {"ul=", &Style::underline_color, Aspect::kUnderlineColor},
}};

std::string UnderlineWord(Underline underline) {
  if (underline == Underline::kSingle) return "underline";
  return Cat("underline=", UnderlineText(underline));
}

bool IsColorText(std::string_view text) {
  for (uint32_t index = 0; index < 256; ++index) {
    if (text == ColorText(Color::Of(Color::Kind::kPalette, index))) return true;
    if (index < 16 && text == ColorText(Color::Of(Color::Kind::kNamed, index))) return true;
  }
  return text.size() == 7 && text[0] == '#' &&
         text.find_first_not_of("0123456789abcdef", 1) == std::string_view::npos;
}

// The aspect of a word, if it is one that StyleWords() can give.
std::optional<Aspect> StyleWordAspect(std::string_view word) {
  for (int bit = 0; bit < kAttributeCount; ++bit) {
    if (word == NameOf(AttributeAspect(bit))) return AttributeAspect(bit);
  }
  for (int n = 1; n <= static_cast<int>(Underline::kDashed); ++n) {
    if (word != UnderlineWord(static_cast<Underline>(n))) continue;
    return n == 1 ? Aspect::kUnderline : Aspect::kUnderlineStyle;
  }
  for (const ColorWord& color : kColorWords) {
    if (word.starts_with(color.key) && IsColorText(word.substr(3))) return color.aspect;
  }
  return std::nullopt;
}

std::string JoinedStyleWords(const std::set<std::string>& words) {
  return words.empty() ? "default" : absl::StrJoin(words, " ");
}

}  // namespace

std::string StyleWords(const Style& style) {
  std::set<std::string> words;
  for (int bit = 0; bit < kAttributeCount; ++bit) {
    if ((style.attributes >> bit & 1) != 0) words.emplace(NameOf(AttributeAspect(bit)));
  }
  if (style.underline != Underline::kNone) words.insert(UnderlineWord(style.underline));
  for (const ColorWord& color : kColorWords) {
    if (style.*color.member != Color{}) {
      words.insert(Cat(color.key, ColorText(style.*color.member)));
    }
  }
  return JoinedStyleWords(words);
}

absl::StatusOr<std::string> CanonicalStyleWords(Words words) {
  std::set<std::string> canonical;
  for (const Word& word : words) {
    const std::string keyword = Keyword(word);
    if (keyword == "default") continue;
    if (!StyleWordAspect(keyword)) {
      return BadInput(Mention(word), " is not a style, such as bold, underline=curly or fg=red");
    }
    canonical.insert(keyword);
  }
  return JoinedStyleWords(canonical);
}

Aspect AspectOfStyleWords(std::string_view words) {
  return StyleWordAspect(words.substr(0, words.find(' '))).value_or(Aspect::kForeground);
}

}  // namespace gridcheck
