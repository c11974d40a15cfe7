#include "impl/internal/control/sgr.h"

namespace gridcheck::core::internal {
namespace {

constexpr int kPaletteSelector = 5;
constexpr int kRgbSelector = 2;

// Sets `color` from the values that start at `first`, unless one is missing or too large.
void ReadColor(const Sequence& csi, int selector, int first, int end, Color& color) {
  if (selector == kPaletteSelector && first < end) {
    if (csi.Value(first) <= 0xFF) color = Color::Palette(csi.Value(first));
  } else if (selector == kRgbSelector && first + 2 < end) {
    const int red = csi.Value(first);
    const int green = csi.Value(first + 1);
    const int blue = csi.Value(first + 2);
    if ((red | green | blue) <= 0xFF) color = Color::Rgb(red, green, blue);
  }
}

// No SGR changes the link or the protection.
void ResetPen(Style& pen) {
  const bool is_protected = pen.is_protected();
  pen = {.link = pen.link};
  pen.set_protected(is_protected);
}

void SetUnderlineColor(Color color, Style& pen) {
  const bool is_protected = pen.is_protected();
  pen.underline_color = color;
  pen.set_protected(is_protected);
}

// The index after a parameter and its sub-parameters.
int ParameterEnd(const Sequence& csi, int index) {
  while (csi.IsSub(index + 1)) ++index;
  return index + 1;
}

// The colour whose selector is at `index`, after a 38, 48 or 58. Returns the index after it.
int ApplyExtendedColor(const Sequence& csi, int index, Color& color) {
  const int selector = csi.Value(index);
  if (csi.IsSub(index) || csi.IsSub(index + 1)) {
    const int end = ParameterEnd(csi, index);
    const bool has_color_space = selector == kRgbSelector && end - index > 4;
    ReadColor(csi, selector, index + 1 + int{has_color_space}, end, color);
    return end;
  }
  ReadColor(csi, selector, index + 1, csi.count, color);
  const int values = selector == kRgbSelector ? 3 : int{selector == kPaletteSelector};
  return ParameterEnd(csi, index + values);
}

// `base` is 30, 40 or 50. Underline colours take colons, since a terminal that does not know 58
// would read values after semicolons as attributes.
void AppendColor(Color color, uint32_t base, std::string& out) {
  const char separator = base == 50 ? ':' : ';';
  const auto append = [&out](char before, uint32_t number) {
    out += before;
    out += std::to_string(number);
  };
  const uint32_t value = color.value();
  switch (color.kind()) {
    case Color::Kind::kDefault:
      break;
    case Color::Kind::kNamed:
      append(';', value < 8 ? base + value : base + 60 + value - 8);
      break;
    case Color::Kind::kPalette:
      append(';', base + 8);
      append(separator, kPaletteSelector);
      append(separator, value);
      break;
    case Color::Kind::kRgb:
      append(';', base + 8);
      append(separator, kRgbSelector);
      if (separator == ':') out += ':';  // The colour space.
      for (const int shift : {16, 8, 0}) append(separator, value >> shift & 0xFF);
      break;
  }
}

}  // namespace

bool ApplySgrCode(int code, Style& pen) {
  // clang-format off
  switch (code) {
    case 0:  ResetPen(pen); return true;
    case 1:  pen.attributes |= kBold; return true;
    case 2:  pen.attributes |= kDim; return true;
    case 3:  pen.attributes |= kItalic; return true;
    case 4:  pen.underline = Underline::kSingle; return true;
    case 5:
    case 6:  pen.attributes |= kBlink; return true;
    case 7:  pen.attributes |= kInverse; return true;
    case 8:  pen.attributes |= kInvisible; return true;
    case 9:  pen.attributes |= kStrike; return true;
    case 21: pen.underline = Underline::kDouble; return true;
    case 22: pen.attributes &= ~(kBold | kDim); return true;
    case 23: pen.attributes &= ~kItalic; return true;
    case 24: pen.underline = Underline::kNone; return true;
    case 25: pen.attributes &= ~kBlink; return true;
    case 27: pen.attributes &= ~kInverse; return true;
    case 28: pen.attributes &= ~kInvisible; return true;
    case 29: pen.attributes &= ~kStrike; return true;
    case 39: pen.foreground = Color(); return true;
    case 49: pen.background = Color(); return true;
    case 53: pen.attributes |= kOverline; return true;
    case 55: pen.attributes &= ~kOverline; return true;
    case 59: SetUnderlineColor(Color(), pen); return true;
    default: break;
  }
  // clang-format on
  if (code >= 30 && code <= 37) {
    pen.foreground = Color::Named(code - 30);
  } else if (code >= 40 && code <= 47) {
    pen.background = Color::Named(code - 40);
  } else if (code >= 90 && code <= 97) {
    pen.foreground = Color::Named(code - 90 + 8);
  } else if (code >= 100 && code <= 107) {
    pen.background = Color::Named(code - 100 + 8);
  } else {
    return false;
  }
  return true;
}

bool ApplySgr(const Sequence& csi, Style& pen) {
  bool known = true;
  int index = 0;
  do {
    const int code = csi.Value(index);
    if (code == 38 || code == 48) {
      index = ApplyExtendedColor(csi, index + 1, code == 38 ? pen.foreground : pen.background);
      continue;
    }
    if (code == 58) {
      Color color = pen.underline_color;
      index = ApplyExtendedColor(csi, index + 1, color);
      SetUnderlineColor(color, pen);
      continue;
    }
    if (!csi.IsSub(index + 1)) {
      known &= ApplySgrCode(code, pen);
    } else if (code == 4 && csi.Value(index + 1) <= static_cast<int>(Underline::kDashed)) {
      pen.underline = static_cast<Underline>(csi.Value(index + 1));
    } else {
      known = false;
    }
    index = ParameterEnd(csi, index);
  } while (index < csi.count);
  return known;
}

void AppendSgrParameters(const Style& style, std::string& out) {
  static constexpr struct {
    Attribute attribute;
    const char* code;
  } kCodes[] = {{kBold, ";1"},    {kDim, ";2"},       {kItalic, ";3"}, {kBlink, ";5"},
                {kInverse, ";7"}, {kInvisible, ";8"}, {kStrike, ";9"}, {kOverline, ";53"}};
  static constexpr const char* kUnderlines[] = {"", ";4", ";4:2", ";4:3", ";4:4", ";4:5"};
  out += '0';
  for (const auto& [attribute, code] : kCodes) {
    if (style.has(attribute)) out += code;
  }
  out += kUnderlines[static_cast<int>(style.underline)];
  AppendColor(style.foreground, 30, out);
  AppendColor(style.background, 40, out);
  AppendColor(style.underline_color, 50, out);
}

}  // namespace gridcheck::core::internal
