// The rules on which the xterm recordings are silent.

#include <gtest/gtest.h>

#include "model/base/cat.h"
#include "model/extensions/log.h"
#include "model/ops/op_table.h"
#include "model/reference/reference.h"

namespace gridcheck {
namespace {

class Played {
 public:
  Played(Size size, std::string bytes, RowLog* log = nullptr) {
    reference_.Reset({.size = size}, {}, log);
    reference_.Apply(Op::WithText(OpKind::kBytes, std::move(bytes)));
  }
  Played& Resize(int cols, int rows) {
    reference_.Apply(Op::Of(OpKind::kResize, cols, rows));
    return *this;
  }

  // The history, the screen, the cursor, and `!` for a pending wrap.
  std::string Text() const {
    const State& state = reference_.state();
    std::string text;
    for (const Row& row : state.history) text += "(" + RowText(row) + ")";
    for (const Row& row : state.screen) text += "[" + RowText(row) + "]";
    return Cat(text, state.cursor.at.row, ",", state.cursor.at.col,
               state.cursor.pending_wrap ? "!" : "");
  }
  const Reference& reference() const { return reference_; }

 private:
  Reference reference_;
};

Style PenAfter(const std::string& parameters) {
  return Played({1, 1}, "\x1b[" + parameters + "m").reference().state().cursor.pen;
}

TEST(GridPen, ReadsEveryFormOfColor) {
  const Style rgb = {.foreground = Color::Of(Color::Kind::kRgb, 0x010203)};
  EXPECT_EQ(PenAfter("38;2;1;2;3"), rgb);
  EXPECT_EQ(PenAfter("38:2:1:2:3"), rgb);
  EXPECT_EQ(PenAfter("38:2::1:2:3"), rgb);
  EXPECT_EQ(PenAfter("38;2::1:2:3"), rgb);
  EXPECT_EQ(PenAfter("38;2;1:2;3:1"), rgb);
  EXPECT_EQ(PenAfter("38;2:1;2;3"), Style{.attributes = kDim | kItalic});
  EXPECT_EQ(PenAfter("48;5;"), Style{.background = Color::Of(Color::Kind::kPalette, 0)});
  EXPECT_EQ(PenAfter("38;2;1;256;3;1"), Style{.attributes = kBold});
  EXPECT_EQ(PenAfter("38;9;1"), Style{.attributes = kBold});
}

TEST(GridPen, SetsAndClearsAttributes) {
  EXPECT_EQ(PenAfter("1;2;3;22"), Style{.attributes = kItalic});
  EXPECT_EQ(PenAfter("4:3;4:6;1:1"), Style{.underline = Underline::kCurly});
  EXPECT_EQ(PenAfter("1;"), Style{});
}

TEST(GridGraphemes, JoinOnlyUnderMode2027) {
  EXPECT_EQ(Played({8, 1}, "👍🏽").Text(), "[👍🏽]0,4");
  EXPECT_EQ(Played({8, 1}, "\x1b[?2027h👍🏽").Text(), "[👍🏽]0,2");
  EXPECT_EQ(Played({8, 1}, "\x1b[?2027h🇩🇪🇫").Text(), "[🇩🇪🇫]0,3");
}

TEST(GridGraphemes, WideningWrapsOrIsDropped) {
  EXPECT_EQ(Played({3, 2}, "\x1b[?2027hab❤\uFE0F").Text(), "[ab][❤\uFE0F]1,2");
  EXPECT_EQ(Played({3, 2}, "\x1b[?2027h\x1b[?7lab❤\uFE0F").Text(), "[ab❤][]0,2!");
}

TEST(GridReflow, KeepsTheCursorWithItsText) {
  EXPECT_EQ(Played({4, 2}, "abcdef").Resize(6, 2).Text(), "[abcdef][]0,5!");
  EXPECT_EQ(Played({4, 2}, "abcdef\b\b").Resize(2, 2).Text(), "(ab)[cd][ef]1,0");
  EXPECT_EQ(Played({4, 2}, "abc中").Resize(5, 2).Text(), "[abc中][]0,4!");
  EXPECT_EQ(Played({4, 2}, "a中b").Resize(1, 2).Resize(4, 2).Text(), "[a中b][]0,3!");
}

TEST(GridReflow, PullsHistoryBackOnlyIntoAFullScreen) {
  EXPECT_EQ(Played({4, 2}, "a\r\nb\r\nc").Resize(4, 3).Text(), "[a][b][c]2,1");
  EXPECT_EQ(Played({4, 2}, "a\r\nb\r\nc\x1b[H\x1b[J").Resize(4, 3).Text(), "(a)[][][]0,0");
}

TEST(GridReflow, CropsTheAlternateScreen) {
  EXPECT_EQ(Played({4, 2}, "\x1b[?1049hab中c").Resize(3, 1).Text(), "[ab]0,1");
}

TEST(GridLog, JoinsWrapsKeepsClearsAndLeavesOutTheAlternateScreen) {
  RowLog log;
  const Played played({4, 2}, "abc中\r\n1%\r99%\r\n\x1b[H\x1b[2Jend\x1b[?1049hvi", &log);
  log.OnCleared(played.reference().state().main_screen());
  EXPECT_EQ(log.text(), "abc中\n99%\nend\n");
  EXPECT_EQ(played.reference().rows_scrolled_off(), 2);
}

}  // namespace
}  // namespace gridcheck
