#include "model/extensions/pen.h"

#include <algorithm>
#include <utility>

#include "absl/container/inlined_vector.h"
#include "absl/strings/match.h"
#include "absl/strings/str_split.h"
#include "model/base/cat.h"

namespace gridcheck {
namespace {

// A value and those that colons join to it.
using SgrParameter = absl::InlinedVector<int, 6>;
using SgrParameters = absl::InlinedVector<SgrParameter, 6>;

// An empty value is 0, and all above 255 are alike. A terminal's dump may hold any other byte.
SgrParameters SplitSgr(const std::string& text) {
  SgrParameters parameters = {{0}};
  for (const char byte : text) {
    if (byte == ';') {
      parameters.push_back({0});
    } else if (byte == ':') {
      parameters.back().push_back(0);
    } else if (byte >= '0' && byte <= '9') {
      parameters.back().back() = std::min(parameters.back().back() * 10 + (byte - '0'), 256);
    }
  }
  return parameters;
}

// The selector and the values of the colour that starts at `at`, which moves to the last parameter
// that they take. With a colon beside the selector only what colons join to it counts.
SgrParameter TakeColor(const SgrParameters& parameters, size_t& at) {
  SgrParameter values(parameters[at].begin() + 1, parameters[at].end());
  if (values.empty() && at + 1 < parameters.size()) {
    values = parameters[++at];
    const size_t wanted = values == SgrParameter{2} ? 4 : 2;
    if (values == SgrParameter{2} || values == SgrParameter{5}) {
      while (values.size() < wanted && ++at < parameters.size()) {
        values.insert(values.end(), parameters[at].begin(), parameters[at].end());
      }
      return values;
    }
  }
  const bool has_color_space = values.size() > 4 && values[0] == 2;
  if (has_color_space) values.erase(values.begin() + 1);
  return values;
}

// A value that is missing or above 255 leaves the colour alone.
void SetColor(const SgrParameter& values, Color& color) {
  if (values.size() >= 2 && values[0] == 5 && values[1] < 256) {
    color = Color::Of(Color::Kind::kPalette, values[1]);
  }
  if (values.size() >= 4 && values[0] == 2 && std::max({values[1], values[2], values[3]}) < 256) {
    color = Color::Of(Color::Kind::kRgb, values[1] * 0x10000 + values[2] * 0x100 + values[3]);
  }
}

void ApplyCode(int code, Style& pen) {
  struct Codes {
    Attribute attribute;
    int on;
    int off;
  };
  constexpr Codes kCodes[] = {{kBold, 1, 22},      {kDim, 2, 22},    {kItalic, 3, 23},
                              {kBlink, 5, 25},     {kBlink, 6, 25},  {kInverse, 7, 27},
                              {kInvisible, 8, 28}, {kStrike, 9, 29}, {kOverline, 53, 55}};
  for (const auto& [attribute, on, off] : kCodes) {
    if (code == on) pen.attributes |= attribute;
    if (code == off) pen.attributes &= ~attribute;
  }
  if (code == 0)
    pen = {.attributes = static_cast<uint16_t>(pen.attributes & kProtected), .link = pen.link};
  if (code == 4) pen.underline = Underline::kSingle;
  if (code == 21) pen.underline = Underline::kDouble;
  if (code == 24) pen.underline = Underline::kNone;
  if (code >= 30 && code <= 37) pen.foreground = Color::Of(Color::Kind::kNamed, code - 30);
  if (code >= 40 && code <= 47) pen.background = Color::Of(Color::Kind::kNamed, code - 40);
  if (code >= 90 && code <= 97) pen.foreground = Color::Of(Color::Kind::kNamed, code - 90 + 8);
  if (code >= 100 && code <= 107) pen.background = Color::Of(Color::Kind::kNamed, code - 100 + 8);
  if (code == 39) pen.foreground = {};
  if (code == 49) pen.background = {};
  if (code == 59) pen.underline_color = {};
}

// 16 colours, a cube of 6 by 6 by 6, and 24 greys.
uint32_t PaletteValue(uint32_t index) {
  constexpr uint32_t kLow[] = {0x000000, 0xCD0000, 0x00CD00, 0xCDCD00, 0x0000EE, 0xCD00CD,
                               0x00CDCD, 0xE5E5E5, 0x7F7F7F, 0xFF0000, 0x00FF00, 0xFFFF00,
                               0x5C5CFF, 0xFF00FF, 0x00FFFF, 0xFFFFFF};
  if (index < 16) return kLow[index];
  if (index >= 232) return (8 + 10 * (index - 232)) * 0x010101;
  const auto level = [&](uint32_t place) {
    const uint32_t step = (index - 16) / place % 6;
    return step == 0 ? 0 : 55 + 40 * step;
  };
  return level(36) * 0x10000 + level(6) * 0x100 + level(1);
}

}  // namespace

void ResolveColors(const Policy& policy, Style& pen) {
  for (Color* color : {&pen.foreground, &pen.background, &pen.underline_color}) {
    const bool resolved =
        color->kind() == Color::Kind::kPalette
            ? (color->value() < 16 ? policy.low_palette_as_rgb : policy.palette_as_rgb)
            : color->kind() == Color::Kind::kNamed && policy.named_colors_as_rgb;
    if (resolved) *color = Color::Of(Color::Kind::kRgb, PaletteValue(color->value()));
  }
}

void SelectRendition(const std::string& parameters, Style& pen) {
  const SgrParameters all = SplitSgr(parameters);
  for (size_t at = 0; at < all.size(); ++at) {
    const int code = all[at][0];
    if (code == 38) {
      SetColor(TakeColor(all, at), pen.foreground);
    } else if (code == 48) {
      SetColor(TakeColor(all, at), pen.background);
    } else if (code == 58) {
      SetColor(TakeColor(all, at), pen.underline_color);
    } else if (all[at].size() == 1) {
      ApplyCode(code, pen);
    } else if (code == 4 && all[at][1] <= 5) {
      pen.underline = static_cast<Underline>(all[at][1]);
    }
  }
}

// A link is its last `id` and its URI.
void SetLink(const std::string& text, Style& pen) {
  const std::pair<absl::string_view, absl::string_view> parts =
      absl::StrSplit(text, absl::MaxSplits(';', 1));
  absl::string_view id;
  for (const absl::string_view pair : absl::StrSplit(parts.first, ':')) {
    if (absl::StartsWith(pair, "id=")) id = pair.substr(3);
  }
  pen.link = parts.second.empty() ? "" : Cat(id, ";", parts.second);
}

}  // namespace gridcheck
