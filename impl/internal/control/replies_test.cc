#include "impl/internal/testing.h"

namespace gridcheck::core {
namespace {

TEST(Replies, AttributesStatusAndSize) {
  EXPECT_EQ(RepliesTo("\033[c"), "\033[?64;6;21;22;28c");
  EXPECT_EQ(RepliesTo("\033Z", {.allow_resize = true}), "\033[?64;1;6;21;22;28c");
  EXPECT_EQ(RepliesTo("\033[>c"), "\033[>41;379;0c");
  EXPECT_EQ(RepliesTo("\033[5n"), "\033[0n");
  EXPECT_EQ(RepliesTo("\033[18t"), "\033[8;5;10t");
}

TEST(Replies, TheCursorCountsFromTheMarginsUnderOriginMode) {
  EXPECT_EQ(RepliesTo("\033[2;4r\033[3;5H\033[6n"), "\033[3;5R");
  EXPECT_EQ(RepliesTo("\033[2;4r\033[?69;6h\033[3;8s\033[2;2H\033[6n\033[?6n"),
            "\033[2;2R\033[?2;2;1R");
}

TEST(Replies, ModesAreSetResetOrUnknown) {
  EXPECT_EQ(RepliesTo("\033[4h\033[4$p\033[20$p\033[6$p"), "\033[4;1$y\033[20;2$y\033[6;0$y");
  EXPECT_EQ(RepliesTo("\033[2h\033[2$p\033[7$p\033[?8h\033[?8$p"),
            "\033[2;1$y\033[7;4$y\033[?8;4$y");
  EXPECT_EQ(RepliesTo("\033[?7$p\033[?2027$p\033[?4242$p"),
            "\033[?7;1$y\033[?2027;2$y\033[?4242;0$y");
  EXPECT_EQ(RepliesTo("\033[?1049;1006h\033[?47$p\033[?1048$p\033[?6$p\033[?1006$p\033[?9$p"),
            "\033[?47;1$y\033[?1048;2$y\033[?6;2$y\033[?1006;1$y\033[?9;2$y");
}

TEST(Replies, Settings) {
  EXPECT_EQ(RepliesTo("\033[2;4r\033P$qr\033\\\033P$qs\033\\"),
            "\033P1$r2;4r\033\\\033P1$r1;10s\033\\");
  EXPECT_EQ(RepliesTo("\033[1;4:3;91;48:5:200m\033P$qm\033\\"),
            "\033P1$r0;1;4:3;91;48;5;200m\033\\");
  EXPECT_EQ(RepliesTo("\033[5 q\033P$q q\033\\"), "\033P1$r5 q\033\\");
}

TEST(Replies, SettingsThatOnlyLaterXtermsReportRightly) {
  EXPECT_EQ(RepliesTo("\033[2*x\033P$q*x\033\\\033P$q$}\033\\"),
            "\033P1$r2*x\033\\\033P1$r0$}\033\\");
  EXPECT_EQ(RepliesTo("\033[27t\033P$qt\033\\", {.allow_resize = true}), "\033P1$r27t\033\\");
}

TEST(Replies, TheHostNamesTheVersion) {
  EXPECT_EQ(RepliesTo("\033[>q"), "\033P>|gridcheck\033\\");
  std::string version = "mine(1.2), at some length";
  const Terminal copy = Terminal(Fed({.version = version}, ""));
  version.assign(version.size(), 'x');
  EXPECT_EQ(RepliesTo("\033[>q", copy.options()), "\033P>|mine(1.2), at some length\033\\");
  EXPECT_FALSE(Terminal::Create({.version = "a\n"}).ok());
}

TEST(Replies, Mode2048ReportsEachSize) {
  Terminal terminal = Fed(10, 3, "");
  Lines replies;
  terminal.SetCallbacks({.reply = [&](std::string_view reply) { replies.emplace_back(reply); }});
  terminal.Feed("\033[?2048h");
  ASSERT_TRUE(terminal.Resize(20, 4).ok());
  terminal.Feed("\033[?2048l");
  ASSERT_TRUE(terminal.Resize(5, 5).ok());
  EXPECT_EQ(replies, (Lines{"\033[48;3;10;0;0t", "\033[48;4;20;0;0t"}));
}

TEST(Replies, XtgettcapKnowsNoCapability) {
  EXPECT_EQ(RepliesTo("\033P+q544e\033\\"), "\033P0+r\033\\");
}

TEST(Replies, KittysKeyboardFlagsNeedTheOptIn) {
  EXPECT_EQ(RepliesTo("\033[>5u\033[?u"), "");
  EXPECT_EQ(RepliesTo("\033[>5u\033[?u", {.kitty_keyboard = true}), "\033[?5u");
}

TEST(Replies, NeverHoldTheStreamsText) {
  EXPECT_EQ(RepliesTo("\033P$qsome text\033\\"), "\033P0$r\033\\");
  EXPECT_EQ(RepliesTo("\033]2;some text\a\033[21t\033[20t\005\033]52;c;?\a"), "");
}

// The sums are those that xterm 379 gave.
TEST(Replies, ChecksumsNeedTheOptIn) {
  const Options allowed = {.cols = 10, .rows = 3, .allow_checksums = true};
  EXPECT_EQ(RepliesTo("a\033[1;1;1;1;1;1*y"), "");
  EXPECT_EQ(RepliesTo("a\033[7;1;1;1;2;3*y", allowed), "\033P7!~FF9F\033\\");
  EXPECT_EQ(RepliesTo("a\033[1;1;2;1;2;3*y", allowed), "\033P1!~FFE0\033\\");
  EXPECT_EQ(RepliesTo(" a b\033[1;1;1;2;1;4*y", allowed), "\033P1!~FF1D\033\\");
  EXPECT_EQ(RepliesTo("\033[1;4ma\033[1;1;1;1;1;1*y", allowed), "\033P1!~FF0F\033\\");
}

TEST(Replies, ResizingNeedsTheOptInAndKeepsToTheLimits) {
  EXPECT_EQ(RepliesTo("\033[8;3;7t\033[18t"), "\033[8;5;10t");
  Terminal terminal = Fed({.cols = 10, .rows = 5, .allow_resize = true}, "");
  std::vector<std::pair<int, int>> sizes;
  terminal.SetCallbacks({.resized = [&](int cols, int rows) { sizes.emplace_back(cols, rows); }});
  terminal.Feed("\033[8;3;7t\033[8;9999;9999t\033[8;;20t");
  EXPECT_EQ(sizes, (std::vector<std::pair<int, int>>{{7, 3}, {20, 3}}));
  EXPECT_EQ(terminal.state().cols, 20);
}

}  // namespace
}  // namespace gridcheck::core
