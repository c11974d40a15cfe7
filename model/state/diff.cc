#include "model/state/diff.h"

#include <algorithm>
#include <array>
#include <map>

#include "absl/strings/str_join.h"
#include "model/base/cat.h"
#include "model/base/text.h"
#include "model/state/style_text.h"

namespace gridcheck {
namespace {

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
std::string Shown(const std::string& text) {
  constexpr size_t kLongest = 160;
  return Quote(text.substr(0, kLongest)) + (text.size() > kLongest ? "..." : "");
}
std::string Shown(const std::u32string& cluster) { return Shown(ToUtf8(cluster)); }
std::string Shown(const TabStops& stops) {
  std::vector<int> columns;
  for (int col = 0; col < std::ssize(stops); ++col) {
    if (stops[col] != 0) columns.push_back(col);
  }
  return Shown(columns);
}

std::string Shown(Guard guard) {
  return std::array{"none", "DECSCA", "SPA"}[static_cast<int>(guard)];
}
std::string Shown(Charset set) {
  return std::array{"ASCII", "DEC graphics", "UK"}[static_cast<int>(set)];
}
std::string Shown(const std::vector<std::string>& texts) {
  return Shown(absl::StrJoin(texts, "\n"));
}
std::string Shown(const std::array<std::vector<int>, 2>& lists) {
  return Cat(Shown(lists[0]), " and ", Shown(lists[1]));
}
std::string Shown(const std::map<int, int>& pairs) {
  return "[" + absl::StrJoin(pairs, ",", absl::PairFormatter(":")) + "]";
}
std::string Shown(const Answer* answer) {
  if (answer == nullptr) return "none";
  return answer->bytes.empty() ? Cat("an answer to ", NameOf(answer->query)) : Shown(answer->bytes);
}

// Walks the field table. It knows the types of fields, and no field by its name but for the rows
// and those that make another finer. Throughout, `e` is expected and `a` actual.
class Comparison {
 public:
  Comparison(Scope scope, size_t limit, size_t newest = SIZE_MAX)
      : scope_(scope), limit_(limit), newest_(newest) {}

  std::vector<Difference> Run(const Registers& e, const Registers& a, const State* e_rows,
                              const State* a_rows) && {
    Part({Area::kSize}, "cols", e.size.cols, a.size.cols);
    Part({Area::kSize}, "rows", e.size.rows, a.size.rows);
    const bool rows = e_rows != nullptr;
    if (rows) Rows(Area::kScreen, e_rows->screen, a_rows->screen);
    if (rows && scope_.Has(Field::kHistory) && !e_rows->history_hidden && !a_rows->history_hidden) {
      Rows(Area::kHistory, e_rows->history, a_rows->history);
    }
    if (e.cursor != a.cursor) Fields({Area::kCursor}, e.cursor, a.cursor);
    if (e.modes != a.modes) Fields({Area::kModes}, e.modes, a.modes);
    if (rows && scope_.Has(Field::kHiddenScreen)) {
      Rows(Area::kHiddenScreen, e_rows->hidden_screen, a_rows->hidden_screen);
    }
    Fields({}, e, a);
    Fields({}, e.settings, a.settings);
    return std::move(found_);
  }

 private:
  struct Place {
    Area area = Area::kTerminal;
    int row = -1;
    int col = -1;
    std::optional<Field> field;
  };

  bool Full() const { return found_.size() >= limit_; }

  template <typename Value>
  void Part(const Place& at, const char* part, const Value& e, const Value& a) {
    if (e == a || Full()) return;
    found_.push_back(
        {Flaw::kWrongValue, at.area, at.field, at.row, at.col, part, Shown(e), Shown(a)});
  }

  template <typename Holder>
  void Fields(Place at, const Holder& e, const Holder& a) {
    ForEachField<Holder>([&](Field field, auto reach) {
      if (!scope_.Has(field) || Get(e, reach) == Get(a, reach)) return;
      at.field = field;
      Unequal(at, Get(e, reach), Get(a, reach));
    });
  }

  template <typename Value>
  void Unequal(const Place& at, const Value& e, const Value& a) {
    Part(at, "", e, a);
  }
  void Unequal(const Place& at, Wrap e, Wrap a) {
    const bool both = e != Wrap::kNone && a != Wrap::kNone;
    if (both == (at.field == Field::kWrapPadding)) Part(at, "", e, a);
  }
  void Unequal(const Place& at, Underline e, Underline a) {
    const bool both = e != Underline::kNone && a != Underline::kNone;
    if (both == (at.field == Field::kUnderlineStyle)) Part(at, "", e, a);
  }
  void Unequal(const Place& at, Color e, Color a) {
    const auto normal = [&](Color color) {
      const bool low = color.kind() == Color::Kind::kPalette && color.value() < 16;
      return low && !scope_.Has(Field::kColorForm) ? Color::Of(Color::Kind::kNamed, color.value())
                                                   : color;
    };
    Part(at, "", normal(e), normal(a));
  }
  void Unequal(const Place& at, const Style& e, const Style& a) {
    Fields({at.area == Area::kSaved ? Area::kSavedPen : Area::kPen, at.row}, e, a);
  }
  void Unequal(const Place& at, Position e, Position a) {
    Part(at, "row", e.row, a.row);
    Part(at, "col", e.col, a.col);
  }
  void Unequal(const Place& at, const Charsets& e, const Charsets& a) {
    if (at.field == Field::kCharsets) {
      if (scope_.Has(Field::kG2G3)) return;
      Part(at, "g0", e.sets[0] != Charset::kAscii, a.sets[0] != Charset::kAscii);
      Part(at, "g1", e.sets[1] != Charset::kAscii, a.sets[1] != Charset::kAscii);
      return Part(at, "shift", int{e.shift == 1}, int{a.shift == 1});
    }
    for (int set = scope_.Has(Field::kCharsets) ? 0 : 2; set < 4; ++set) {
      Part(at, std::array{"g0", "g1", "g2", "g3"}[set], e.sets[set], a.sets[set]);
    }
    Part(at, "shift", e.shift, a.shift);
  }
  // Only the first answer that is wrong, missing or extra, since the rest may be out of step.
  void Unequal(const Place& at, const std::vector<Answer>& e, const std::vector<Answer>& a) {
    const bool exact = scope_.Has(Field::kReplySpelling);
    auto next = a.begin();
    for (const Answer& due : e) {
      const Answer* given = next != a.end() ? &*next : nullptr;
      if (due.optional) {
        if (given != nullptr && given->query == due.query) ++next;
        continue;
      }
      if (given == nullptr || !SayTheSame(due, *given, exact)) return Part(at, "", &due, given);
      if (due.rendition && given->rendition) Renditions(at, *due.rendition, *given->rendition);
      ++next;
    }
    if (next != a.end()) Part<const Answer*>(at, "", nullptr, &*next);
  }
  // Every terminal has a few of the attributes; the others count if the subject shows them.
  void Renditions(const Place& at, const Style& e, const Style& a) {
    if (e == a || Full()) return;
    Comparison styles(scope_, 1);
    for (const Field field : {Field::kBold, Field::kUnderline, Field::kInverse, Field::kForeground,
                              Field::kBackground}) {
      styles.scope_.Set(field);
    }
    styles.Fields({}, e, a);
    for (const Difference& one : styles.found_) {
      Part(at, "", Cat("SGR with ", one.Label(), " ", one.expected),
           Cat("SGR with ", one.Label(), " ", one.actual));
    }
  }
  void Unequal(Place at, const Margins& e, const Margins& a) {
    at.area = Area::kMargins;
    Part(at, "top", e.top, a.top);
    Part(at, "bottom", e.bottom, a.bottom);
    Part(at, "left", e.left, a.left);
    Part(at, "right", e.right, a.right);
  }
  void Unequal(Place at, const SavedCursors& e, const SavedCursors& a) {
    at.area = Area::kSaved;
    for (at.row = 0; at.row < std::ssize(e); ++at.row) {
      Part(at, "present", e[at.row].has_value(), a[at.row].has_value());
      if (e[at.row] && a[at.row]) Fields(at, *e[at.row], *a[at.row]);
    }
  }

  template <typename RowList>
  void Rows(Area area, const RowList& e, const RowList& a) {
    Part({area}, "size", e.size(), a.size());
    const size_t first = area == Area::kHistory ? e.size() - std::min(e.size(), newest_) : 0;
    for (auto row = static_cast<int>(first);
         row < std::min(std::ssize(e), std::ssize(a)) && !Full(); ++row) {
      if (e[row].cells != a[row].cells) Cells({area, row}, e[row], a[row]);
      Fields({area, row}, e[row], a[row]);
    }
  }

  void Cells(Place at, const Row& e, const Row& a) {
    const bool by_cell = scope_.Has(Field::kWidth);
    if (by_cell) {
      Part(at, "size", e.cells.size(), a.cells.size());
    } else if (scope_.Has(Field::kText)) {
      Part({at.area, at.row, -1, Field::kText}, "", RowText(e), RowText(a));
    }
    for (at.col = 0; at.col < std::min(std::ssize(e.cells), std::ssize(a.cells)); ++at.col) {
      if (by_cell) Fields(at, e.cells[at.col], a.cells[at.col]);
      const Style& style = e.cells[at.col].style;
      if (style != a.cells[at.col].style) Fields(at, style, a.cells[at.col].style);
    }
  }

  Scope scope_;
  size_t limit_;
  size_t newest_;
  std::vector<Difference> found_;
};

}  // namespace

std::vector<Difference> Diff(const State& expected, const State& actual, Scope scope,
                             size_t limit) {
  std::vector<Difference> found =
      Comparison(scope, limit).Run(expected, actual, &expected, &actual);
  for (Difference& each : found) {
    each.expected = AsReported(expected, each.expected);
    each.actual = AsReported(actual, each.actual);
  }
  return found;
}

bool Same(const State& expected, const State& actual, Scope scope, size_t newest) {
  return Comparison(scope, 1, newest).Run(expected, actual, &expected, &actual).empty();
}

bool SameRegisters(const Registers& expected, const Registers& actual, Scope scope) {
  return Comparison(scope, 1).Run(expected, actual, nullptr, nullptr).empty();
}

}  // namespace gridcheck
