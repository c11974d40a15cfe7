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

// The values of an SGR, read from the front. An empty one is 0.
class SgrValues {
 public:
  explicit SgrValues(std::string_view text) : rest_(text) {}

  bool done() const { return done_; }
  // How many values are joined by colons to the one read last.
  ptrdiff_t subparameters() const {
    return after_colon_ ? 1 + std::ranges::count(rest_.substr(0, rest_.find(';')), ':') : 0;
  }
  // Past the end comes a number that is valid nowhere.
  int Pop() {
    if (done_) return kInvalid;
    int value = 0;
    for (; !rest_.empty() && rest_[0] != ';' && rest_[0] != ':'; rest_.remove_prefix(1)) {
      value = std::min(value * 10 + rest_[0] - '0', kInvalid);
    }
    done_ = rest_.empty();
    after_colon_ = rest_.starts_with(':');
    if (!done_) rest_.remove_prefix(1);
    return value;
  }
  int PopSubparameter() { return after_colon_ ? Pop() : kInvalid; }

 private:
  static constexpr int kInvalid = 1000;

  std::string_view rest_;
  bool done_ = false;
  bool after_colon_ = false;
};

// What follows 38, 48 or 58. A value that is missing or above 255 leaves the colour alone.
void ReadColor(SgrValues& values, Color& color) {
  const bool colon_before = values.subparameters() > 0;
  const int selector = values.Pop();
  const bool colon_form = colon_before || values.subparameters() > 0;
  if (selector != 2 && selector != 5) return;
  if (selector == 2 && values.subparameters() > 3) values.Pop();  // The colour space.
  uint32_t bits = 0;
  bool valid = true;
  for (int i = 0; i < (selector == 2 ? 3 : 1); ++i) {
    const auto value = static_cast<uint32_t>(colon_form ? values.PopSubparameter() : values.Pop());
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
  for (SgrValues values(parameters); !values.done();) {
    const int code = values.Pop();
    if (code == 38 || code == 48 || code == 58) {
      ReadColor(values, code == 58   ? pen.underline_color
                        : code == 48 ? pen.background
                                     : pen.foreground);
    } else if (values.subparameters() == 0) {
      ApplyPlainCode(code, pen);
    } else if (const int kind = values.Pop(); code == 4 && kind <= 5) {
      pen.underline = static_cast<Underline>(kind);
    }
    while (values.subparameters() > 0) values.Pop();
  }
}

uint32_t LinkOf(std::string_view text, TextPool& pool) {
  std::string_view id;
  for (std::string_view pairs = PopField(text, ';'); !pairs.empty();) {
    const std::string_view pair = PopField(pairs, ':');
    if (pair.starts_with("id=")) id = pair.substr(3);
  }
  return text.empty() ? 0 : pool.InternLink(Cat(id, ";", text));
}

}  // namespace gridcheck
