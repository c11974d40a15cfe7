#include "model/base/words.h"

#include <algorithm>
#include <charconv>
#include <optional>

#include "absl/strings/ascii.h"
#include "absl/strings/str_split.h"
#include "model/base/cat.h"
#include "model/base/text.h"

namespace gridcheck {
namespace {

std::optional<uint64_t> WholeNumber(std::string_view digits, int base) {
  uint64_t value = 0;
  const char* const last = digits.data() + digits.size();
  const auto [end, error] = std::from_chars(digits.data(), last, value, base);
  return error == std::errc() && end == last ? std::optional(value) : std::nullopt;
}

// Takes `count` digits from the front of `rest`.
std::optional<uint64_t> TakeDigits(std::string_view& rest, size_t count, int base) {
  if (count > rest.size()) return std::nullopt;
  const std::string_view digits = rest.substr(0, count);
  rest.remove_prefix(count);
  return WholeNumber(digits, base);
}

// `rest` starts after `\u`.
absl::StatusOr<std::string> TakeCodePoint(std::string_view& rest, size_t plain_digits) {
  const bool braced = rest.starts_with('{');
  if (braced) rest.remove_prefix(1);
  const auto value = TakeDigits(rest, braced ? rest.find('}') : plain_digits, 16);
  if (!value) return BadInput(R"(\u needs four hex digits, or some in braces, as in \u{1F600})");
  if (braced) rest.remove_prefix(1);
  if (*value > 0x10FFFF || (*value >= 0xD800 && *value <= 0xDFFF)) {
    return BadInput("U+", absl::AsciiStrToUpper(Cat(absl::Hex(*value))), " is not a character");
  }
  return ToUtf8(std::u32string(1, static_cast<char32_t>(*value)));
}

// `rest` starts after the backslash, and is not empty.
absl::StatusOr<std::string> TakeEscaped(std::string_view& rest) {
  constexpr std::string_view kLetters = "eErntbafv\"'\\";
  constexpr std::string_view kMeanings = "\x1b\x1b\r\n\t\b\a\f\v\"'\\";
  const char letter = rest[0];
  rest.remove_prefix(1);
  if (letter == 'u' || letter == 'U') return TakeCodePoint(rest, letter == 'u' ? 4 : 8);
  if (const size_t at = kLetters.find(letter); at != std::string_view::npos) {
    return std::string(1, kMeanings[at]);
  }
  if (letter != 'x' && letter != '0') return BadInput("unknown escape \\", Printable({&letter, 1}));
  const auto byte = TakeDigits(rest, 2, letter == 'x' ? 16 : 8);
  if (!byte) return BadInput(R"(a byte needs two digits, as in \x1b or \033)");
  return std::string(1, static_cast<char>(*byte));
}

// `rest` starts at the opening quote.
absl::StatusOr<std::string> TakeQuoted(std::string_view& rest) {
  const char quote = rest[0];
  rest.remove_prefix(1);
  std::string text;
  while (!rest.empty()) {
    const char next = rest[0];
    rest.remove_prefix(1);
    if (next == quote) return text;
    if (next != '\\' || rest.empty()) {
      text += next;
      continue;
    }
    ASSIGN_OR_RETURN(const std::string escaped, TakeEscaped(rest));
    text += escaped;
  }
  return BadInput("the string has no closing quote");
}

size_t BlankLength(std::string_view rest) {
  constexpr std::string_view kNoBreakSpace = "\u00A0";  // Comes with text pasted from a page.
  if (rest.starts_with(kNoBreakSpace)) return kNoBreakSpace.size();
  return absl::ascii_isspace(rest[0]) ? 1 : 0;
}

}  // namespace

absl::StatusOr<std::vector<Word>> SplitWords(std::string_view line) {
  std::vector<Word> words;
  while (!line.empty() && line[0] != '#') {
    if (const size_t blank = BlankLength(line); blank > 0) {
      line.remove_prefix(blank);
    } else if (line[0] == '"' || line[0] == '\'') {
      ASSIGN_OR_RETURN(std::string text, TakeQuoted(line));
      words.push_back({std::move(text), true});
    } else {
      std::string& text = words.emplace_back().text;
      for (; !line.empty() && BlankLength(line) == 0; line.remove_prefix(1)) text += line[0];
    }
  }
  return words;
}

std::vector<Word> SplitFields(Words words) {
  std::string joined;
  for (const Word& word : words) joined += word.text + ' ';
  std::vector<Word> fields;
  if (words.empty()) return fields;
  for (const absl::string_view field : absl::StrSplit(joined, absl::ByAnyChar(";,"))) {
    const std::vector<std::string> parts = absl::StrSplit(field, ' ', absl::SkipEmpty());
    if (parts.empty()) fields.push_back({"-"});
    for (const std::string& part : parts) fields.push_back({part});
  }
  return fields;
}

std::string AsWord(std::string_view text) {
  const bool bare = !text.empty() && text.find_first_of(" #'\"\\") == std::string_view::npos &&
                    Printable(text) == text && text.find("\u00A0") == std::string_view::npos;
  return bare ? std::string(text) : Quote(text);
}

std::string Keyword(const Word& word) {
  std::string keyword = absl::AsciiStrToLower(word.text);
  std::ranges::replace(keyword, '_', '-');
  return keyword;
}

std::string Mention(const Word& word) {
  constexpr size_t kLongest = 24;
  return Quote(word.text.substr(0, kLongest)) + (word.text.size() > kLongest ? "..." : "");
}

absl::Status UnknownWord(std::string_view what, const Word& word,
                         std::span<const std::string_view> names) {
  const std::string_view nearest = NearestName(Keyword(word), names);
  return BadInput("unknown ", what, " ", Mention(word),
                  nearest.empty() ? "" : Cat("; did you mean \"", nearest, "\"?"));
}

absl::StatusOr<uint64_t> ParseNumber(const Word& word, std::string_view what, uint64_t min,
                                     uint64_t max) {
  const std::optional<uint64_t> number = WholeNumber(word.text, 10);
  if (number && *number >= min && *number <= max) return *number;
  return BadInput(what, " must be a number from ", min, " to ", max, ", not ", Mention(word));
}

absl::StatusOr<bool> ParseSwitch(const Word& word) {
  const std::string keyword = Keyword(word);
  for (const char* on : {"on", "1", "set", "true", "yes", "graphics"}) {
    if (keyword == on) return true;
  }
  for (const char* off : {"off", "0", "reset", "false", "no", "ascii"}) {
    if (keyword == off) return false;
  }
  return BadInput("expected on or off, not ", Mention(word));
}

}  // namespace gridcheck
