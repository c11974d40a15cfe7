#include "properties/internal/subjects/core/core_state.h"

#include <gtest/gtest.h>

#include <functional>

#include "model/base/cat.h"
#include "model/base/text.h"
#include "model/state/diff.h"

namespace gridcheck {
namespace {

using Tweak = std::function<void(State&)>;

void AddCellTweaks(const std::function<Cell&(State&)>& cell, std::vector<Tweak>& tweaks) {
  const std::initializer_list<void (*)(Cell&)> changes = {
      [](Cell& one) { one.text = U"z"; },
      [](Cell& one) { one.text = U"e\u0301\u0301"; },
      [](Cell& one) { one.text = U"e\u0308"; },
      [](Cell& one) { one.width = (one.width + 1) % 3; },
      [](Cell& one) { one.style.foreground = Color::Of(Color::Kind::kPalette, 1); },
      [](Cell& one) { one.style.background = Color::Of(Color::Kind::kRgb, 0); },
      [](Cell& one) { one.style.underline_color = Color::Of(Color::Kind::kRgb, 9); },
      [](Cell& one) { one.style.attributes ^= kOverline; },
      [](Cell& one) { one.style.underline = Underline::kDashed; },
      [](Cell& one) { one.style.link = ";x:b"; },
      [](Cell& one) { one.style.link = "id;x:a"; },
  };
  for (const auto change : changes) {
    tweaks.emplace_back([=](State& state) { change(cell(state)); });
  }
}

std::vector<Tweak> OutlineTweaks() {
  return {
      [](State& s) { s.screen[1].wrap = Wrap::kPadded; },
      [](State& s) { s.history.pop_back(); },
      [](State& s) { s.screen.pop_back(); },
      [](State& s) { s.hidden_screen.pop_back(); },
      [](State& s) { s.screen[0].cells.pop_back(); },
      [](State& s) { s.cursor.at.row ^= 1; },
      [](State& s) { s.cursor.at.col ^= 1; },
      [](State& s) { s.cursor.pending_wrap ^= true; },
      [](State& s) { s.cursor.origin_mode ^= true; },
      [](State& s) { s.cursor.charsets.shift ^= 1; },
      [](State& s) { s.cursor.charsets.sets[0] = Charset::kUnitedKingdom; },
      [](State& s) { s.cursor.charsets.sets[3] = Charset::kUnitedKingdom; },
      [](State& s) { s.cursor.pen.link = ""; },
      [](State& s) { s.cursor.pen.link = ";x:b"; },
      [](State& s) { s.cursor.pen.attributes ^= kDim; },
      [](State& s) { s.saved[0] = Cursor(); },
      [](State& s) { s.saved[1] = Cursor(); },
      [](State& s) { s.margins.left = 1; },
      [](State& s) { s.modes.newline = true; },
      [](State& s) { s.tab_stops[2] = 1; },
      [](State& s) { s.mark_target.reset(); },
      [](State& s) { s.repeatable = 0; },
      [](State& s) { s.cursor_report = Position(); },
  };
}

std::vector<Tweak> CellTweaks(int cols) {
  std::vector<Tweak> tweaks;
  for (int col = 0; col < cols; ++col) {
    AddCellTweaks([=](State& s) -> Cell& { return s.history[0].cells[col]; }, tweaks);
    AddCellTweaks([=](State& s) -> Cell& { return s.screen[1].cells[col]; }, tweaks);
    AddCellTweaks([=](State& s) -> Cell& { return s.hidden_screen[0].cells[col]; }, tweaks);
  }
  return tweaks;
}

// Equals() is the fast twin of Read() and Same().
void ExpectEachIsNoticed(int cols, const std::string& bytes, const std::vector<Tweak>& tweaks) {
  SCOPED_TRACE(Cat(cols, " columns, ", Quote(bytes)));
  core::Terminal terminal = core::Terminal::Create({.cols = cols, .rows = 2}).value();
  terminal.Feed(bytes);
  CoreReader reader;
  State state;
  reader.Read(terminal, state);
  ASSERT_TRUE(reader.Equals(terminal, state, Scope::All()));
  for (size_t i = 0; i < tweaks.size(); ++i) {
    State changed = state;
    tweaks[i](changed);
    EXPECT_FALSE(Same(changed, state, Scope::All())) << "tweak " << i;
    EXPECT_FALSE(reader.Equals(terminal, changed, Scope::All())) << "tweak " << i;
  }
}

TEST(CoreReader, EqualsMissesNoDifferenceBesideTheCells) {
  ExpectEachIsNoticed(4, "a\r\n\r\n\x1b[31m\x1b]8;;x:a\a\0337e\u0301中", OutlineTweaks());
}

TEST(CoreReader, EqualsMissesNoDifferenceInAnyCell) {
  for (int cols = 1; cols <= 9; ++cols) {
    for (const std::string text :
         {"", "ab", "\x1b[31mab", "a中", "e\u0301中\u0301", "\x1b]8;;x:a\aab中e\u0301"}) {
      ExpectEachIsNoticed(cols, Cat(text, "\r\n\r\n", text), CellTweaks(cols));
    }
  }
}

TEST(CoreReader, EqualsNoLinkWithACellThatHasNone) {
  ExpectEachIsNoticed(4, "\x1b]8;;x:a\aab",
                      {[](State& s) { s.screen[0].cells[1].style.link = ""; },
                       [](State& s) { s.screen[0].cells[2].style.link = s.cursor.pen.link; }});
}

TEST(CoreReader, TakesNoOtherGlyphForACluster) {
  for (const core::Glyph glyph :
       {core::Glyph::Narrow(0), core::Glyph::Wide(0), core::Glyph::RightHalf()}) {
    core::Terminal terminal = core::Terminal::Create({.cols = 2, .rows = 1}).value();
    terminal.Feed("e\u0301");
    CoreReader reader;
    State state;
    reader.Read(terminal, state);

    const_cast<core::Glyph&>(terminal.row(0).glyphs[0]) = glyph;
    EXPECT_FALSE(reader.Equals(terminal, state, Scope::All())) << glyph.bits();
  }
}

TEST(CoreReader, ShowsATornCharacter) {
  for (const int col : {0, 1, 2, 3}) {
    core::Terminal terminal = core::Terminal::Create({.cols = 4, .rows = 1}).value();
    terminal.Feed("中中");
    CoreReader reader;
    State state;
    reader.Read(terminal, state);
    ASSERT_TRUE(reader.Equals(terminal, state, Scope::All()));
    const_cast<core::Glyph&>(terminal.row(0).glyphs[col]) = core::Glyph();
    EXPECT_FALSE(reader.Equals(terminal, state, Scope::All())) << "column " << col;
    reader.Read(terminal, state);
    EXPECT_TRUE(Verify(state, Scope::All()).has_value()) << "column " << col;
  }
}

TEST(CoreReader, ChangesAreTheCursorsRowAndThoseThatTheCoreWrote) {
  const auto equal_after = [](std::string_view bytes, int spoiled_row) {
    core::Terminal terminal = core::Terminal::Create({.cols = 4, .rows = 3}).value();
    terminal.TakeChangedRows();
    terminal.Feed(bytes);
    CoreReader reader;
    State state;
    reader.Read(terminal, state);
    state.screen[spoiled_row].cells[3].text = U"x";
    return reader.ChangesEqual(terminal, state, Scope::All());
  };
  EXPECT_FALSE(equal_after("a\n", 0));
  EXPECT_FALSE(equal_after("a\n", 1));
  EXPECT_TRUE(equal_after("a\n", 2));
}

TEST(CoreReader, GivesStylesInTheCheckersNumbering) {
  core::Terminal terminal;
  terminal.Feed("\x1b[2;53;4:3;91;48;5;1;58:2::1:2:3m");
  State state;
  CoreReader().Read(terminal, state);
  const Style expected = {.foreground = Color::Of(Color::Kind::kNamed, 9),
                          .background = Color::Of(Color::Kind::kPalette, 1),
                          .underline_color = Color::Of(Color::Kind::kRgb, 0x010203),
                          .attributes = kDim | kOverline,
                          .underline = Underline::kCurly};
  EXPECT_EQ(state.cursor.pen, expected);
}

}  // namespace
}  // namespace gridcheck
