#include "properties/internal/adapter/state_fields.h"

#include <algorithm>
#include <charconv>

#include "model/internal/words.h"
#include "properties/internal/adapter/json_fields.h"
#include "properties/internal/adapter/protocol.h"
#include "properties/internal/subjects/building.h"

namespace gridcheck {
namespace {

Color ColorField(const Json& value, std::string_view field) {
  if (value.is_null()) return {};
  if (value.is_number_unsigned() && value.get<uint64_t>() < 256) {
    return Color::Of(Color::Kind::kPalette, value.get<uint32_t>());
  }
  if (const auto* text = value.get_ptr<const std::string*>();
      text != nullptr && text->size() == 7 && text->front() == '#') {
    uint32_t rgb = 0;
    const char* end = text->data() + text->size();
    if (std::from_chars(text->data() + 1, end, rgb, 16).ptr == end) {
      return Color::Of(Color::Kind::kRgb, rgb);
    }
  }
  Refuse(field, R"(null, a palette index from 0 to 255, or "#rrggbb")");
}

Style StyleField(const Json& value, TextPool& pool) {
  // The attributes come first, in the order of their bits.
  static const std::vector<std::string_view> kKeys = {
      "bold",     "dim", "italic", "blink",     "inverse",         "invisible", "strike",
      "overline", "fg",  "bg",     "underline", "underline_color", "link"};
  Style style;
  for (const auto& [key, item] : AsObject(value, "pen")) {
    const auto place = static_cast<size_t>(std::ranges::find(kKeys, key) - kKeys.begin());
    if (place == kKeys.size()) {
      throw BadField{
          Cat("a style has ", UnknownWord("field", {std::string(key)}, kKeys).message())};
    }
    if (key == "fg") {
      style.foreground = ColorField(item, key);
    } else if (key == "bg") {
      style.background = ColorField(item, key);
    } else if (key == "underline_color") {
      style.underline_color = ColorField(item, key);
    } else if (key == "underline") {
      const int kind = AsInt(item, key);
      if (kind < 0 || kind > static_cast<int>(Underline::kDashed)) Refuse(key, "from 0 to 5");
      style.underline = static_cast<Underline>(kind);
    } else if (key == "link") {
      style.link = pool.InternLink(AsString(item, key));
    } else if (AsBool(item, key)) {
      style.attributes |= 1U << place;
    }
  }
  return style;
}

void ReadPieces(const Json::array_t& pieces, TextPool& pool, Row& row) {
  Style style;
  for (const Json& piece : pieces) {
    if (piece.is_string()) {
      AppendNarrowCells(piece.get_ref<const std::string&>(), style, row);
    } else if (piece.is_object()) {
      style = StyleField(piece, pool);
    } else if (piece.is_array() && piece.size() == 2 && piece[0].is_string()) {
      AppendCell(piece[0].get_ref<const std::string&>(), AsInt(piece[1], "width"), style, pool,
                 row);
    } else {
      throw BadField{"a piece of a row must be text, a style or [text, width]"};
    }
  }
}

template <typename Rows>
void ReadRows(const Json& value, std::string_view field, State& state, Rows& rows) {
  const Json::array_t& items = AsArray(value, field);
  const auto cols = static_cast<size_t>(state.size.cols);
  if (items.size() > kMaxReplyCells / cols) {
    Refuse(field, Cat("at most ", kMaxReplyCells, " cells"));
  }
  rows.resize(items.size());
  auto row = rows.begin();
  for (const Json& item : items) {
    row->cells.clear();
    row->wrap = Wrap::kNone;
    if (item.is_string()) {
      LayOutText(item.get_ref<const std::string&>(), state.size.cols, state.pool, *row);
    } else if (item.is_array()) {
      ReadPieces(item.get_ref<const Json::array_t&>(), state.pool, *row);
    } else {
      Refuse(field, "a list of rows, each text or a list of pieces");
    }
    if (row->cells.size() < cols) row->cells.resize(cols);
    ++row;
  }
}

// Calls `use` with each number of the list `field`, which must be below `end`.
template <typename Use>
void ForEachIndex(const Json& value, std::string_view field, size_t end, Use use) {
  for (const Json& item : AsArray(value, field)) {
    const int index = AsInt(item, field);
    if (index < 0 || static_cast<size_t>(index) >= end) {
      Refuse(field, Cat("a list of numbers from 0 to below ", end));
    }
    use(index);
  }
}

Position PositionField(const Json& value, std::string_view field) {
  const auto [row, col] = AsInts<2>(value, field);
  return {row, col};
}

// The fields that a cursor and a saved cursor share. Returns whether `key` is one.
bool ReadCursorField(std::string_view key, const Json& value, TextPool& pool, Cursor& cursor) {
  if (key == "cursor") {
    cursor.at = PositionField(value, key);
  } else if (key == "pending_wrap") {
    cursor.pending_wrap = AsBool(value, key);
  } else if (key == "origin_mode") {
    cursor.origin_mode = AsBool(value, key);
  } else if (key == "pen") {
    cursor.pen = StyleField(value, pool);
  } else if (key == "charsets") {
    const auto [g0, g1, shift] = AsInts<3>(value, key);
    cursor.charsets = {{g0 != 0, g1 != 0}, shift != 0 ? 1 : 0};
  } else {
    return false;
  }
  return true;
}

void ReadSavedCursors(const Json& value, std::string_view field, State& state) {
  if (AsArray(value, field).size() != 2) Refuse(field, "a list of two, each an object or null");
  for (size_t screen = 0; screen < 2; ++screen) {
    if (value[screen].is_null()) continue;
    Cursor& saved = state.saved[screen].emplace();
    for (const auto& [key, item] : AsObject(value[screen], field)) {
      if (!ReadCursorField(key, item, state.pool, saved)) {
        throw BadField{Cat("a saved cursor has no field ", Mention({key}))};
      }
    }
  }
}

// Fields come in alphabetical order, so rows are there before the lists that mark them.
void ReadStateField(std::string_view key, const Json& value, State& state) {
  if (ReadCursorField(key, value, state.pool, state.cursor)) return;
  if (key == "screen") {
    ReadRows(value, key, state, state.screen);
  } else if (key == "history") {
    state.history_hidden = value.is_null();
    if (!state.history_hidden) ReadRows(value, key, state, state.history);
  } else if (key == "hidden_screen") {
    ReadRows(value, key, state, state.hidden_screen);
  } else if (key == "wrapped") {
    ForEachIndex(value, key, state.screen.size(),
                 [&](int row) { state.screen[row].wrap = Wrap::kPlain; });
  } else if (key == "history_wrapped") {
    ForEachIndex(value, key, state.history.size(),
                 [&](int row) { state.history[row].wrap = Wrap::kPlain; });
  } else if (key == "hidden_wrapped") {
    ForEachIndex(value, key, state.hidden_screen.size(),
                 [&](int row) { state.hidden_screen[row].wrap = Wrap::kPlain; });
  } else if (key == "margins") {
    const auto [top, bottom, left, right] = AsInts<4>(value, key);
    state.margins = {top, bottom, left, right};
  } else if (key == "tab_stops") {
    std::ranges::fill(state.tab_stops, 0);
    ForEachIndex(value, key, state.tab_stops.size(), [&](int col) { state.tab_stops[col] = 1; });
  } else if (key == "saved_cursor") {
    ReadSavedCursors(value, key, state);
  } else if (key == "cursor_report") {
    state.cursor_report = PositionField(value, key);
  } else if (key == "title") {
    state.settings.title = AsString(value, key);
  } else if (key == "cursor_shape") {
    state.settings.cursor_shape = AsInt(value, key);
  } else if (key == "private_modes") {
    ForEachIndex(value, key, 65536,
                 [&](int mode) { state.settings.private_modes.push_back(mode); });
    std::ranges::sort(state.settings.private_modes);
  } else if (bool* flag = FlagNamed(key, state)) {
    *flag = AsBool(value, key);
  } else {
    throw BadField{Cat("a state has ",
                       UnknownWord("field", {std::string(key)}, Scope::All().Names()).message())};
  }
}

}  // namespace

void ReadStateFields(const Json& object, Size size, Scope scope, State& state) {
  Required(object, "screen");
  if (scope.Has(Aspect::kCursor)) Required(object, "cursor");
  ResetAllButRows(size, state);
  if (!object.contains("history") || object["history"].is_null()) state.history.clear();
  if (!object.contains("hidden_screen")) BlankRows(size, state.hidden_screen);
  for (const auto& [key, value] : AsObject(object, "state")) ReadStateField(key, value, state);
}

}  // namespace gridcheck
