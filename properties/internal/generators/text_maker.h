// Text to print. Each case draws its own subset of the kinds of glyph.

#pragma once

#include <array>
#include <cstdint>
#include <string>

#include "model/base/rng.h"
#include "properties/internal/subject/subject.h"

namespace gridcheck {

class TextMaker {
 public:
  TextMaker(Rng& rng, const Abilities& abilities);

  // About `columns` wide; at least one code point.
  std::string Mixed(int columns);
  // Exactly `columns` of ASCII.
  std::string Ascii(int columns);
  // About `columns` wide, in stretches of one kind of glyph.
  std::string Runs(int columns);

  // Whether it makes clusters that only mode 2027 keeps together.
  bool makes_graphemes() const { return graphemes_; }

 private:
  // clang-format off
  enum class Kind : uint8_t {
    kLetter, kSpace, kSymbol, kNarrow, kWide, kEmoji,
    kAccented, kLoneMark, kGrapheme, kGraphemePart, kAnyCodePoint,
  };
  // clang-format on

  // Returns about how many columns it appended.
  int Append(Kind kind, std::string& text);
  int AppendAccented(std::string& text);
  Kind DrawKind() { return kinds_[rng_.Below(count_)]; }

  Rng& rng_;
  std::array<Kind, 40> kinds_ = {};  // The first `count_`, each as often as its weight.
  size_t count_ = 0;
  bool wide_;
  bool graphemes_ = false;
  int next_letter_ = 0;
};

}  // namespace gridcheck
