// The words that the lines of a seed file are made of.

#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "absl/status/statusor.h"

namespace gridcheck {

struct Word {
  std::string text;  // If it was quoted, with its escapes resolved: the reverse of Quote().
  bool quoted = false;
};
using Words = std::span<const Word>;

// Splits at blanks. A `#` that starts a word starts a comment.
absl::StatusOr<std::vector<Word>> SplitWords(std::string_view line);
// Splits further at `;` and `,`. An empty field becomes `-`.
std::vector<Word> SplitFields(Words words);

// The reverse: quoted only if it has to be.
std::string AsWord(std::string_view text);

// In lower case, with `-` for `_`.
std::string Keyword(const Word& word);
// Quoted and cut short, for a message.
std::string Mention(const Word& word);
// "unknown `what` ...", with the nearest of `names` if one is near.
absl::Status UnknownWord(std::string_view what, const Word& word,
                         std::span<const std::string_view> names);

// `what` names the value in the error.
absl::StatusOr<uint64_t> ParseNumber(const Word& word, std::string_view what, uint64_t min,
                                     uint64_t max);
absl::StatusOr<bool> ParseSwitch(const Word& word);

}  // namespace gridcheck
