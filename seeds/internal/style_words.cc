#include "seeds/internal/style_words.h"

#include <set>

#include "absl/strings/str_join.h"
#include "absl/strings/str_split.h"
#include "model/base/cat.h"
#include "model/state/fields.h"
#include "model/state/style_text.h"

namespace gridcheck {
namespace {

struct ColorWord {
  std::string_view key;
  Color Style::*member;
  Field field;
};
constexpr std::array<ColorWord, 3> kColorWords = {{
    {"fg=", &Style::foreground, Field::kForeground},
    {"bg=", &Style::background, Field::kBackground},
    {"ul=", &Style::underline_color, Field::kUnderlineColor},
}};

std::vector<std::pair<Field, Attribute>> AllAttributes() {
  std::vector<std::pair<Field, Attribute>> attributes;
  ForEachField<Style>([&](Field field, auto reach) {
    if constexpr (std::is_same_v<decltype(reach), Attribute>) attributes.emplace_back(field, reach);
  });
  return attributes;
}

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

// The field of a word, if it is one that StyleWords() can give.
std::optional<Field> StyleWordField(std::string_view word) {
  for (const auto& [field, attribute] : AllAttributes()) {
    if (word == NameOf(field)) return field;
  }
  for (int n = 1; n <= static_cast<int>(Underline::kDashed); ++n) {
    if (word != UnderlineWord(static_cast<Underline>(n))) continue;
    return n == 1 ? Field::kUnderline : Field::kUnderlineStyle;
  }
  for (const ColorWord& color : kColorWords) {
    if (word.starts_with(color.key) && IsColorText(word.substr(3))) return color.field;
  }
  return std::nullopt;
}

std::string JoinedStyleWords(const std::set<std::string>& words) {
  return words.empty() ? "default" : absl::StrJoin(words, " ");
}

}  // namespace

std::string StyleWords(const Style& style) {
  std::set<std::string> words;
  for (const auto& [field, attribute] : AllAttributes()) {
    if (Get(style, attribute)) words.emplace(NameOf(field));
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
    if (!StyleWordField(keyword)) {
      return BadInput(Mention(word), " is not a style, such as bold, underline=curly or fg=red");
    }
    canonical.insert(keyword);
  }
  return JoinedStyleWords(canonical);
}

Scope FieldsOfStyleWords(const std::string& words) {
  Scope fields;
  for (const auto word : absl::StrSplit(words, ' '))
    fields.Set(StyleWordField(std::string(word)).value_or(Field::kForeground));
  return fields;
}

}  // namespace gridcheck
