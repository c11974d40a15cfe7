#include "model/state/diff.h"

#include <gtest/gtest.h>

#include "model/ops/op_table.h"
#include "model/reference/reference.h"

namespace gridcheck {
namespace {

State StateAfter(std::string bytes) {
  Reference reference;
  reference.Reset({.size = {4, 2}});
  reference.Apply(Op::WithText(OpKind::kBytes, std::move(bytes)));
  return reference.state();
}

std::string FirstDifference(std::string expected, std::string actual, Scope scope = Scope::All()) {
  const auto found = Diff(StateAfter(std::move(expected)), StateAfter(std::move(actual)), scope);
  return found.empty() ? "" : found[0].Path() + " " + found[0].expected + " " + found[0].actual;
}

TEST(Diff, NamesThePathAndBothValues) {
  EXPECT_EQ(FirstDifference("ab", "ac"), R"(screen[0][1].text "b" "c")");
  EXPECT_EQ(FirstDifference("\x1b[1ma", "a"), "screen[0][0].bold true false");
  EXPECT_EQ(FirstDifference("abcde", "abcd\r\ne"), "screen[0].wrap soft none");
  EXPECT_EQ(FirstDifference("\n\n", "\n"), "history.size 1 0");
  EXPECT_EQ(FirstDifference("a\n\n", "b\n\n"), R"(history[0][0].text "a" "b")");
  EXPECT_EQ(FirstDifference("abcd", "abcd\x1b[C"), "cursor.pending_wrap true false");
  EXPECT_EQ(FirstDifference("\x1b[41m", ""), "pen.background red default");
  EXPECT_EQ(FirstDifference("\x1b[4h", ""), "modes.insert_mode true false");
  EXPECT_EQ(FirstDifference("\0337", ""), "saved[0].present true false");
  EXPECT_EQ(FirstDifference("\x1b[3g", ""), "tab_stops [] [0]");
}

TEST(Diff, ComparesClustersAndLinksByTheirText) {
  EXPECT_EQ(FirstDifference("a\u0301", "b\u0301\ra\u0301"), "");
  EXPECT_EQ(FirstDifference("a\u0301", "a\u0302"), R"(screen[0][0].text "a\u{301}" "a\u{302}")");
  EXPECT_EQ(FirstDifference("\x1b]8;;a\a", "\x1b]8;;b\a"), R"(pen.link ";a" ";b")");
}

TEST(Diff, KeepsToTheScope) {
  EXPECT_EQ(FirstDifference("\x1b[1ma\n", "a", {Field::kText}), "");
  EXPECT_EQ(FirstDifference("a中", "a", {Field::kText}), R"(screen[0].text "a中" "a")");
  EXPECT_EQ(FirstDifference("\x1b[31m", "\x1b[38;5;1m"), "pen.foreground red 1");
  EXPECT_EQ(FirstDifference("\x1b[31m", "\x1b[38;5;1m", Scope::All().Without({Field::kColorForm})),
            "");
}

TEST(Diff, TellsG2AndG3ApartOnlyWhereTheyAreShown) {
  EXPECT_EQ(FirstDifference("\x1b*0\x1bn", "", {Field::kCharsets}), "");
  EXPECT_EQ(FirstDifference("\x1b*0", "", {Field::kG2G3}), "cursor.g2 DEC graphics ASCII");
  EXPECT_EQ(FirstDifference("\x1b(0", "", {Field::kCharsets}), "cursor.g0 true false");
}

TEST(Verify, FindsWhatNoTerminalMayShow) {
  const auto broken = [](void (*spoil)(State&)) {
    State state = StateAfter("中");
    spoil(state);
    return Verify(state, Scope::All()).value_or(Difference()).Path();
  };
  EXPECT_EQ(broken([](State&) {}), "");
  EXPECT_EQ(broken([](State& s) { s.screen[0].cells[1] = {}; }), "invariant.screen[0][0].width");
  EXPECT_EQ(broken([](State& s) { s.screen[0].cells[0] = {}; }), "invariant.screen[0][1].width");
  EXPECT_EQ(broken([](State& s) { s.screen[1].cells.clear(); }), "invariant.screen[1].size");
  EXPECT_EQ(broken([](State& s) { s.cursor.at.col = 4; }), "invariant.cursor");
  EXPECT_EQ(broken([](State& s) { s.margins.top = 2; }), "invariant.margins");
}

TEST(Diff, GivesTypedPlaces) {
  const Difference found = Diff(StateAfter("\n a"), StateAfter("\n b"), Scope::All())[0];
  EXPECT_EQ(found, (Difference{Flaw::kWrongValue, Area::kScreen, Field::kText, 1, 1, "", "\"a\"",
                               "\"b\""}));
  EXPECT_EQ(found.Shape(), "screen[][].text");
}

// Each binding fails to compile when its structure gains a member. Give that member a row in the
// field table, and then count it here.
TEST(FieldTable, HasARowForEveryMember) {
  const auto rows = [](Scope scope) { return NamesOf(scope).size(); };
  [[maybe_unused]] const auto [text, width, style] = Cell();
  EXPECT_EQ(rows(FieldsOf<Cell>()), 2);
  [[maybe_unused]] const auto [cells, wrap] = Row();
  EXPECT_EQ(rows(FieldsOf<Row>()), 2);
  [[maybe_unused]] const auto [fg, bg, underline_color, attributes, underline, link] = Style();
  EXPECT_EQ(rows(FieldsOf<Style>()), 15);
  [[maybe_unused]] const auto [at, pending_wrap, origin_mode, pen, charsets] = Cursor();
  EXPECT_EQ(rows(FieldsOf<Cursor>()), 6);
  [[maybe_unused]] const auto [title, shape, visible, keypad, private_modes, other_modes,
                               saved_modes, level, other_keys, keyboard_flags, keyboard_stacks,
                               titles] = Settings();
  EXPECT_EQ(rows(FieldsOf<Settings>()), 12);
  [[maybe_unused]] const auto [size, cursor, saved, margins, modes, tabs, target, repeatable,
                               report, replies, single_shift, guard, extent, settings] =
      Registers();
  EXPECT_EQ(rows(FieldsOf<Registers>()), 10);
  EXPECT_EQ(rows(FieldsOf<Modes>()), sizeof(Modes) / sizeof(bool));

  struct KnownState : Registers {
    std::vector<Row> screen;
    std::vector<Row> hidden_screen;
    std::deque<Row> history;
    bool history_hidden;
    std::array<std::string, 2> far_numbers;
  };
  EXPECT_EQ(sizeof(State), sizeof(KnownState));
}

}  // namespace
}  // namespace gridcheck
