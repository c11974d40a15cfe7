#include "properties/internal/subjects/adapter/state_fields.h"

#include <algorithm>
#include <charconv>
#include <iterator>
#include <optional>

#include "absl/strings/match.h"
#include "model/base/text.h"
#include "model/base/words.h"
#include "model/extensions/answer_reader.h"
#include "properties/internal/subject/shown_state.h"
#include "properties/internal/subjects/adapter/json_fields.h"
#include "properties/internal/subjects/adapter/protocol.h"

namespace gridcheck {
namespace {

// One overload for each type in the field table. `key` names the value in an error.

void ReadValue(JsonValue json, std::string_view key, bool& flag) { flag = AsBool(json, key); }
void ReadValue(JsonValue json, std::string_view key, int& number) { number = AsInt(json, key); }
void ReadValue(JsonValue json, std::string_view key, std::string& text) {
  text = AsString(json, key);
}

void ReadValue(JsonValue json, std::string_view key, Color& color) {
  if (json.is_null()) return;
  if (uint64_t index = 0; json.get(index) == simdjson::SUCCESS && index < 256) {
    color = Color::Of(Color::Kind::kPalette, index);
    return;
  }
  std::string_view text;
  uint32_t rgb = 0;
  if (json.get(text) != simdjson::SUCCESS || text.size() != 7 || text.front() != '#' ||
      std::from_chars(text.data() + 1, text.data() + 7, rgb, 16).ptr != text.data() + 7) {
    Refuse(key, R"(null, a palette index from 0 to 255, or "#rrggbb")");
  }
  color = Color::Of(Color::Kind::kRgb, rgb);
}

void ReadValue(JsonValue json, std::string_view key, Underline& underline) {
  const int kind = AsInt(json, key);
  if (kind < 0 || kind > 5) Refuse(key, "from 0 to 5");
  underline = static_cast<Underline>(kind);
}

void ReadValue(JsonValue json, std::string_view key, Position& at) {
  const auto [row, col] = AsInts<2>(json, key);
  at = {row, col};
}

void ReadValue(JsonValue json, std::string_view key, std::optional<Position>& at) {
  ReadValue(json, key, at.emplace());
}

void ReadValue(JsonValue json, std::string_view key, Charsets& charsets) {
  const auto [one, other, shift] = AsInts<3>(json, key);
  const bool upper = key == SpecOf(Field::kG2G3).key;
  if (upper && (shift < 0 || shift > 3)) Refuse(key, "[G2, G3, shift] with a shift from 0 to 3");
  for (int set = upper ? 2 : 0; const int number : {one, other}) {
    charsets.sets[set++] = static_cast<Charset>(number == 0 || number == 2 ? number : 1);
  }
  // The two fields may come in either order, and the finer shift wins.
  charsets.shift = upper ? shift : std::max(charsets.shift, int{shift != 0});
}

// They are joined first, since a core may hand an answer over in pieces, or several at once.
void ReadValue(JsonValue json, std::string_view key, std::vector<Answer>& answers) {
  std::string bytes;
  for (const JsonValue item : AsArray(json, key)) bytes += AsString(item, key);
  AppendAnswers(bytes, answers);
}

void ReadValue(JsonValue json, std::string_view key, Margins& margins) {
  const auto [top, bottom, left, right] = AsInts<4>(json, key);
  margins = {top, bottom, left, right};
}

// The numbers of a list, each of which must be below `end`.
std::vector<int> IndicesIn(JsonValue json, std::string_view key, size_t end) {
  std::vector<int> indices;
  for (const JsonValue item : AsArray(json, key)) {
    const int index = indices.emplace_back(AsInt(item, key));
    if (index < 0 || static_cast<size_t>(index) >= end) {
      Refuse(key, Cat("a list of numbers from 0 to below ", end));
    }
  }
  return indices;
}

void ReadValue(JsonValue json, std::string_view key, TabStops& stops) {
  std::ranges::fill(stops, 0);
  // One past the last column is a fault of the core, which may have changed its own width.
  for (const int col : IndicesIn(json, key, kMaxCols)) {
    stops.resize(std::max<size_t>(stops.size(), col + 1));
    stops[col] = 1;
  }
}

void ReadValue(JsonValue json, std::string_view key, std::vector<int>& modes) {
  modes = IndicesIn(json, key, 65536);
  std::ranges::sort(modes);
}

void ReadValue(JsonValue json, std::string_view key, Style& style);
void ReadValue(JsonValue json, std::string_view key, SavedCursors& saved);

// Returns whether `holder` has a field with this key.
template <typename Holder>
bool ReadField(std::string_view key, JsonValue json, Holder& holder) {
  return UpdateByKey(holder, key, [&](auto& value) { ReadValue(json, key, value); });
}

void ReadValue(JsonValue json, std::string_view key, Style& style) {
  style = {};
  for (const auto [name, item] : AsObject(json, key)) {
    if (ReadField(name, item, style)) continue;
    std::vector<std::string_view> keys;
    ForEachField<Style>([&](Field field, auto /*reach*/) { keys.push_back(SpecOf(field).key); });
    throw BadField{Cat("a style has ", UnknownWord("field", {std::string(name)}, keys).message())};
  }
}

void ReadValue(JsonValue json, std::string_view key, SavedCursors& saved) {
  if (AsArray(json, key).size() != 2) Refuse(key, "a list of two, each an object or null");
  for (size_t screen = 0; const JsonValue entry : AsArray(json, key)) {
    std::optional<Cursor>& slot = saved[screen++];
    if (entry.is_null()) continue;
    Cursor& cursor = slot.emplace();
    for (const auto [name, item] : AsObject(entry, key)) {
      if (!ReadField(name, item, cursor))
        throw BadField{Cat("a saved cursor has no field ", Mention({std::string(name)}))};
    }
  }
}

void ReadPieces(JsonArray pieces, RowFiller& row) {
  Style style;
  for (const JsonValue piece : pieces) {
    std::string_view text;
    JsonArray cell;
    if (piece.get(text) == simdjson::SUCCESS) {
      row.AddNarrowCells(text, style);
    } else if (piece.is_object()) {
      ReadValue(piece, "pen", style);
    } else if (piece.get(cell) == simdjson::SUCCESS && cell.size() == 2 &&
               cell.at(0).get(text) == simdjson::SUCCESS) {
      row.AddCell(text, AsInt(cell.at(1).value_unsafe(), "width"), style);
    } else {
      throw BadField{"a piece of a row must be text, a style or [text, width]"};
    }
  }
}

// The values of the two fields that give a list of rows.
struct RowFields {
  std::string_view rows_key;
  std::string_view wraps_key;
  std::optional<JsonValue> rows;
  std::optional<JsonValue> wraps;

  bool Take(std::string_view key, JsonValue value) {
    if (key == rows_key) rows = value;
    if (key == wraps_key) wraps = value;
    return key == rows_key || key == wraps_key;
  }
};

// The first `skipped` of `rows` stay as they are.
template <typename Rows>
void ReadRows(const RowFields& fields, int cols, size_t skipped, Rows& rows) {
  const std::string_view key = fields.rows_key;
  if (fields.rows) {
    const JsonArray items = AsArray(*fields.rows, key);
    // JsonArray::size() saturates.
    const size_t count = std::distance(items.begin(), items.end());
    if (count > kMaxReplyCells / cols) Refuse(key, Cat("at most ", kMaxReplyCells, " cells"));
    rows.resize(skipped + count);
    for (auto row = rows.begin() + skipped; const JsonValue item : items) {
      RowFiller filler(*row++);
      if (std::string_view text; item.get(text) == simdjson::SUCCESS) {
        filler.LayOutText(text, cols);
      } else {
        ReadPieces(As<JsonArray>(item, key, "a list of rows, each text or a list of pieces"),
                   filler);
      }
      filler.Finish(cols);
    }
  }
  if (!fields.wraps) return;
  for (const int row : IndicesIn(*fields.wraps, fields.wraps_key, rows.size() - skipped)) {
    rows[skipped + row].wrap = Wrap::kPlain;
  }
}

void ReadRegister(std::string_view key, JsonValue json, Registers& registers) {
  bool known = false;
  ForEachHolder(registers, [&](auto& holder) { known = known || ReadField(key, json, holder); });
  if (known) return;
  throw BadField{Cat("a state has ",
                     UnknownWord("field", {std::string(key)}, NamesOf(Scope::All())).message())};
}

// The stand-ins do not tell two such numbers of one sign apart, so the first few are all named.
void NoteFarNumbers(JsonValue json, State& state) {
  constexpr size_t kLongest = 64;
  if (const int stand_in = StandInFor(json)) {
    std::string& noted = state.far_numbers[stand_in > 0 ? 1 : 0];
    const std::string number = simdjson::minify(json);
    if (noted.size() > kLongest || absl::StrContains(Cat(" ", noted, " "), Cat(" ", number, " ")))
      return;
    noted += Cat(noted.empty() ? "" : " or ", number);
  } else if (json.is_array()) {
    for (const JsonValue item : AsArray(json, "")) NoteFarNumbers(item, state);
  } else if (json.is_object()) {
    for (const auto [key, item] : AsObject(json, "")) NoteFarNumbers(item, state);
  }
}

bool HasSize(const std::vector<Row>& rows, Size size) {
  return std::ssize(rows) == size.rows && std::ssize(rows.front().cells) == size.cols;
}

}  // namespace

size_t ReadStateFields(JsonObject object, Size size, Scope scope, State& state) {
  Required(object, "screen");
  if (scope.Has(Field::kCursor)) Required(object, "cursor");
  ResetAllButRows(size, state);
  state.far_numbers = {};
  RowFields screen = {"screen", "wrapped"};
  RowFields history = {"history", "history_wrapped"};
  RowFields hidden = {"hidden_screen", "hidden_wrapped"};
  int skipped = 0;
  for (const auto [key, value] : object) {
    if (key == "history" && value.is_null()) {
      state.history_hidden = true;
    } else if (key == "history_skipped") {
      skipped = AsInt(value, key);
      if (skipped < 0 || skipped > 2 * kMaxHistory) Refuse(key, "a number of rows");
    } else if (!screen.Take(key, value) && !history.Take(key, value) && !hidden.Take(key, value)) {
      ReadRegister(key, value, state);
      NoteFarNumbers(value, state);
    }
  }
  if (!history.rows) state.history.resize(skipped);
  if (!hidden.rows && (scope.Has(Field::kHiddenScreen) || !HasSize(state.hidden_screen, size))) {
    BlankRows(size, state.hidden_screen);
  }
  ReadRows(screen, size.cols, 0, state.screen);
  ReadRows(history, size.cols, skipped, state.history);
  ReadRows(hidden, size.cols, 0, state.hidden_screen);
  return skipped;
}

}  // namespace gridcheck
