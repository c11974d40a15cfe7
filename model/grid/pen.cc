#include "model/grid/pen.h"

#include <algorithm>
#include <array>

#include "model/internal/cat.h"

namespace gridcheck {
namespace {

struct AttributeCodes {
  Attribute attribute;
  int set;
  int clear;
};
constexpr std::array<AttributeCodes, 9> kAttributeCodes = {{{kBold, 1, 22},
                                                            {kDim, 2, 22},
                                                            {kItalic, 3, 23},
                                                            {kBlink, 5, 25},
                                                            {kBlink, 6, 25},
                                                            {kInverse, 7, 27},
                                                            {kInvisible, 8, 28},
                                                            {kStrike, 9, 29},
                                                            {kOverline, 53, 55}}};

// Takes the text up to the next `separator`, and that separator.
std::string_view PopField(std::string_view& rest, char separator) {
  const std::string_view field = rest.substr(0, rest.find(separator));
  rest.remove_prefix(std::min(field.size() + 1, rest.size()));
  return field;
}

// A list of numbers. An empty one is 0, and only the digits before a colon count.
class NumberList {
 public:
  NumberList(std::string_view text, char separator)
      : rest_(text), separator_(separator), left_(std::ranges::count(text, separator) + 1) {}

  ptrdiff_t left() const { return left_; }
  std::string_view PopText() {
    --left_;
    return PopField(rest_, separator_);
  }
  // Past the end comes a number that is valid nowhere.
  int Pop() {
    constexpr int kInvalid = 1000;
    if (left_ <= 0) return kInvalid;
    std::string_view text = PopText();
    int value = 0;
    for (const char digit : PopField(text, ':'))
      value = std::min(value * 10 + digit - '0', kInvalid);
    return value;
  }

 private:
  std::string_view rest_;
  char separator_;
  ptrdiff_t left_;
};

// What follows 38, 48 or 58. A value that is missing or above 255 leaves the colour alone.
void ReadColor(NumberList& values, bool may_name_space, Color& color) {
  const int selector = values.Pop();
  if (selector != 2 && selector != 5) return;
  if (selector == 2 && may_name_space && values.left() > 3) values.Pop();
  uint32_t bits = 0;
  bool valid = true;
  for (int i = 0; i < (selector == 2 ? 3 : 1); ++i) {
    const auto value = static_cast<uint32_t>(values.Pop());
    valid = valid && value <= 255;
    bits = bits << 8U | value;
  }
  if (valid) color = Color::Of(selector == 2 ? Color::Kind::kRgb : Color::Kind::kPalette, bits);
}

void ApplyPlainCode(int code, Style& pen) {
  for (const auto& [attribute, set, clear] : kAttributeCodes) {
    if (code == set) pen.attributes |= attribute;
    if (code == clear) pen.attributes &= ~static_cast<unsigned>(attribute);
  }
  const auto named = [&](int first_code, int first_index, Color& color) {
    if (code < first_code || code > first_code + 7) return;
    color = Color::Of(Color::Kind::kNamed, first_index + code - first_code);
  };
  named(30, 0, pen.foreground);
  named(90, 8, pen.foreground);
  named(40, 0, pen.background);
  named(100, 8, pen.background);
  if (code == 0) pen = {.link = pen.link};
  if (code == 4) pen.underline = Underline::kSingle;
  if (code == 21) pen.underline = Underline::kDouble;
  if (code == 24) pen.underline = Underline::kNone;
  if (code == 39) pen.foreground = {};
  if (code == 49) pen.background = {};
  if (code == 59) pen.underline_color = {};
}

}  // namespace

void SelectRendition(std::string_view parameters, Style& pen) {
  for (NumberList list(parameters, ';'); list.left() > 0;) {
    NumberList parts(list.PopText(), ':');
    const int code = parts.Pop();
    const bool has_subparameters = parts.left() > 0;
    NumberList& values = has_subparameters ? parts : list;
    if (code == 38) ReadColor(values, has_subparameters, pen.foreground);
    if (code == 48) ReadColor(values, has_subparameters, pen.background);
    if (code == 58) ReadColor(values, has_subparameters, pen.underline_color);
    if (!has_subparameters) {
      ApplyPlainCode(code, pen);
    } else if (const int kind = parts.Pop(); code == 4 && kind <= 5) {
      pen.underline = static_cast<Underline>(kind);
    }
  }
}

uint32_t LinkOf(std::string_view text, TextPool& pool) {
  std::string_view id;
  for (std::string_view pairs = PopField(text, ';'); !pairs.empty();) {
    const std::string_view pair = PopField(pairs, ':');
    if (pair.starts_with("id=")) id = pair.substr(3);
  }
  return text.empty() ? 0 : pool.Intern(Cat(id, ";", text));
}

}  // namespace gridcheck
