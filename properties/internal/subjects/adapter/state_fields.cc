#include "properties/internal/subjects/adapter/state_fields.h"

#include <algorithm>
#include <charconv>

#include "model/base/text.h"
#include "model/base/words.h"
#include "model/extensions/answer_reader.h"
#include "properties/internal/subject/shown_state.h"
#include "properties/internal/subjects/adapter/json_fields.h"
#include "properties/internal/subjects/adapter/protocol.h"

namespace gridcheck {
namespace {

// One overload for each type in the field table. `key` names the value in an error.

void ReadValue(const Json& json, std::string_view key, bool& flag) { flag = AsBool(json, key); }
void ReadValue(const Json& json, std::string_view key, int& number) { number = AsInt(json, key); }
void ReadValue(const Json& json, std::string_view key, std::string& text) {
  text = AsString(json, key);
}

void ReadValue(const Json& json, std::string_view key, Color& color) {
  if (json.is_null()) return;
  if (json.is_number_unsigned() && json.get<uint64_t>() < 256) {
    color = Color::Of(Color::Kind::kPalette, json.get<uint32_t>());
    return;
  }
  const auto* text = json.get_ptr<const std::string*>();
  uint32_t rgb = 0;
  if (text == nullptr || text->size() != 7 || text->front() != '#' ||
      std::from_chars(text->data() + 1, text->data() + 7, rgb, 16).ptr != text->data() + 7) {
    Refuse(key, R"(null, a palette index from 0 to 255, or "#rrggbb")");
  }
  color = Color::Of(Color::Kind::kRgb, rgb);
}

void ReadValue(const Json& json, std::string_view key, Underline& underline) {
  const int kind = AsInt(json, key);
  if (kind < 0 || kind > 5) Refuse(key, "from 0 to 5");
  underline = static_cast<Underline>(kind);
}

void ReadValue(const Json& json, std::string_view key, Position& at) {
  const auto [row, col] = AsInts<2>(json, key);
  at = {row, col};
}

void ReadValue(const Json& json, std::string_view key, std::optional<Position>& at) {
  ReadValue(json, key, at.emplace());
}

void ReadValue(const Json& json, std::string_view key, Charsets& charsets) {
  const auto [one, other, shift] = AsInts<3>(json, key);
  const bool upper = key == SpecOf(Field::kG2G3).key;
  if (upper && (shift < 0 || shift > 3)) Refuse(key, "[G2, G3, shift] with a shift from 0 to 3");
  for (int set = upper ? 2 : 0; const int number : {one, other}) {
    charsets.sets[set++] = static_cast<Charset>(number == 0 || number == 2 ? number : 1);
  }
  // Fields come in alphabetical order, so the finer shift comes last.
  charsets.shift = upper ? shift : int{shift != 0};
}

// They are joined first, since a core may hand an answer over in pieces, or several at once.
void ReadValue(const Json& json, std::string_view key, std::vector<Answer>& answers) {
  std::string bytes;
  for (const Json& item : AsArray(json, key)) bytes += AsString(item, key);
  AppendAnswers(bytes, answers);
}

void ReadValue(const Json& json, std::string_view key, Margins& margins) {
  const auto [top, bottom, left, right] = AsInts<4>(json, key);
  margins = {top, bottom, left, right};
}

// The numbers of a list, each of which must be below `end`.
std::vector<int> IndicesIn(const Json& json, std::string_view key, size_t end) {
  std::vector<int> indices;
  for (const Json& item : AsArray(json, key)) {
    const int index = indices.emplace_back(AsInt(item, key));
    if (index < 0 || static_cast<size_t>(index) >= end) {
      Refuse(key, Cat("a list of numbers from 0 to below ", end));
    }
  }
  return indices;
}

void ReadValue(const Json& json, std::string_view key, TabStops& stops) {
  std::ranges::fill(stops, 0);
  for (const int col : IndicesIn(json, key, stops.size())) stops[col] = 1;
}

void ReadValue(const Json& json, std::string_view key, std::vector<int>& modes) {
  modes = IndicesIn(json, key, 65536);
  std::ranges::sort(modes);
}

void ReadValue(const Json& json, std::string_view key, Style& style);
void ReadValue(const Json& json, std::string_view key, SavedCursors& saved);

// Returns whether `holder` has a field with this key.
template <typename Holder>
bool ReadField(const std::string& key, const Json& json, Holder& holder) {
  return UpdateByKey(holder, key, [&](auto& value) { ReadValue(json, key, value); });
}

void ReadValue(const Json& json, std::string_view key, Style& style) {
  style = {};
  for (const auto& [name, item] : AsObject(json, key)) {
    if (ReadField(name, item, style)) continue;
    std::vector<std::string_view> keys;
    ForEachField<Style>([&](Field field, auto /*reach*/) { keys.push_back(SpecOf(field).key); });
    throw BadField{Cat("a style has ", UnknownWord("field", {name}, keys).message())};
  }
}

void ReadValue(const Json& json, std::string_view key, SavedCursors& saved) {
  if (AsArray(json, key).size() != 2) Refuse(key, "a list of two, each an object or null");
  for (size_t screen = 0; screen < 2; ++screen) {
    if (json[screen].is_null()) continue;
    Cursor& cursor = saved[screen].emplace();
    for (const auto& [name, item] : AsObject(json[screen], key)) {
      if (!ReadField(name, item, cursor))
        throw BadField{Cat("a saved cursor has no field ", Mention({name}))};
    }
  }
}

void ReadPieces(const Json::array_t& pieces, Row& row) {
  Style style;
  for (const Json& piece : pieces) {
    if (piece.is_string()) {
      for (const char32_t code_point : ToCodePoints(piece.get_ref<const std::string&>())) {
        row.cells.push_back({{code_point}, 1, style});
      }
    } else if (piece.is_object()) {
      ReadValue(piece, "pen", style);
    } else if (piece.is_array() && piece.size() == 2 && piece[0].is_string()) {
      AppendCell(ToCodePoints(piece[0].get_ref<const std::string&>()), AsInt(piece[1], "width"),
                 style, row);
    } else {
      throw BadField{"a piece of a row must be text, a style or [text, width]"};
    }
  }
}

template <typename Rows>
void ReadRows(const Json& json, std::string_view key, int cols, Rows& rows) {
  const Json::array_t& items = AsArray(json, key);
  if (items.size() > kMaxReplyCells / cols) Refuse(key, Cat("at most ", kMaxReplyCells, " cells"));
  rows.resize(items.size());
  auto row = rows.begin();
  for (const Json& item : items) {
    row->cells.clear();
    row->wrap = Wrap::kNone;
    if (item.is_string()) {
      LayOutText(item.get_ref<const std::string&>(), cols, *row);
    } else if (item.is_array()) {
      ReadPieces(item.get_ref<const Json::array_t&>(), *row);
    } else {
      Refuse(key, "a list of rows, each text or a list of pieces");
    }
    if (std::ssize(row->cells) < cols) row->cells.resize(cols);
    ++row;
  }
}

// Fields come in alphabetical order, so rows are there before the lists that mark them.
void ReadStateField(const std::string& key, const Json& json, State& state) {
  const auto read_area = [&](auto& rows, std::string_view rows_key, std::string_view wraps_key) {
    if (key == rows_key) ReadRows(json, key, state.size.cols, rows);
    if (key == wraps_key) {
      for (const int row : IndicesIn(json, key, rows.size())) rows[row].wrap = Wrap::kPlain;
    }
    return key == rows_key || key == wraps_key;
  };
  state.history_hidden |= key == "history" && json.is_null();
  bool known = (key == "history" && json.is_null()) ||
               read_area(state.screen, "screen", "wrapped") ||
               read_area(state.history, "history", "history_wrapped") ||
               read_area(state.hidden_screen, "hidden_screen", "hidden_wrapped");
  ForEachHolder<Registers>(state,
                           [&](auto& holder) { known = known || ReadField(key, json, holder); });
  if (known) return;
  throw BadField{Cat("a state has ", UnknownWord("field", {key}, NamesOf(Scope::All())).message())};
}

}  // namespace

void ReadStateFields(const Json& object, Size size, Scope scope, State& state) {
  Required(object, "screen");
  if (scope.Has(Field::kCursor)) Required(object, "cursor");
  ResetAllButRows(size, state);
  if (!object.contains("history") || object["history"].is_null()) state.history.clear();
  if (!object.contains("hidden_screen")) BlankRows(size, state.hidden_screen);
  for (const auto& [key, value] : AsObject(object, "state")) ReadStateField(key, value, state);
}

}  // namespace gridcheck
