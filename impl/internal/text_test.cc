#include "gridcheck/core/text.h"

#include "gridcheck/core/snapshot.h"
#include "impl/internal/testing.h"

namespace gridcheck::core {
namespace {

TEST(Text, JoinsWrapsAcrossTheHistoryAndTheScreen) {
  const Terminal terminal = Fed(4, 2, "ab  cd \r\nefg中h");
  EXPECT_EQ(Text(terminal, {}, {terminal.end_row_number()}), "ab  cd\nefg中h\n");
  EXPECT_EQ(Text(terminal, {0, 1}, {1, 1}), "b  c");
  EXPECT_EQ(Text(terminal, {0, 4}, {2, 0}), "cd\n");
  EXPECT_EQ(Text(terminal, {1, 0}, {1, 3}), "cd ");
  EXPECT_EQ(Text(terminal, {2, 2}, {3, 1}), "g中");
  EXPECT_EQ(Text(terminal, {3, 1}, {INT64_MAX, 9}), "h\n");
  EXPECT_EQ(Text(terminal, {2, 0}, {1, 0}), "");
  EXPECT_EQ(Text(terminal, {0, 3}, {0, -1}), "");
}

TEST(Text, DoesNotJoinTheHistoryToTheAlternateScreen) {
  EXPECT_EQ(Text(Fed(2, 1, "abc\033[?1049h\rx"), {}, {9}), "ab\nx\n");
}

TEST(RowNumbers, StayPutSoThatAHostCanAskForWhatIsNew) {
  Terminal terminal = Fed({.cols = 4, .rows = 2, .history_rows = 2}, "1\r\n2\r\n3\r\n");
  const Place seen = terminal.cursor_place();
  terminal.Feed("4\r\n5\r\nlast");
  EXPECT_EQ(terminal.first_row_number(), 2);
  EXPECT_EQ(Text(terminal, seen, terminal.cursor_place()), "4\n5\nlast");
  ASSERT_TRUE(terminal.Resize(4, 3).ok());
  EXPECT_EQ(Text(terminal, seen, terminal.cursor_place()), "4\n5\nlast");
  terminal.Feed("\033[3J");
  EXPECT_EQ(terminal.first_row_number(), 3);
  EXPECT_EQ(Text(terminal, {}, terminal.cursor_place()), "4\n5\nlast");
}

TEST(RowNumbers, CountTheRowsThatARepeatSkips) {
  for (const char* start : {"a", "中", "\033[1;2r\033[3Ha", "\033[2;3ra", "\033[?47ha"}) {
    const auto place = [&](std::string_view engine) {
      const Options options = {.cols = 5, .rows = 3, .history_rows = 2, .engine = engine};
      return Fed(options, std::string(start) + "\033[999b").cursor_place();
    };
    EXPECT_EQ(place(""), place(kPlainEngine)) << start;
  }
}

TEST(StyledRow, PrintsTheRowAndRestoresThePen) {
  const Terminal terminal = Fed(9, 1, "a\033[1;31m中\033]8;;u\a\033[mc");
  EXPECT_EQ(StyledRow(terminal, terminal.row(0)),
            "a\033[0;1;31m中\033]8;;u\033\\\033[0mc\033]8;;\033\\");
}

TEST(Changes, AScrollIsAHintAndNotEveryRow) {
  Terminal terminal = Fed(4, 5, "\033[2;5r\033[5H");
  EXPECT_EQ(terminal.TakeChanges().rows.size(), 5);
  terminal.Feed("a\n\n");
  const Changes changes = terminal.TakeChanges();
  EXPECT_EQ((std::array{changes.scrolled, changes.top, changes.bottom}), (std::array{2, 1, 4}));
  EXPECT_THAT(changes.rows, testing::ElementsAre(2, 3, 4));
  terminal.Feed("\n\033[r\033[S");
  EXPECT_EQ(terminal.TakeChanges().scrolled, 0);
}

TEST(Snapshot, CanCapItsHistory) {
  const Terminal terminal = Fed(4, 1, "1\r\n2\r\n3\r\n4");
  EXPECT_EQ(HistoryOf(Fed(4, 1, Snapshot(terminal, {.history_rows = 2}))), (Lines{"2", "3"}));
  EXPECT_EQ(HistoryOf(Fed(4, 1, Snapshot(terminal, {.history_rows = 0}))), Lines());
}

TEST(Snapshot, CanResetAUsedTerminal) {
  const Terminal wanted = Fed(4, 2, "new");
  const Terminal used = Fed(4, 2,
                            "\033]2;t\a\033[22t\033]11;#123456\a\033[?40;3;1007h\033[?3;7;1007s"
                            "\033[?19l\033[?1049hold\033[62\"p\033]2;unfinished" +
                                Snapshot(wanted, {.reset = true}));
  EXPECT_EQ(Snapshot(used), Snapshot(wanted));
}

}  // namespace
}  // namespace gridcheck::core
