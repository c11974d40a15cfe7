// Typed access to the fields of an adapter's line. For the protocol's own sources only: these throw
// BadField, which protocol.cc turns into a status.

#pragma once

#include <simdjson.h>

#include <array>
#include <cmath>
#include <optional>
#include <string>
#include <string_view>

#include "model/base/cat.h"
#include "model/state/state.h"

namespace gridcheck {

using JsonValue = simdjson::dom::element;
using JsonArray = simdjson::dom::array;
using JsonObject = simdjson::dom::object;

struct BadField {
  std::string message;
};

[[noreturn]] inline void Refuse(std::string_view field, std::string_view wanted) {
  throw BadField{Cat("\"", field, "\" must be ", wanted)};
}

[[noreturn]] inline void RefuseMissing(std::string_view field) {
  throw BadField{Cat("\"", field, "\" is missing")};
}

inline std::optional<JsonValue> Optional(JsonObject object, std::string_view field) {
  for (const auto [key, value] : object) {
    if (key == field) return value;
  }
  return std::nullopt;
}

inline JsonValue Required(JsonObject object, std::string_view field) {
  const std::optional<JsonValue> found = Optional(object, field);
  if (!found) RefuseMissing(field);
  return *found;
}

template <typename Type>
Type As(JsonValue value, std::string_view field, std::string_view wanted) {
  Type typed = {};
  if (value.get(typed) != simdjson::SUCCESS) Refuse(field, wanted);
  return typed;
}

inline JsonArray AsArray(JsonValue value, std::string_view field) {
  return As<JsonArray>(value, field, "a list");
}
inline JsonObject AsObject(JsonValue value, std::string_view field) {
  return As<JsonObject>(value, field, "an object");
}
inline std::string_view AsString(JsonValue value, std::string_view field) {
  return As<std::string_view>(value, field, "text");
}
inline bool AsBool(JsonValue value, std::string_view field) {
  return As<bool>(value, field, "true or false");
}

// -kFarNumber or kFarNumber for a number that is at least so far out, and else 0.
inline int StandInFor(JsonValue value) {
  double number = 0;
  if (value.get(number) != simdjson::SUCCESS || std::abs(number) < kFarNumber) return 0;
  return number < 0 ? -kFarNumber : kFarNumber;
}

// No number is too large: a cursor that far out is the core's fault to report.
inline int AsInt(JsonValue value, std::string_view field) {
  if (const int stand_in = StandInFor(value)) return stand_in;
  return static_cast<int>(As<int64_t>(value, field, "made of whole numbers"));
}

template <size_t kCount>
std::array<int, kCount> AsInts(JsonValue value, std::string_view field) {
  JsonArray items;
  if (value.get(items) != simdjson::SUCCESS || items.size() != kCount) {
    Refuse(field, Cat("a list of ", kCount, " numbers"));
  }
  std::array<int, kCount> numbers = {};
  for (size_t i = 0; const JsonValue item : items) numbers[i++] = AsInt(item, field);
  return numbers;
}

}  // namespace gridcheck
