#include "properties/internal/checks/telltales.h"

#include <algorithm>
#include <utility>

#include "absl/strings/match.h"
#include "model/base/cat.h"
#include "model/base/text.h"
#include "properties/internal/probes/tiny_case.h"

namespace gridcheck {
namespace {

struct TelltaleRow {
  Field field;
  Area area;
  std::string_view part;
  std::string_view readers;  // The ids of their rules.
  std::string_view setup;
  std::string_view telling;
  Scope sign;
  std::string_view second;
};

// Keeps the enumerators from the other files of a unity build.
namespace telltales {
using enum Field;

// Where two convict one step, the first names the thing.
// clang-format off
constexpr TelltaleRow kRows[] = {
    {kPen,           Area::kPen,     "", "", "cr", R"(print "X")", FieldsOf<Style>()},
    {kMargins,       Area::kMargins, "bottom", "", "decom off | sgr 0 | ed 2 | cup", "lf | lf | lf | lf | lf", {kCursor, kHistory}, "cud 999"},
    {kMargins,       Area::kMargins, "top", "", "decom off | sgr 0 | ed 2 | cup 999", "ri | ri | ri | ri | ri", {kCursor}, "cuu 999"},
    {kMargins,       Area::kMargins, "left", "", "decom off | cup 1 999", "cr", {kCursor}, "cub 999"},
    {kMargins,       Area::kMargins, "right", "", "decom off | cup", "cuf 999", {kCursor}},
    {kOriginMode,    Area::kCursor,  "", "position margins cpr", "cup", "decstbm 2", {kCursor}},
    {kLeftRightMode, Area::kModes,   "", "margins", "decom off", "decslrm 2 | cup 1 999 | cr", {kCursor}},
    {kTabStops,      Area::kTerminal, "", "tab back-tab", "cr", "ht | ht | ht", {kCursor}},
    {kSavedCursor,   Area::kSaved,   "", "saved screens", "decom off | decstbm | sgr 0 | cup", "decrc", {kCursor, kPendingWrap, kOriginMode}},
    {kHiddenScreen,  Area::kHiddenScreen, "", "screens", "", "alt1049 off", {kText, kWidth}},
    {kCharsets,      Area::kCursor,  "", "cell rep", R"(cr | print "X" | cr)", R"(print "q" | cr | print "#")", {kText}},
    {kCharsets,      Area::kCursor,  "", "cell rep", R"(cr | print "X" | cr)", R"(si | print "q")", {kText}},
    {kCharsets,      Area::kCursor,  "", "cell rep", R"(cr | print "X" | cr)", R"(so | print "q")", {kText}},
    {kCharsets,      Area::kCursor,  "", "cell rep", R"(cr | print "X" | cr)", R"(g0 graphics | g1 ascii | print "q")", {kText}},
    {kG2G3,          Area::kCursor,  "", "cell rep", R"(cr | print "X" | cr)", R"(ls2 | print "q" | cr | ls3 | print "q")", {kText}},
    {kInsertMode,    Area::kModes,   "", "cell rep", "cr | el", R"(print "X" | cr | print "Y")", {kText}},
    {kAutowrap,      Area::kModes,   "", "cell rep", "decstbm | ed 2 | cup 1 999", R"(print "XY")", {kText, kCursor}},
    {kNewlineMode,   Area::kModes,   "", "index", "decstbm | sgr 0 | cup 1 2", "lf", {kCursor}},
    {kReverseWrap,   Area::kModes,   "", "move", "decstbm | cup 2", "bs", {kCursor}},
    {kPendingWrap,   Area::kCursor,  "", "cell rep", "", R"(print "X")", {kText, kCursor}},
};
// clang-format on
}  // namespace telltales

}  // namespace

std::vector<Telltale> TelltalesFor(const Abilities& abilities, Scope shown) {
  const auto lacked = [&](const Op& op) { return !abilities.ops.Has(op.kind); };
  std::vector<Telltale> all;
  for (const TelltaleRow& row : telltales::kRows) {
    if (shown.Has(row.field) || (row.sign & shown) == Scope()) continue;
    const auto reads = [&](OpKind kind) {
      return absl::StrContains(Cat(" ", row.readers, " "), Cat(" ", SpecOf(kind).rule, " "));
    };
    Telltale one = {{.area = row.area, .field = row.field, .part = std::string(row.part)},
                    OpSet::Where(reads),
                    TinyCase(row.setup).value().steps,
                    TinyCase(row.telling).value().steps,
                    row.sign,
                    TinyCase(row.second).value().steps};
    std::erase_if(one.setup, lacked);
    std::erase_if(one.second, lacked);
    if (std::ranges::none_of(one.telling, lacked)) all.push_back(std::move(one));
  }
  return all;
}

}  // namespace gridcheck
