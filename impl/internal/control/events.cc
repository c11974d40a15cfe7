#include "impl/internal/control/events.h"

#include <optional>
#include <string>

#include "impl/internal/concat.h"
#include "impl/internal/control/fields.h"
#include "impl/internal/screen/emulator.h"

namespace gridcheck::core::internal {
namespace {

// Many shells do not encode their paths, so a percent sign that starts no escape stands for itself.
std::string PercentDecoded(std::string_view text) {
  std::string bytes;
  while (!text.empty()) {
    const bool may_be_escape = text.size() >= 3 && text.front() == '%';
    const std::optional<int> byte =
        may_be_escape ? ReadNumber(text.substr(1, 2), 16) : std::nullopt;
    bytes += byte ? static_cast<char>(*byte) : text.front();
    text.remove_prefix(byte ? 3 : 1);
  }
  return bytes;
}

// The padding may be missing.
std::optional<std::string> Base64Decoded(std::string_view text) {
  constexpr std::string_view kDigits =
      "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
  text = text.substr(0, text.find_last_not_of('=') + 1);
  if (text.size() % 4 == 1) return std::nullopt;
  std::string bytes;
  uint32_t bits = 0;
  int count = 0;
  for (const char digit : text) {
    const size_t value = kDigits.find(digit);
    if (value == std::string_view::npos) return std::nullopt;
    bits = bits << 6 | static_cast<uint32_t>(value);
    count += 6;
    if (count < 8) continue;
    count -= 8;
    bytes += static_cast<char>(bits >> count);
  }
  return bytes;
}

bool Notify(std::string_view title, std::string_view body, Emulator& emulator) {
  if (emulator.callbacks().notification) emulator.callbacks().notification(title, body);
  return true;
}

}  // namespace

void RingBell(Emulator& emulator) {
  if (emulator.callbacks().bell) emulator.callbacks().bell();
}

void AnnounceUnknownEscape(const Sequence& sequence, Emulator& emulator) {
  if (!emulator.callbacks().unknown) return;
  emulator.callbacks().unknown(Concat("\x1b", SequenceBody(sequence), sequence.final));
}

void AnnounceUnknownCsi(const Sequence& csi, Emulator& emulator) {
  if (!emulator.callbacks().unknown) return;
  emulator.callbacks().unknown(Concat("\x1b[", SequenceBody(csi), csi.final));
}

// file://HOST/PATH. kitty's shell integration has a scheme of its own, whose path is not encoded.
bool AnnounceDirectory(std::string_view uri, Emulator& emulator) {
  const std::string_view scheme = TakeField(uri, ':');
  const size_t slash = uri.find('/', 2);
  if ((scheme != "file" && scheme != "kitty-shell-cwd") || !uri.starts_with("//") ||
      slash == std::string_view::npos) {
    return false;
  }
  const std::string path =
      scheme == "file" ? PercentDecoded(uri.substr(slash)) : std::string(uri.substr(slash));
  if (path.find('\0') != std::string::npos) return false;
  const std::string_view host = uri.substr(2, slash - 2);
  if (emulator.callbacks().directory) emulator.callbacks().directory(host, path);
  return true;
}

// ConEmu's commands, such as 9;4 for progress, start with a number from 1 to 12.
bool AnnounceMessage(std::string_view text, Emulator& emulator) {
  std::string_view fields = text;
  const int command = TakeNumber(fields).value_or(0);
  return (command < 1 || command > 12) && Notify("", text, emulator);
}

// TARGETS ; BASE64. A question mark, which asks for the clipboard, is not base64.
bool AnnounceClipboard(std::string_view fields, Emulator& emulator) {
  if (fields.find(';') == std::string_view::npos) return false;
  const std::string_view targets = TakeField(fields, ';');
  const std::optional<std::string> bytes = Base64Decoded(fields);
  if (bytes && emulator.callbacks().clipboard) emulator.callbacks().clipboard(targets, *bytes);
  return bytes.has_value();
}

// A letter, for D perhaps the exit status, and options that are of no interest.
bool AnnounceShellMark(std::string_view fields, Emulator& emulator) {
  const std::string_view letter = TakeField(fields, ';');
  if (letter.size() != 1 || letter[0] < 'A' || letter[0] > 'D') return false;
  if (!emulator.callbacks().mark) return true;
  ShellMark mark = {static_cast<ShellMark::Kind>(letter[0] - 'A'), emulator.MarkPlace()};
  if (mark.kind == ShellMark::Kind::kDone) mark.exit_status = ReadInteger(TakeField(fields, ';'));
  emulator.callbacks().mark(mark);
  return true;
}

// notify ; TITLE ; BODY
bool AnnounceNotification(std::string_view fields, Emulator& emulator) {
  if (TakeField(fields, ';') != "notify") return false;
  const std::string_view title = TakeField(fields, ';');
  return Notify(title, fields, emulator);
}

}  // namespace gridcheck::core::internal
