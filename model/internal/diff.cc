#include "model/internal/diff.h"

#include <algorithm>
#include <cstring>
#include <type_traits>

#include "absl/strings/str_join.h"
#include "model/internal/cat.h"
#include "model/internal/style_text.h"
#include "model/internal/text.h"

namespace gridcheck {
namespace {

// The start of a path. It is spelled out only when something differs there.
struct Place {
  std::string_view name;
  int row = -1;
  int col = -1;

  std::string Path(std::string_view field) const {
    return Cat(name, row < 0 ? "" : Cat("[", row, "]"), col < 0 ? "" : Cat("[", col, "]"),
               name.empty() ? "" : ".", field);
  }
};

std::string Shown(bool value) { return value ? "true" : "false"; }
std::string Shown(int value) { return Cat(value); }
std::string Shown(size_t value) { return Cat(value); }
std::string Shown(Color color) { return ColorText(color); }
std::string Shown(Underline underline) { return std::string(UnderlineText(underline)); }
std::string Shown(const std::vector<int>& list) { return "[" + absl::StrJoin(list, ",") + "]"; }
std::string Shown(char32_t code_point) {
  return code_point == 0 ? "none" : Quote(ToUtf8({&code_point, 1}));
}
std::string Shown(Wrap wrap) {
  if (wrap == Wrap::kNone) return "none";
  return wrap == Wrap::kPlain ? "soft" : "padded";
}
std::string Shown(const std::optional<Position>& at) {
  return at ? Cat("[", at->row, ",", at->col, "]") : "none";
}
std::string Shown(std::string_view text) {
  constexpr size_t kLongest = 160;
  return Quote(text.substr(0, kLongest)) + (text.size() > kLongest ? "..." : "");
}

// Whether the cells are equal bit for bit and need no pool to be read.
bool PlainlyEqual(std::span<const Cell> a, std::span<const Cell> b) {
  static_assert(std::has_unique_object_representations_v<Cell>);
  const auto pooled = [](const Cell& cell) {
    return cell.text >= TextPool::kFirst || cell.style.link != 0;
  };
  return a.size() == b.size() && !a.empty() &&
         std::memcmp(a.data(), b.data(), a.size_bytes()) == 0 && std::ranges::none_of(a, pooled);
}

// Throughout, `e` is of the expected state and `a` of the actual one.
class Comparison {
 public:
  Comparison(const State& expected, const State& actual, Scope scope, size_t limit)
      : expected_(expected), actual_(actual), scope_(scope), limit_(limit) {}

  std::vector<Difference> Run() && {
    const State& e = expected_;
    const State& a = actual_;
    Field({"size"}, "cols", e.size.cols, a.size.cols);
    Field({"size"}, "rows", e.size.rows, a.size.rows);
    Rows("screen", e.screen, a.screen);
    const bool history_shown = !e.history_hidden && !a.history_hidden;
    if (scope_.Has(Aspect::kHistory) && history_shown) Rows("history", e.history, a.history);
    Cursors({"cursor"}, e.cursor, a.cursor);
    if (scope_.Has(Aspect::kMargins)) MarginsOf(e.margins, a.margins);
    if (e.modes != a.modes) ModesOf(e.modes, a.modes);
    if (scope_.Has(Aspect::kHiddenScreen)) Rows("hidden_screen", e.hidden_screen, a.hidden_screen);
    if (scope_.Has(Aspect::kSavedCursor)) SavedCursors();
    if (scope_.Has(Aspect::kTabStops) && e.tab_stops != a.tab_stops) {
      Field({}, "tab_stops", StopColumns(e), StopColumns(a));
    }
    Field(Aspect::kMarkTarget, {}, "mark_target", e.mark_target, a.mark_target);
    Field(Aspect::kRepeatable, {}, "repeatable", e.repeatable, a.repeatable);
    Field(Aspect::kCursorReport, {}, "cursor_report", e.cursor_report, a.cursor_report);
    SettingsOf(e.settings, a.settings);
    return std::move(found_);
  }

 private:
  bool Full() const { return found_.size() >= limit_; }

  template <typename Value>
  [[gnu::noinline]] void Report(const Place& place, std::string_view field, const Value& e,
                                const Value& a) {
    if (!Full()) found_.push_back({place.Path(field), Shown(e), Shown(a)});
  }
  template <typename Value>
  void Field(const Place& place, std::string_view field, const Value& e, const Value& a) {
    if (e != a) Report(place, field, e, a);
  }
  template <typename Value>
  void Field(Aspect aspect, const Place& place, std::string_view field, const Value& e,
             const Value& a) {
    if (scope_.Has(aspect)) Field(place, field, e, a);
  }

  template <typename RowList>
  void Rows(std::string_view name, const RowList& e, const RowList& a) {
    Field({name}, "size", e.size(), a.size());
    auto actual_row = a.begin();
    int index = 0;
    for (const Row& expected_row : e) {
      if (actual_row == a.end() || Full()) return;
      RowsAt({name, index++}, expected_row, *actual_row++);
    }
  }

  void RowsAt(const Place& place, const Row& e, const Row& a) {
    if (!PlainlyEqual(e.cells, a.cells)) CellsOf(place, e, a);
    if (e.wrap == a.wrap) return;
    const bool both_wrap = e.wrap != Wrap::kNone && a.wrap != Wrap::kNone;
    Field(both_wrap ? Aspect::kWrapPadding : Aspect::kSoftWrap, place, "wrap", e.wrap, a.wrap);
  }

  void CellsOf(Place place, const Row& e, const Row& a) {
    const bool by_cell = scope_.Has(Aspect::kWidth);
    if (by_cell) {
      Field(place, "size", e.cells.size(), a.cells.size());
    } else if (scope_.Has(Aspect::kText)) {
      Field(place, "text", RowText(e, expected_.pool), RowText(a, actual_.pool));
    }
    for (size_t col = 0; col < std::min(e.cells.size(), a.cells.size()) && !Full(); ++col) {
      place.col = static_cast<int>(col);
      if (by_cell) CellsAt(place, e.cells[col], a.cells[col]);
      Styles(place, e.cells[col].style, a.cells[col].style);
    }
  }

  void CellsAt(const Place& place, const Cell& e, const Cell& a) {
    if (expected_.pool.CodePoints(e.text) != actual_.pool.CodePoints(a.text)) {
      Field(Aspect::kText, place, "text", expected_.pool.Cluster(e.text),
            actual_.pool.Cluster(a.text));
    }
    Field(place, "width", e.width, a.width);
  }

  // The low-palette rule.
  Color Normal(Color color) const {
    const bool low = color.kind() == Color::Kind::kPalette && color.value() < 16;
    return low && !scope_.Has(Aspect::kColorForm) ? Color::Of(Color::Kind::kNamed, color.value())
                                                  : color;
  }

  void Styles(const Place& place, const Style& e, const Style& a) {
    if (e.link != 0 || a.link != 0) {
      Field(Aspect::kLinks, place, "link", expected_.pool.Link(e.link), actual_.pool.Link(a.link));
    }
    if (e != a) Renditions(place, e, a);
  }

  void Renditions(const Place& place, const Style& e, const Style& a) {
    Field(Aspect::kForeground, place, "foreground", Normal(e.foreground), Normal(a.foreground));
    Field(Aspect::kBackground, place, "background", Normal(e.background), Normal(a.background));
    Field(Aspect::kUnderlineColor, place, "underline_color", Normal(e.underline_color),
          Normal(a.underline_color));
    for (int bit = 0; bit < kAttributeCount && e.attributes != a.attributes; ++bit) {
      const Aspect aspect = AttributeAspect(bit);
      Field(aspect, place, NameOf(aspect), (e.attributes >> bit & 1) != 0,
            (a.attributes >> bit & 1) != 0);
    }
    const bool both = e.underline != Underline::kNone && a.underline != Underline::kNone;
    Field(both ? Aspect::kUnderlineStyle : Aspect::kUnderline, place, "underline", e.underline,
          a.underline);
  }

  void Cursors(const Place& place, const Cursor& e, const Cursor& a) {
    Field(Aspect::kCursor, place, "row", e.at.row, a.at.row);
    Field(Aspect::kCursor, place, "col", e.at.col, a.at.col);
    Field(Aspect::kPendingWrap, place, "pending_wrap", e.pending_wrap, a.pending_wrap);
    Field(Aspect::kOriginMode, place, "origin_mode", e.origin_mode, a.origin_mode);
    Field(Aspect::kCharsets, place, "g0", e.charsets.graphics[0], a.charsets.graphics[0]);
    Field(Aspect::kCharsets, place, "g1", e.charsets.graphics[1], a.charsets.graphics[1]);
    Field(Aspect::kCharsets, place, "shift", e.charsets.shift, a.charsets.shift);
    if (scope_.Has(Aspect::kPen)) {
      Styles({place.row < 0 ? "pen" : "saved_pen", place.row}, e.pen, a.pen);
    }
  }

  void SavedCursors() {
    for (const int screen : {0, 1}) {
      const std::optional<Cursor>& e = expected_.saved[screen];
      const std::optional<Cursor>& a = actual_.saved[screen];
      Field({"saved", screen}, "present", e.has_value(), a.has_value());
      if (e && a) Cursors({"saved", screen}, *e, *a);
    }
  }

  void MarginsOf(const Margins& e, const Margins& a) {
    Field({"margins"}, "top", e.top, a.top);
    Field({"margins"}, "bottom", e.bottom, a.bottom);
    Field({"margins"}, "left", e.left, a.left);
    Field({"margins"}, "right", e.right, a.right);
  }

  void ModesOf(const Modes& e, const Modes& a) {
    const auto mode = [&](Aspect aspect, bool Modes::*member) {
      Field(aspect, {"modes"}, NameOf(aspect), e.*member, a.*member);
    };
    mode(Aspect::kAutowrap, &Modes::autowrap);
    mode(Aspect::kLeftRightMode, &Modes::left_right_margins);
    mode(Aspect::kInsertMode, &Modes::insert);
    mode(Aspect::kNewlineMode, &Modes::newline);
    mode(Aspect::kReverseWrap, &Modes::reverse_wrap);
    mode(Aspect::kGraphemeMode, &Modes::graphemes);
    mode(Aspect::kAlternateScreen, &Modes::alternate_screen);
  }

  void SettingsOf(const Settings& e, const Settings& a) {
    Field(Aspect::kTitle, {}, "title", e.title, a.title);
    Field(Aspect::kCursorShape, {}, "cursor_shape", e.cursor_shape, a.cursor_shape);
    Field(Aspect::kCursorVisible, {}, "cursor_visible", e.cursor_visible, a.cursor_visible);
    Field(Aspect::kKeypad, {}, "keypad", e.application_keypad, a.application_keypad);
    Field(Aspect::kPrivateModes, {}, "private_modes", e.private_modes, a.private_modes);
  }

  static std::vector<int> StopColumns(const State& state) {
    std::vector<int> columns;
    for (size_t col = 0; col < state.tab_stops.size(); ++col) {
      if (state.tab_stops[col] != 0) columns.push_back(static_cast<int>(col));
    }
    return columns;
  }

  const State& expected_;
  const State& actual_;
  Scope scope_;
  size_t limit_;
  std::vector<Difference> found_;
};

}  // namespace

bool Same(const State& expected, const State& actual, Scope scope) {
  return Diff(expected, actual, scope, 1).empty();
}

std::vector<Difference> Diff(const State& expected, const State& actual, Scope scope,
                             size_t limit) {
  return Comparison(expected, actual, scope, limit).Run();
}

std::string PathShape(std::string_view path) {
  std::string shape;
  for (const char letter : path) {
    if (!shape.ends_with('[') || letter == ']') shape += letter;
  }
  return shape;
}

}  // namespace gridcheck
