#include <algorithm>
#include <random>

#include "impl/internal/testing.h"

namespace gridcheck::core {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;

TEST(Terminal, CellsHaveTextWidthStyleAndLink) {
  const Terminal terminal = Fed(6, 1, "\033[1;31me\u0301\033[0;38;5;1m\033]8;id=7;http://a\a中");
  const RowView row = terminal.row(0);
  EXPECT_EQ(row[0].code_point, U'e');
  EXPECT_TRUE(row[0].rest == U"\u0301");
  EXPECT_EQ(row[0].style, (Style{.foreground = Color::Named(1), .attributes = kBold}));
  EXPECT_EQ(row[1].style.foreground, Color::Palette(1));
  EXPECT_EQ(terminal.link(row[1].style.link), (Link{"7", "http://a"}));
  EXPECT_THAT((std::vector{row[0].width, row[1].width, row[2].width}), ElementsAre(1, 2, 0));
}

TEST(Terminal, BadOptionsAreErrorsThatNameTheRange) {
  EXPECT_EQ(Terminal::Create({.cols = kMaxCols + 1}).status(),
            absl::InvalidArgumentError("the number of columns must be from 1 to 4096, not 4097"));
  for (const Options& bad : {Options{.rows = 0}, Options{.history_rows = -1},
                             Options{.cluster_code_points = 17}, Options{.engine = "abacus"}}) {
    EXPECT_TRUE(absl::IsInvalidArgument(Terminal::Create(bad).status()));
  }
}

TEST(Terminal, AnErrorChangesNothing) {
  Terminal terminal = Fed(4, 1, "ab");
  EXPECT_FALSE(terminal.Resize(0, 1).ok());
  EXPECT_FALSE(terminal.Reset({.rows = kMaxRows + 1}).ok());
  EXPECT_THAT(ScreenOf(terminal), ElementsAre("ab"));
}

TEST(Terminal, ResetForgetsEverything) {
  Terminal terminal = Fed(2, 1, "abc\033]2;title\a\033[31m\033[3");
  ASSERT_TRUE(terminal.Reset({.cols = 3, .rows = 2}).ok());
  terminal.Feed("m");
  EXPECT_THAT(ScreenOf(terminal), ElementsAre("m", ""));
  EXPECT_EQ(terminal.row(0)[0].style, Style{});
  EXPECT_EQ(terminal.history_size(), 0);
  EXPECT_EQ(terminal.state().title, "");
}

TEST(Terminal, ACopyIsIndependentAndHasNoCallbacks) {
  Terminal original = Fed(2, 1, "\033]8;;uri\aa\u0301bc\u0302\033[");
  int replies = 0;
  original.SetCallbacks({.reply = [&](std::string_view) { ++replies; }});
  Terminal copy = original;
  original.Feed("5n\033c");
  copy.Feed("5nd");
  EXPECT_EQ(replies, 1);
  EXPECT_THAT(HistoryOf(copy), ElementsAre("a\u0301b"));
  EXPECT_THAT(ScreenOf(copy), ElementsAre("c\u0302d"));
  EXPECT_EQ(copy.link(copy.row(0)[0].style.link).uri, "uri");

  original = copy;
  original.Feed("\033[5n");
  EXPECT_EQ(replies, 2);
  EXPECT_EQ(ScreenOf(original), ScreenOf(copy));
}

TEST(Terminal, ChangedRowsAreThoseTouchedSinceTheLastCall) {
  Terminal terminal = Fed(4, 4, "");
  const auto changed_by = [&](std::string_view bytes) {
    terminal.Feed(bytes);
    return terminal.TakeChangedRows();
  };
  EXPECT_THAT(changed_by(""), ElementsAre(0, 1, 2, 3));
  EXPECT_THAT(changed_by("\033[3H\033[1m"), IsEmpty());
  EXPECT_THAT(changed_by("abcde"), ElementsAre(2, 3));
  EXPECT_THAT(changed_by("\u0301"), ElementsAre(3));
  EXPECT_THAT(changed_by("\033[2;3r\033[S"), ElementsAre(1, 2));
  EXPECT_THAT(changed_by("\033[K"), ElementsAre(0));
  EXPECT_THAT(changed_by("\033[?47h"), ElementsAre(0, 1, 2, 3));
  EXPECT_THAT(changed_by("\033[?47l"), ElementsAre(0, 1, 2, 3));
}

TEST(Terminal, NoRowChangesWithoutBeingReported) {
  const Lines steps = {"ab",          "中\u0301",
                       "\u0302",      "\r\n",
                       "\033M",       "\033[2b",
                       "\033[41m",    "\033[m",
                       "\033[H",      "\033[3;2H",
                       "\033[@",      "\033[P",
                       "\033[X",      "\033[L",
                       "\033[M",      "\033[S",
                       "\033[T",      "\033[1K",
                       "\033[J",      "\033[1J",
                       "\033[2;3r",   "\033[?69h\033[2;4s",
                       "\033[!p",     "\033#8",
                       "\033c",       "\033[?1049h",
                       "\033[?1049l", "\033[8;;5t",
                       "\033[8;;6t"};
  std::minstd_rand random(1);
  Terminal terminal = Fed({.cols = 5, .rows = 4, .allow_resize = true}, "");
  int unreported = 0;
  for (int step = 0; step < 5000; ++step) {
    const Terminal before = terminal;
    terminal.Feed(steps[random() % steps.size()]);
    const std::vector<int> changed = terminal.TakeChangedRows();
    for (int index = 0; index < 4; ++index) {
      if (std::ranges::binary_search(changed, index)) continue;
      ++unreported;
      const RowView old_row = before.row(index);
      const RowView row = terminal.row(index);
      ASSERT_TRUE(row.Text() == old_row.Text() && row.wrap == old_row.wrap &&
                  std::ranges::equal(row.styles, old_row.styles))
          << "row " << index << " at step " << step;
    }
  }
  EXPECT_GT(unreported, 5000);
}

TEST(Terminal, RowsThatLeaveAreReportedEvenWithoutHistory) {
  Terminal terminal = Fed({.cols = 4, .rows = 2, .history_rows = 0}, "");
  Lines left;
  terminal.SetCallbacks({.row_left = [&](const RowView& row) { left.push_back(row.Text()); }});
  terminal.Feed("a\r\nb\r\ncdef\033[?1049hx\n\n\033[?1049l");
  EXPECT_THAT(left, ElementsAre("a"));
  ASSERT_TRUE(terminal.Resize(2, 1).ok());
  EXPECT_THAT(left, ElementsAre("a", "b", "cd"));
}

TEST(Terminal, ARowBufferKeepsNothingOfItsLastRow) {
  const Terminal wide = Fed(9, 1, "\033[41mabcde\u0301中xy\r\n");
  const Terminal narrow = Fed(6, 1, "z\r\n");
  RowBuffer buffer;
  EXPECT_EQ(wide.history_row(0, buffer).Text(), "abcde\u0301中xy");
  const RowView row = narrow.history_row(0, buffer);
  EXPECT_EQ(row.Text(), "z");
  EXPECT_EQ(std::ranges::count(row.styles, Style{}), 6);
  EXPECT_EQ(row.size(), 6);
}

TEST(Terminal, AResizeDoesNotReportHistoryAgain) {
  Terminal terminal = Fed(4, 2, "abcd\r\nb\r\nc");
  Lines left;
  terminal.SetCallbacks({.row_left = [&](const RowView& row) { left.push_back(row.Text()); }});
  ASSERT_TRUE(terminal.Resize(2, 1).ok());
  EXPECT_THAT(left, ElementsAre("b"));
  EXPECT_THAT(HistoryOf(terminal), ElementsAre("ab", "cd", "b"));
}

TEST(Terminal, TracksSettingsBesideTheGrid) {
  Terminal terminal =
      Fed(4, 1, "\033]0;a\xff\177b\033\\\033[6 q\033=\033[?25l\033[?1;1002;1004;1006;2004;2026h");
  const State& state = terminal.state();
  EXPECT_EQ(state.title, "a\uFFFDb");
  EXPECT_EQ(state.cursor_shape, CursorShape::kBar);
  EXPECT_EQ(state.modes, (Modes{.application_cursor_keys = true,
                                .cursor_visible = false,
                                .application_keypad = true,
                                .focus_events = true,
                                .bracketed_paste = true,
                                .synchronized_output = true,
                                .mouse_tracking = MouseTracking::kDrags,
                                .mouse_encoding = MouseEncoding::kSgr}));
  terminal.Feed("\033[?1000;1015l");
  EXPECT_EQ(state.modes.mouse_tracking, MouseTracking::kOff);
  EXPECT_EQ(state.modes.mouse_encoding, MouseEncoding::kSgr);
  terminal.Feed("\033c");
  EXPECT_EQ(state.modes, Modes{});
}

}  // namespace
}  // namespace gridcheck::core
