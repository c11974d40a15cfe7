#include "properties/internal/bookkeeping/announcements.h"

#include <algorithm>
#include <optional>

#include "absl/strings/ascii.h"
#include "absl/strings/escaping.h"
#include "absl/strings/match.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_split.h"
#include "model/base/cat.h"
#include "model/base/text.h"
#include "model/ops/sequence.h"

namespace gridcheck {
namespace {

constexpr int kPaletteColors = 256;

// -1 unless it is all digits, and small.
int NumberIn(const std::string& text) {
  int number = 0;
  const bool plain =
      std::ranges::all_of(text, absl::ascii_isdigit) && absl::SimpleAtoi(text, &number);
  return plain ? number : -1;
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

using OscFields = std::span<const std::string>;

// These give the event of one command, from the fields after its number; nothing if it is unknown.

std::optional<std::string> MarkEvent(OscFields fields) {
  if (fields[0].size() != 1 || !absl::StrContains("ABCD", fields[0])) return std::nullopt;
  if (fields[0] != "D" || fields.size() < 2) return "mark " + fields[0];
  const bool negative = fields[1].starts_with('-');
  const int status = NumberIn(fields[1].substr(negative ? 1 : 0));
  return status < 0 ? "mark D" : Cat("mark D ", negative ? -status : status);
}

std::optional<std::string> DirectoryEvent(const std::string& uri) {
  const bool encoded = uri.starts_with("file://");
  if (!encoded && !uri.starts_with("kitty-shell-cwd://")) return std::nullopt;
  const size_t host = uri.find("//") + 2;
  const size_t start = uri.find('/', host);
  if (start == std::string::npos) return std::nullopt;
  std::string path;
  for (size_t at = start; at < uri.size(); ++at) {
    const std::string digits = uri.substr(at + 1, 2);
    const bool escape = encoded && uri[at] == '%' && digits.size() == 2 &&
                        std::ranges::all_of(digits, absl::ascii_isxdigit);
    path += escape ? static_cast<char>(std::stoi(digits, nullptr, 16)) : uri[at];
    if (escape) at += 2;
  }
  if (absl::StrContains(path, '\0')) return std::nullopt;
  return Cat("directory ", uri.substr(host, start - host), "|", path);
}

std::optional<std::string> ClipboardEvent(OscFields fields) {
  if (fields.size() != 2) return std::nullopt;
  std::string digits = fields[1];
  while (digits.ends_with('=')) digits.pop_back();
  std::string bytes;
  // Abseil also takes spaces, and dots for padding.
  if (digits.find_first_of(" .=") != std::string::npos || !absl::Base64Unescape(digits, &bytes))
    return std::nullopt;
  return Cat("clipboard ", fields[0], "|", bytes);
}

std::optional<std::string> EventOf(int command, OscFields fields) {
  if (fields.empty()) return std::nullopt;
  const auto from = [&](size_t first) {
    return absl::StrJoin(fields.subspan(std::min(first, fields.size())), ";");
  };
  if (command == 7) return DirectoryEvent(from(0));
  if (command == 52) return ClipboardEvent(fields);
  if (command == 133) return MarkEvent(fields);
  const bool of_conemu = NumberIn(fields[0]) >= 1 && NumberIn(fields[0]) <= 12;
  if (command == 9 && !of_conemu) return "notification |" + from(0);
  if (command != 777 || fields[0] != "notify") return std::nullopt;
  return Cat("notification ", fields.size() > 1 ? fields[1] : "", "|", from(2));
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

bool Announcements::Apply(const Op& op, std::vector<std::string>& heard) {
  const bool new_level = op.kind == OpKind::kDecscl && op.args[0] >= 61 && op.args[0] <= 65;
  if (op.kind == OpKind::kRis || op.kind == OpKind::kDecstr || new_level) {
    std::copy_n(first_.begin(), kPaletteColors, colors_.begin());
  }
  if (op.kind != OpKind::kUnknown || !op.text.starts_with("\x1b]") || op.text.ends_with('\x18'))
    return false;
  const std::string end = op.text.ends_with('\a') ? "\a" : "\x1b\\";
  std::string body = op.text.substr(2, op.text.size() - 2 - end.size());
  if (!IsPlainText(body)) {  // It is mended as a title is.
    std::vector<Op> title;
    AppendOpsOf(Cat("\x1b]2;", body, "\a"), {}, title);
    if (title[0].kind != OpKind::kTitle) return false;
    body = title[0].text;
  }
  const std::vector<std::string> fields = absl::StrSplit(body, ';');
  const int command = NumberIn(fields[0]);
  OscFields rest = std::span(fields).subspan(1);
  if (const std::optional<std::string> event = EventOf(command, rest)) {
    heard.push_back(*event);
    return true;
  }
  if (!rest.empty() && rest.back().empty()) rest = rest.first(rest.size() - 1);
  return ColorCommand(command, rest, end, heard);
}

bool Announcements::ColorCommand(int command, std::span<const std::string> fields,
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
  size_t at = 0;
  if (command == 4) {
    while (index_at(at) >= 0 && at + 1 < fields.size() &&
           set_or_tell(index_at(at), Cat("4;", index_at(at)), fields[at + 1]))
      at += 2;
    return at > 0 && at == fields.size();
  }
  if (command == 104) {
    if (fields.empty()) std::copy_n(first_.begin(), kPaletteColors, colors_.begin());
    for (; index_at(at) >= 0; ++at) colors_.at(index_at(at)) = first_.at(index_at(at));
    return at == fields.size();
  }
  if (command >= 110 && command <= 112) {
    colors_.at(kPaletteColors + command - 110) = first_.at(kPaletteColors + command - 110);
    return fields.empty();
  }
  if (command < 10 || command > 12) return false;
  bool known = true;
  for (int own = command; own <= 12 && at < fields.size(); ++own, ++at)
    known &= set_or_tell(kPaletteColors + own - 10, Cat(own), fields[at]) || fields[at].empty();
  return known && at == fields.size();
}

}  // namespace gridcheck
