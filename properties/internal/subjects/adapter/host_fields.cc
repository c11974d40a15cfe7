#include "properties/internal/subjects/adapter/host_fields.h"

#include <algorithm>
#include <array>

#include "absl/strings/ascii.h"

namespace gridcheck {
namespace {

// A row, or a list of 2, 4 or 6 numbers.
check::Damage ReadDamage(JsonValue item) {
  if (!item.is_array()) return {AsInt(item, "damage")};
  check::Damage box;
  const std::array members = {&box.top,   &box.bottom,    &box.left,
                              &box.right, &box.rows_down, &box.cols_right};
  const JsonArray numbers = AsArray(item, "damage");
  if (numbers.size() == 0 || numbers.size() % 2 != 0 || numbers.size() > members.size()) {
    Refuse("damage", "a list whose items are a row or a list of 2, 4 or 6 numbers");
  }
  for (size_t i = 0; const JsonValue number : numbers) *members[i++] = AsInt(number, "damage");
  return box;
}

std::optional<check::Place> ReadPlace(JsonValue item) {
  if (item.is_null()) return std::nullopt;
  std::optional<check::Place> place(std::in_place);
  if (item.is_array()) {
    const auto [row, col] = AsInts<2>(item, "places");
    place->row = row;
    place->col = col;
  } else {
    place->row = AsInt(item, "places");
  }
  return place;
}

template <typename Item>
void ReadList(JsonObject reply, std::string_view key, Item read(JsonValue),
              std::vector<Item>& list) {
  list.clear();
  for (const JsonValue item : AsArray(Required(reply, key), key)) list.push_back(read(item));
}

}  // namespace

std::vector<std::string> ReadDamageModes(JsonObject greeting) {
  constexpr size_t kMostModes = 16;
  constexpr size_t kLongestMode = 32;
  const std::optional<JsonValue> given = Optional(greeting, "damage_modes");
  if (!given) return {""};
  std::vector<std::string> modes;
  for (const JsonValue item : AsArray(*given, "damage_modes")) {
    modes.emplace_back(AsString(item, "damage_modes"));
  }
  const auto is_word = [&](const std::string& mode) {
    return !mode.empty() && mode.size() <= kLongestMode && std::ranges::all_of(mode, [](char c) {
      return absl::ascii_isalnum(c) || c == '_' || c == '-';
    });
  };
  if (modes.empty() || modes.size() > kMostModes || !std::ranges::all_of(modes, is_word)) {
    Refuse("damage_modes", Cat("from 1 to ", kMostModes, " short words"));
  }
  return modes;
}

std::string HostRequest(const Action& request, const Abilities& abilities) {
  const auto [first, second] = request.numbers;
  switch (request.request) {
    case Request::kDamage:
      return Cat(R"({"do":"damage","mode":")", abilities.damage_modes.at(first), "\"}\n");
    case Request::kPlace:
      return Cat(R"({"do":"place","row":)", first, R"(,"col":)", second, "}\n");
    case Request::kScrollBack:
      return Cat(R"({"do":"scroll_back","by":)", first, "}\n");
    case Request::kPlaces:
      return "{\"do\":\"places\"}\n";
    case Request::kFootprint:
      break;
  }
  return "{\"do\":\"footprint\"}\n";
}

void ReadHostFields(JsonObject reply, Request request, const Abilities& abilities, HostView& view) {
  if (request == Request::kDamage) ReadList(reply, "damage", ReadDamage, view.damage);
  if (request == Request::kPlaces && abilities.ops.Has(OpKind::kPlace)) {
    ReadList(reply, "places", ReadPlace, view.places);
  }
  if (request == Request::kPlaces && abilities.ops.Has(OpKind::kScrollBack)) {
    view.scrolled_back = AsInt(Required(reply, "scrolled_back"), "scrolled_back");
  }
  if (request == Request::kFootprint) {
    const std::optional<JsonValue> bytes = Optional(reply, "bytes");
    view.bytes_are_resident = !bytes;
    if (!bytes) return;
    view.bytes = As<int64_t>(*bytes, "bytes", "a whole number");
    if (view.bytes < 0) Refuse("bytes", "at least 0");
  }
}

}  // namespace gridcheck
