// Operating system commands: the title, links and the snapshot's placement.

#include <charconv>
#include <optional>
#include <utility>

#include "impl/internal/control/dispatch.h"
#include "impl/internal/control/placement.h"
#include "impl/internal/unicode/utf8.h"

namespace gridcheck::core::internal {
namespace {

// Removes the text up to a separator, or all of it, and returns it.
std::string_view TakeField(std::string_view& text, char separator) {
  const std::string_view field = text.substr(0, text.find(separator));
  text.remove_prefix(std::min(field.size() + 1, text.size()));
  return field;
}

std::optional<int> TakeNumber(std::string_view& text) {
  const std::string_view field = TakeField(text, ';');
  const char* const end = field.data() + field.size();
  uint16_t number = 0;
  const auto [stop, error] = std::from_chars(field.data(), end, number);
  if (error != std::errc() || stop != end) return std::nullopt;
  return number;
}

// OSC 8 ; KEY=VALUE:KEY=VALUE ; URI
void OpenLink(std::string_view text, Emulator& emulator) {
  if (text.find(';') == std::string_view::npos) return;
  std::string_view parameters = TakeField(text, ';');
  std::string_view id;
  while (!parameters.empty()) {
    const std::string_view parameter = TakeField(parameters, ':');
    if (parameter.starts_with("id=")) id = parameter.substr(3);
  }
  emulator.SetLink(id, text);
}

void PlaceCursor(std::string_view text, Emulator& emulator) {
  if (TakeField(text, ';') != kPlacementName) return;
  State& state = emulator.state();
  const int row = TakeNumber(text).value_or(0) - 1;
  const int col = TakeNumber(text).value_or(0) - 1;
  const bool pending_wrap = TakeNumber(text) == 1;
  if (row < 0 || row >= state.rows || col < 0 || col >= state.cols) return;
  state.cursor.row = row;
  state.cursor.col = col;
  state.cursor.pending_wrap = pending_wrap;
  state.mark_target.reset();
}

}  // namespace

void DispatchOsc(std::string_view bytes, Emulator& emulator) {
  const std::string clean = CleanUtf8(bytes);
  if (clean.size() > kMaxStringBytes || clean.find(';') == std::string::npos) return;
  std::string_view text = clean;
  const int command = TakeNumber(text).value_or(-1);
  if (command == 0 || command == 2) emulator.state().title = text;
  if (command == 8) OpenLink(text, emulator);
  if (command == kPlacementOsc) PlaceCursor(text, emulator);
}

}  // namespace gridcheck::core::internal
