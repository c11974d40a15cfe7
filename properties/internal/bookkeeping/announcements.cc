#include "properties/internal/bookkeeping/announcements.h"

#include <algorithm>
#include <optional>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_split.h"
#include "model/base/cat.h"
#include "model/ops/sequence.h"

namespace gridcheck {
namespace {

constexpr int kPaletteColors = 256;

// -1 unless it is all digits, and small.
int NumberIn(const std::string& text) {
  const bool plain =
      !text.empty() && text.size() < 5 && std::ranges::all_of(text, absl::ascii_isdigit);
  return plain ? std::stoi(text) : -1;
}

// After "rgb:" a channel's digits are a fraction of their largest value, and after "#" of one more.
std::optional<uint32_t> ColorNamed(const std::string& name) {
  const bool fractions = absl::StartsWithIgnoreCase(name, "rgb:");
  std::vector<std::string> channels;
  if (fractions) channels = absl::StrSplit(name.substr(4), '/');
  if (name.starts_with('#') && name.size() > 3) {
    channels = absl::StrSplit(name.substr(1), absl::ByLength(std::ssize(name) / 3));
  }
  if (channels.size() != 3 || (!fractions && name.size() % 3 != 1)) return std::nullopt;
  uint32_t color = 0;
  for (const std::string& digits : channels) {
    if (digits.empty() || digits.size() > 4 || !std::ranges::all_of(digits, absl::ascii_isxdigit)) {
      return std::nullopt;
    }
    const uint64_t value = std::stoul(digits, nullptr, 16);
    const uint64_t range = uint64_t{1} << (4 * digits.size());
    color = color * 256 + (fractions ? value * 65535 / (range - 1) / 256 : value * 256 / range);
  }
  return color;
}

}  // namespace

Announcements::Announcements(const Colors& of_host) : first_(of_host) {
  constexpr std::array<uint32_t, 6> kLevels = {0, 95, 135, 175, 215, 255};
  int number = 16;
  for (const uint32_t red : kLevels) {
    for (const uint32_t green : kLevels) {
      for (const uint32_t blue : kLevels) first_[number++] = (red * 256 + green) * 256 + blue;
    }
  }
  for (uint32_t grey = 8; grey <= 238; grey += 10)
    first_[number++] = (grey * 256 + grey) * 256 + grey;
  colors_ = first_;
}

void Announcements::Apply(const Op& op, std::vector<std::string>& heard) {
  const bool new_level = op.kind == OpKind::kDecscl && op.args[0] >= 61 && op.args[0] <= 65;
  if (op.kind == OpKind::kRis || op.kind == OpKind::kDecstr || new_level) {
    std::copy_n(first_.begin(), kPaletteColors, colors_.begin());
  }
  if (op.kind != OpKind::kUnknown || !op.text.starts_with("\x1b]")) return;
  const std::string end = op.text.ends_with('\a') ? "\a" : "\x1b\\";
  const std::vector<std::string> fields =
      absl::StrSplit(op.text.substr(2, op.text.size() - 2 - end.size()), ';');
  const int command = NumberIn(fields[0]);
  if (command != 133) return ColorCommand(command, std::span(fields).subspan(1), end, heard);
  if (fields.size() < 2 || fields[1].size() != 1 || !absl::StrContains("ABCD", fields[1])) return;
  const bool has_status = fields[1] == "D" && fields.size() > 2 && NumberIn(fields[2]) >= 0;
  heard.push_back(Cat("mark ", fields[1], has_status ? Cat(" ", NumberIn(fields[2])) : ""));
}

void Announcements::ColorCommand(int command, std::span<const std::string> fields,
                                 const std::string& end, std::vector<std::string>& heard) {
  const auto set_or_tell = [&](int number, const std::string& label, const std::string& name) {
    const std::optional<uint32_t> named = ColorNamed(name);
    const uint32_t color = colors_[number] = named.value_or(colors_[number]);
    if (name != "?") return named.has_value();
    heard.push_back(absl::StrFormat("\x1b]%s;rgb:%04x/%04x/%04x%s", label, color / 65536 * 257,
                                    color / 256 % 256 * 257, color % 256 * 257, end));
    return true;
  };
  const auto index_at = [&](size_t place) {
    const int index = place < fields.size() ? NumberIn(fields[place]) : -1;
    return index < kPaletteColors ? index : -1;
  };
  // A list ends at its first bad field.
  for (size_t at = 0; command == 4 && index_at(at) >= 0 && at + 1 < fields.size(); at += 2) {
    if (!set_or_tell(index_at(at), Cat("4;", index_at(at)), fields[at + 1])) break;
  }
  for (size_t at = 0; command == 104 && index_at(at) >= 0; ++at) {
    const int index = index_at(at);
    colors_.at(index) = first_.at(index);
  }
  if (command == 104 && (fields.empty() || (fields.size() == 1 && fields[0].empty()))) {
    std::copy_n(first_.begin(), kPaletteColors, colors_.begin());
  }
  for (int own = 10; own <= 12; ++own) {
    const int number = kPaletteColors + own - 10;
    if (command == 100 + own) colors_[number] = first_[number];
    if (command >= 10 && command <= own && own - command < std::ssize(fields)) {
      set_or_tell(number, Cat(own), fields[own - command]);
    }
  }
}

}  // namespace gridcheck
