// Typed access to the fields of an adapter's line. For the protocol's own sources only: these throw
// BadField, which protocol.cc turns into a status.

#pragma once

#include <array>
#include <limits>
#include <nlohmann/json.hpp>
#include <string>
#include <string_view>

#include "model/base/cat.h"

namespace gridcheck {

using Json = nlohmann::json;

struct BadField {
  std::string message;
};

[[noreturn]] inline void Refuse(std::string_view field, std::string_view wanted) {
  throw BadField{Cat("\"", field, "\" must be ", wanted)};
}

inline const Json& Required(const Json& object, const char* field) {
  const auto found = object.find(field);
  if (found == object.end()) throw BadField{Cat("\"", field, "\" is missing")};
  return *found;
}

inline const Json::array_t& AsArray(const Json& value, std::string_view field) {
  if (!value.is_array()) Refuse(field, "a list");
  return value.get_ref<const Json::array_t&>();
}

inline const Json::object_t& AsObject(const Json& value, std::string_view field) {
  if (!value.is_object()) Refuse(field, "an object");
  return value.get_ref<const Json::object_t&>();
}

inline const std::string& AsString(const Json& value, std::string_view field) {
  if (!value.is_string()) Refuse(field, "text");
  return value.get_ref<const std::string&>();
}

inline bool AsBool(const Json& value, std::string_view field) {
  if (!value.is_boolean()) Refuse(field, "true or false");
  return value.get<bool>();
}

// A number too large for an int saturates: a cursor that far out is the core's fault to report.
inline int AsInt(const Json& value, std::string_view field) {
  if (!value.is_number_integer()) Refuse(field, "made of whole numbers");
  constexpr double kLimit = std::numeric_limits<int>::max() / 2.0;
  return static_cast<int>(std::clamp(value.get<double>(), -kLimit, kLimit));
}

template <size_t kCount>
std::array<int, kCount> AsInts(const Json& value, std::string_view field) {
  if (!value.is_array() || value.size() != kCount) {
    Refuse(field, Cat("a list of ", kCount, " numbers"));
  }
  std::array<int, kCount> numbers = {};
  for (size_t i = 0; i < kCount; ++i) numbers[i] = AsInt(value[i], field);
  return numbers;
}

}  // namespace gridcheck
