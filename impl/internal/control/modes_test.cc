#include "impl/internal/testing.h"

namespace gridcheck::core {
namespace {

TEST(Modes, SoftResetEndsGraphemeClusters) {
  EXPECT_EQ(RepliesTo("\033[?2027h\033[!p\033[?2027$p"), "\033[?2027;2$y");
}

TEST(Modes, ColumnModeNeedsMode40AndResizesOnlyIfAllowed) {
  const Options allowed = {.cols = 10, .rows = 2, .allow_resize = true};
  EXPECT_EQ(ScreenOf(Fed(allowed, "a\033[?3hb")), (Lines{"ab", ""}));
  EXPECT_EQ(Fed(allowed, "\033[?40;3h").state().cols, 132);
  EXPECT_EQ(Fed(allowed, "\033[?40;3h\033c").state().cols, 80);
  const Terminal fixed = Fed(10, 2, "\nab\033[?40;3hc");
  EXPECT_EQ(fixed.state().cols, 10);
  EXPECT_EQ(ScreenOf(fixed), (Lines{"c", ""}));
}

TEST(Modes, ColumnModeLeavesTheHistoryAlone) {
  const Terminal terminal =
      Fed({.cols = 132, .rows = 2, .allow_resize = true}, "a\r\nb\r\nc\033[41m\033[?40h\033[?3l");
  EXPECT_EQ(HistoryOf(terminal), Lines{"a"});
  EXPECT_EQ(terminal.row(1)[79].style.background, Color::Named(1));
}

TEST(Modes, ColumnModeKeepsTheHistorysPartOfALineThatItClears) {
  const Terminal terminal = Fed({.cols = 4, .rows = 1, .allow_resize = true}, "abcdef\033[?40;3h");
  EXPECT_EQ(HistoryOf(terminal), Lines{"abcd"});
}

TEST(Modes, Mode95KeepsTheScreenUnlessAVt420WasAskedFor) {
  const std::string bytes = "a\033[?40;95;3h";
  EXPECT_EQ(ScreenOf(Fed(4, 1, bytes)), Lines{"a"});
  EXPECT_EQ(ScreenOf(Fed(4, 1, "\033[64;1\"p" + bytes)), Lines{""});
  EXPECT_EQ(ScreenOf(Fed(4, 1, "\033[64;1\"p\033[65;1\"p" + bytes)), Lines{"a"});
}

TEST(Modes, TitlesStack) {
  const std::string pushed = "\033]2;a\a\033[22;0t\033]2;b\a";
  EXPECT_EQ(Fed(4, 1, pushed + "\033[23;0t").state().title, "a");
  EXPECT_EQ(Fed(4, 1, pushed + "\033[23;1t\033[23;0t").state().title, "b");
  EXPECT_EQ(Fed(4, 1, pushed + Times(kMaxSavedTitles, "\033[22t")).state().title_stack,
            Lines(kMaxSavedTitles, "b"));
}

TEST(Modes, EachScreenStacksItsKeyboardFlags) {
  const Options kitty = {.cols = 4, .rows = 1, .kitty_keyboard = true};
  EXPECT_EQ(Fed(kitty, "\033[>1u\033[>3u\033[=4;2u").state().keyboard_flags(), 7);
  EXPECT_EQ(Fed(kitty, "\033[>1u\033[>3u\033[<u").state().keyboard_flags(), 1);
  EXPECT_EQ(Fed(kitty, "\033[>1u\033[?1049h").state().keyboard_flags(), 0);
  EXPECT_EQ(Fed(kitty, "\033[>1u\033[?1049h\033[<9u\033[?1049l").state().keyboard_flags(), 1);
  EXPECT_EQ(Fed(kitty, Times(99, "\033[>1u")).state().keyboard_stacks[0].size(), kMaxKeyboardFlags);
}

TEST(Modes, KeyModifiersAreNoSgr) {
  EXPECT_EQ(RepliesTo("\033[>4;2m\033P$qm\033\\\033[?4m"), "\033P1$r0m\033\\\033[>4;2m");
}

}  // namespace
}  // namespace gridcheck::core
