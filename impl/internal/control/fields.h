// The fields of an operating system command.

#pragma once

#include <algorithm>
#include <charconv>
#include <cstdint>
#include <optional>
#include <string_view>

namespace gridcheck::core::internal {

// Removes the text up to a separator, or all of it, and returns it.
inline std::string_view TakeField(std::string_view& text, char separator) {
  const std::string_view field = text.substr(0, text.find(separator));
  text.remove_prefix(std::min(field.size() + 1, text.size()));
  return field;
}

inline std::optional<int> ReadNumber(std::string_view field, int base) {
  const char* const end = field.data() + field.size();
  uint16_t number = 0;
  const auto [stop, error] = std::from_chars(field.data(), end, number, base);
  if (error != std::errc() || stop != end) return std::nullopt;
  return number;
}

// For numbers that may be negative or large.
inline std::optional<int> ReadInteger(std::string_view field) {
  const char* const end = field.data() + field.size();
  int number = 0;
  const auto [stop, error] = std::from_chars(field.data(), end, number);
  if (error != std::errc() || stop != end) return std::nullopt;
  return number;
}

inline std::optional<int> TakeNumber(std::string_view& text) {
  return ReadNumber(TakeField(text, ';'), 10);
}

}  // namespace gridcheck::core::internal
