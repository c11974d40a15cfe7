// What the recordings of xterm leave out: wide characters, colours and the choices of the rules.

#include "impl/internal/testing.h"

namespace gridcheck::core {
namespace {

std::string RowAfter(const std::string& bytes) { return Fed(8, 1, bytes).row(0).Text(); }

TEST(Areas, AnEdgeErasesTheWideCharacterThatItCuts) {
  EXPECT_EQ(RowAfter("中文字\033[42;1;2;1;3$x"), " ** 字");
  EXPECT_EQ(RowAfter("中文字\033[1;2;1;3${"), "    字");
  EXPECT_EQ(RowAfter("中文字\033[1;2;1;5;1;1;4$v"), "中  文");
  EXPECT_EQ(RowAfter("中文字\033[2G\033['~"), " 文字");
}

TEST(Areas, ACopyTakesClustersAlong) {
  EXPECT_EQ(ScreenOf(Fed(4, 2, "e\u0301x\033[1;1;1;2;1;2;2$v")), (Lines{"e\u0301x", " e\u0301x"}));
}

TEST(Areas, OnlyNarrowCharactersFill) {
  EXPECT_EQ(RowAfter("\033[233;1;1;1;2$x"), "éé");
  EXPECT_EQ(RowAfter("\033[$x\033[10$x\033[150$x\033[769$x\033[20013$x\033[55296$x"), "");
}

TEST(Areas, AFillTakesThePenAndAnEraseItsBackground) {
  const Terminal terminal = Fed(2, 1, "\033[1;41m\033[42$x\033[1;2$z");
  EXPECT_EQ(terminal.row(0)[0].style, terminal.state().cursor.pen);
  EXPECT_EQ(terminal.row(0)[1].style, Style{.background = Color::Named(1)});
}

TEST(Areas, AWideCharacterIsRestyledWithItsLeftHalf) {
  const Terminal terminal = Fed(4, 1, "中文\033[1;2;1;3;1$r");
  EXPECT_FALSE(terminal.row(0)[1].style.has(kBold));
  EXPECT_TRUE(terminal.row(0)[3].style.has(kBold));
}

TEST(Protection, OutlivesEverySgr) {
  EXPECT_EQ(RowAfter("a\033[1\"qb\033[0mc\033[58:5:1md\033[59me\033[0\"qf\033[?2K"), " bcde");
}

TEST(Protection, IsPartOfAStyleButOfNoColour) {
  const Style style = Fed(2, 1, "\033Va").row(0)[0].style;
  EXPECT_TRUE(style.is_protected());
  EXPECT_NE(style, Style{});
  EXPECT_EQ(style.underline_color, Color());
  EXPECT_EQ(style.underline_color.kind(), Color::Kind::kDefault);
}

TEST(Charsets, TheUnitedKingdomSetHasAPoundSign) { EXPECT_EQ(RowAfter("\033(Aa#"), "a£"); }

TEST(Charsets, ASingleShiftWaitsForACharacterWithAWidth) {
  EXPECT_EQ(RowAfter("a\033*0\033N\u0301qq"), "a\u0301─q");
}

}  // namespace
}  // namespace gridcheck::core
