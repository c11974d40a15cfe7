#include "gridcheck/core/snapshot.h"

#include "impl/internal/testing.h"

namespace gridcheck::core {
namespace {

// The `snapshot` and `reveal` properties compare whole states. These pin how rare ones are written.
void ExpectRestored(int cols, int rows, std::string_view bytes, bool needs_private_string) {
  SCOPED_TRACE(testing::PrintToString(bytes));
  const Terminal original = Fed(cols, rows, bytes);
  const std::string snapshot = Snapshot(original);
  const Terminal restored = Fed(cols, rows, snapshot);
  EXPECT_EQ(snapshot.find("gridcheck") != std::string::npos, needs_private_string);
  EXPECT_EQ(ScreenOf(restored), ScreenOf(original));
  EXPECT_EQ(restored.row(rows - 1).wrap, original.row(rows - 1).wrap);
  EXPECT_EQ(restored.state().cursor, original.state().cursor);
  EXPECT_EQ(restored.state().saved_cursors, original.state().saved_cursors);
  EXPECT_EQ(restored.state().mark_target, original.state().mark_target);
  EXPECT_EQ(restored.state().tab_stops, original.state().tab_stops);
  EXPECT_EQ(restored.state().modes, original.state().modes);
  EXPECT_EQ(restored.state().keyboard_stacks, original.state().keyboard_stacks);
  EXPECT_EQ(restored.state().colors, original.state().colors);
  EXPECT_EQ(Snapshot(restored), snapshot);
}

TEST(Snapshot, PlainStatesReadPlainly) {
  EXPECT_EQ(Snapshot(Fed(10, 3, "\033[1mab\033[m\r\n")),
            "\033]2;\033\\\033[0;1mab\033[0m\r\n\033[2;1H");
}

TEST(Snapshot, RareStatesTakeOrdinarySequences) {
  ExpectRestored(10, 2, "0123456789\033[Z\0337", false);          // A pending wrap in mid-row.
  ExpectRestored(6, 2, "\033[?69h\033[1;3sabc\033[?69l", false);  // One from a former margin.
  ExpectRestored(12, 1, "a\t\033[3g", false);                     // A mark target left behind.
  ExpectRestored(3, 1, "\033[?7labc中", false);                   // A target, but no pending wrap.
  ExpectRestored(4, 1, "bcd\r\033[4ha", false);                   // An open cluster in insert mode.
  ExpectRestored(2, 3, "\033[1;2r\033[3Ha中", false);             // A padded mark on the last row.
  ExpectRestored(3, 1, "\033[?69h\033[1;2sabc", false);           // A mark on the only row.
  ExpectRestored(4, 4, "\033[?6h\0337\033[3;4r\0338", false);     // Above the margins under DECOM.
  ExpectRestored(6, 1, "❤\uFE0F\033[?2027h❤\uFE0F🇯🇵", false);
}

TEST(Snapshot, KeepsSettings) {
  ExpectRestored(4, 2, "\033[>4;2m\033[>1u\033[?1007h\033[?25l\033]4;9;#123\a\033]11;#456\a",
                 false);
  ExpectRestored(4, 2, "\033[62;1\"p\033[>1u\033[?47h\033[>2u", false);
  ExpectRestored(4, 2, "\033(0\033Nq", false);  // An open cluster that came by a single shift.
}

TEST(Snapshot, TakesAwayTheTitleThatRisLeaves) {
  EXPECT_EQ(Fed(4, 2, "\033]2;A\a\033c" + Snapshot(Fed(4, 2, ""))).state().title, "");
}

TEST(Snapshot, KeepsTheSizeThroughColumnMode) {
  Terminal original = Fed({.allow_resize = true}, "\033[?40;3h\033[8;5;10t");
  const Terminal restored = Fed(original.options(), Snapshot(original));
  EXPECT_EQ(restored.state().cols, 10);
  EXPECT_TRUE(restored.state().modes.columns_132);
}

TEST(Snapshot, TheResidueTakesThePrivateString) {
  ExpectRestored(2, 2, "ab\0337\0338", true);                       // Pending, with no target.
  ExpectRestored(4, 4, "\033[3;4r\033[?6;45h\033[B\033[8D", true);  // Out by a reverse wrap.
  ExpectRestored(4, 2, "\033Va\033[!p", true);  // A protected cell that no erase spares.
}

TEST(Snapshot, ThePrivateStringStaysOnTheScreen) {
  for (const std::string fields :
       {"gridcheck1;3;1;1", "gridcheck1;1;0;1", "gridcheck1", "gridcheck2;2;2;1"}) {
    EXPECT_EQ(Fed(2, 2, "\033]7379;" + fields + "\a").state().cursor, Cursor{}) << fields;
  }
}

TEST(Snapshot, TheTailComesLastOrApart) {
  const Terminal terminal = Fed(4, 1, "AB\033[3");
  EXPECT_EQ(Snapshot(terminal), Snapshot(terminal, {.unfinished = false}) + "\033[3");
}

}  // namespace
}  // namespace gridcheck::core
