// Text helpers for the vocabulary.

#pragma once

#include <span>
#include <string>
#include <string_view>

namespace gridcheck {

// `text` should be valid UTF-8; each byte that is not becomes U+FFFD.
std::u32string ToCodePoints(std::string_view text);
// Takes the first code point from `text`, which is not empty.
char32_t PopCodePoint(std::string_view& text);
std::string ToUtf8(std::u32string_view code_points);
void AppendUtf8(char32_t code_point, std::string& text);
bool IsValidUtf8(std::string_view bytes);
bool IsPlainText(std::string_view bytes);  // Valid UTF-8 without controls.

// In Unicode's normalization form C.
std::u32string Composed(std::u32string_view code_points);

// 0, 1 or 2, by the rule in docs/rules.md.
int WidthOf(char32_t code_point);
std::string_view UnicodeVersion();

// Any bytes with controls, invalid UTF-8 and invisible characters written as escapes, so that a
// message can hold them. Quote() also escapes `"` and `\` and adds quotes, as seed files do.
std::string Printable(std::string_view bytes);
std::string Quote(std::string_view bytes);

// From a table of pairs, each a value and its name.
template <typename Table, typename Value>
constexpr std::string_view NameIn(const Table& table, Value wanted) {
  for (const auto& [value, name] : table) {
    if (value == wanted) return name;
  }
  return "invalid";
}

// The candidate most like `word`, or nothing if none is close.
std::string_view NearestName(std::string_view word, std::span<const std::string_view> candidates);

}  // namespace gridcheck
