#include "model/base/text.h"

#include <utf8proc.h>

#include <algorithm>
#include <array>
#include <cstdlib>
#include <memory>
#include <numeric>
#include <vector>

#include "absl/strings/str_cat.h"

namespace gridcheck {
namespace {

// The length of the character that starts `bytes`, or a negative number if it is invalid.
int FirstCharacter(std::string_view bytes, utf8proc_int32_t& code_point) {
  return static_cast<int>(utf8proc_iterate(reinterpret_cast<const utf8proc_uint8_t*>(bytes.data()),
                                           static_cast<utf8proc_ssize_t>(bytes.size()),
                                           &code_point));
}

std::string Escaped(std::string_view bytes, bool quoted) {
  constexpr std::string_view kNamed = "\x1b\r\n\t\b\a\"\\";
  constexpr std::string_view kNames = "erntba\"\\";
  std::string out;
  while (!bytes.empty()) {
    utf8proc_int32_t code_point = 0;
    const int length = FirstCharacter(bytes, code_point);
    const size_t named = kNamed.substr(0, quoted ? 8 : 6).find(bytes[0]);
    if (named != std::string_view::npos) {
      out += {'\\', kNames[named]};
    } else if (length < 0 || code_point < 0x20 || code_point == 0x7F) {
      absl::StrAppend(&out, "\\x", absl::Hex(static_cast<uint8_t>(bytes[0]), absl::kZeroPad2));
    } else if (WidthOf(code_point) == 0) {
      absl::StrAppend(&out, "\\u{", absl::Hex(code_point), "}");
    } else {
      out += bytes.substr(0, length);
    }
    bytes.remove_prefix(std::max(length, 1));
  }
  return out;
}

// Swapping two neighbours is one edit, as it is one slip of the fingers.
size_t EditDistance(std::string_view from, std::string_view to) {
  std::vector<std::vector<size_t>> cost(from.size() + 1, std::vector<size_t>(to.size() + 1));
  std::iota(cost[0].begin(), cost[0].end(), 0);
  for (size_t i = 1; i <= from.size(); ++i) {
    cost[i][0] = i;
    for (size_t j = 1; j <= to.size(); ++j) {
      const size_t replaced = cost[i - 1][j - 1] + (from[i - 1] == to[j - 1] ? 0 : 1);
      cost[i][j] = std::min({replaced, cost[i - 1][j] + 1, cost[i][j - 1] + 1});
      const bool swapped = i > 1 && j > 1 && from[i - 1] == to[j - 2] && from[i - 2] == to[j - 1];
      if (swapped) cost[i][j] = std::min(cost[i][j], cost[i - 2][j - 2] + 1);
    }
  }
  return cost.back().back();
}

}  // namespace

std::u32string ToCodePoints(std::string_view text) {
  std::u32string code_points;
  while (!text.empty()) code_points += PopCodePoint(text);
  return code_points;
}

char32_t PopCodePoint(std::string_view& text) {
  utf8proc_int32_t code_point = static_cast<uint8_t>(text[0]);
  const int length = code_point < 0x80 ? 1 : FirstCharacter(text, code_point);
  text.remove_prefix(std::max(length, 1));
  return length < 0 ? U'\uFFFD' : static_cast<char32_t>(code_point);
}

std::string ToUtf8(std::u32string_view code_points) {
  std::string text;
  for (const char32_t code_point : code_points) AppendUtf8(code_point, text);
  return text;
}

void AppendUtf8(char32_t code_point, std::string& text) {
  std::array<utf8proc_uint8_t, 4> bytes = {};
  const auto length = utf8proc_encode_char(static_cast<utf8proc_int32_t>(code_point), bytes.data());
  for (const uint8_t byte : std::span(bytes).first(length)) text += static_cast<char>(byte);
}

bool IsValidUtf8(std::string_view bytes) {
  while (!bytes.empty()) {
    utf8proc_int32_t code_point = 0;
    const int length = FirstCharacter(bytes, code_point);
    if (length < 0) return false;
    bytes.remove_prefix(length);
  }
  return true;
}

bool IsPlainText(std::string_view bytes) {
  const auto is_control = [](char32_t c) { return c < 0x20 || (c >= 0x7F && c <= 0x9F); };
  return IsValidUtf8(bytes) && std::ranges::none_of(ToCodePoints(bytes), is_control);
}

std::u32string Composed(std::u32string_view code_points) {
  const std::unique_ptr<utf8proc_uint8_t, decltype(&std::free)> composed(
      utf8proc_NFC(reinterpret_cast<const utf8proc_uint8_t*>(ToUtf8(code_points).c_str())),
      &std::free);
  if (composed == nullptr) return std::u32string(code_points);
  return ToCodePoints(reinterpret_cast<const char*>(composed.get()));
}

int WidthOf(char32_t code_point) {
  const auto within = [&](char32_t first, char32_t last) {
    return code_point >= first && code_point <= last;
  };
  if (within(0x20, 0x7E) || code_point == 0xAD) return 1;
  if (within(0x1160, 0x11FF) || within(0xD7B0, 0xD7FF)) return 0;
  if (within(0x302E, 0x302F) || within(0x16FF0, 0x16FF1)) return 2;
  if (within(0x20000, 0x2FFFD) || within(0x30000, 0x3FFFD)) return 2;
  const utf8proc_property_t& property =
      *utf8proc_get_property(static_cast<utf8proc_int32_t>(code_point));
  return property.category == UTF8PROC_CATEGORY_MC ? 1 : static_cast<int>(property.charwidth);
}

std::string_view UnicodeVersion() { return utf8proc_unicode_version(); }

std::string Printable(std::string_view bytes) { return Escaped(bytes, false); }

std::string Quote(std::string_view bytes) { return '"' + Escaped(bytes, true) + '"'; }

std::string_view NearestName(std::string_view word, std::span<const std::string_view> candidates) {
  constexpr size_t kLongestWord = 64;
  if (word.size() > kLongestWord) return {};
  std::string_view nearest;
  size_t best = std::max<size_t>(3, word.size() / 2 + 1);
  for (const std::string_view candidate : candidates) {
    const size_t distance = EditDistance(word, candidate);
    if (distance < best) {
      best = distance;
      nearest = candidate;
    }
  }
  return nearest;
}

}  // namespace gridcheck
