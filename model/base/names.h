// Looks things up in a table of pairs, each a value and its name.
#pragma once

#include <string_view>

namespace gridcheck {

template <typename Table, typename Value>
constexpr std::string_view NameIn(const Table& table, Value wanted) {
  for (const auto& [value, name] : table) {
    if (value == wanted) return name;
  }
  return "invalid";
}

}  // namespace gridcheck
