// Pasted text, focus and the colour scheme.

#include <utility>

#include "gridcheck/core/input.h"
#include "impl/internal/unicode/utf8.h"

namespace gridcheck::core {

std::string EncodePaste(const State& state, std::string_view text) {
  const bool bracketed = state.modes.bracketed_paste;
  std::string bytes = bracketed ? "\x1b[200~" : "";
  char last = 0;
  for (const char byte : internal::CleanUtf8(text)) {
    const bool after_return = std::exchange(last, byte) == '\r';
    if (byte == '\n' && !after_return) bytes += '\r';
    if (static_cast<uint8_t>(byte) >= ' ' || byte == '\t' || byte == '\r') bytes += byte;
  }
  if (bracketed) bytes += "\x1b[201~";
  return bytes;
}

std::string EncodeFocus(const State& state, bool focused) {
  if (!state.modes.focus_events) return {};
  return focused ? "\x1b[I" : "\x1b[O";
}

std::string EncodeColorScheme(const State& state, bool dark) {
  if (!state.modes.color_scheme_reports) return {};
  return dark ? "\x1b[?997;1n" : "\x1b[?997;2n";
}

}  // namespace gridcheck::core
