// The readers of what a terminal sends back.

#include <gtest/gtest.h>

#include <string>
#include <vector>

#include "properties/internal/probes/tiny_case.h"
#include "properties/internal/subjects/live/readback.h"
#include "properties/internal/subjects/live/reply_stream.h"
#include "properties/internal/subjects/live/screen_dumps.h"

namespace gridcheck {
namespace {

TEST(ReplyStream, CutsAtFencesAndNotAtAProgramsOwnQueries) {
  ReplyStream stream;
  stream.Feed("key\x1b[9;9R\x1b[?6c\x1bP1$r1;2r\x1b\\\x1b[2;3R\x1b[?6c\x1b[?");
  EXPECT_TRUE(stream.batches().empty());
  stream.Feed("6c\x1b\x1b[18446744073709551615;0R\x1b[?6c\x1b[?6c");
  ASSERT_EQ(stream.batches().size(), 2U);
  EXPECT_TRUE(
      (stream.batches()[0] == Batch{{"\x1b[9;9R", "\x1b[?6c", "\x1bP1$r1;2r\x1b\\"}, {1, 2}}));
  EXPECT_TRUE((stream.batches()[1] == Batch{{}, {999'999, -1}}));
}

TEST(ScreenDumps, ATabStandsForAnyBlanksButForNothingElse) {
  EXPECT_TRUE(CouldBe("a\tb\t", "a  b"));
  EXPECT_FALSE(CouldBe("a\tb", "ab"));
  EXPECT_FALSE(CouldBe("中\tb", "中  c"));
  EXPECT_FALSE(CouldBe("a\t", "a  b"));
  EXPECT_FALSE(CouldBe("a b\tc", "a  b c"));
}

TEST(ScreenDumps, JoinedRowsMayLackANewlineButNoTextAndNoIndent) {
  EXPECT_TRUE(CouldBe("abcd\n e\n\n", "ab\ncd\n e"));
  EXPECT_TRUE(CouldBe("a  c", "a\n c"));
  EXPECT_FALSE(CouldBe("ac", "a\n c"));
  EXPECT_FALSE(CouldBe("a\n  c", "a\n c"));
  EXPECT_FALSE(CouldBe("a\n\nc", "a\nc"));
  EXPECT_FALSE(CouldBe("abc", "ab\ncd"));
}

TEST(ScreenDumps, ALineIsCutAtTheWidthAndNotInACharacter) {
  using Rows = std::vector<std::string>;
  EXPECT_EQ(LaidOut("中\tb", 20), Rows{"中      b"});
  EXPECT_EQ(LaidOut("abc中de\u0301f", 4), (Rows{"abc", "中de\u0301", "f"}));
  EXPECT_EQ(LaidOut("a\tb", 4), Rows{"a  b"});
}

TEST(Registers, MarginsWithoutNumbersAreTheWholeScreen) {
  Registers seen = FreshRegisters({10, 5});
  ReadRegisters({{"\x1bP1$r2;3r\x1b\\"}}, seen);
  EXPECT_EQ(seen.margins, (Margins{1, 2, 0, 9}));
  ReadRegisters({{"\x1bP1$rr\x1b\\"}}, seen);
  EXPECT_EQ(seen.margins, (Margins{0, 4, 0, 9}));
}

TEST(Sight, JoinedLinesAreTakenForTheExpectedRowsOnlyIfTheyFit) {
  const State expected = EndState(TinyCase(R"(print "ab" | nel | print "cd")").value(), Policy());
  const auto matches = [&](std::vector<std::string> lines, bool joined) {
    Sight sight;
    sight.seen = EndState(TinyCase("cr").value(), Policy());
    sight.covered = {Field::kText};
    sight.lines = std::move(lines);
    sight.lines_are_joined = joined;
    return sight.Matches(expected, Scope::All(), SIZE_MAX);
  };
  EXPECT_TRUE(matches({"abcd", "", ""}, true));
  EXPECT_FALSE(matches({"abcd", "", ""}, false));
  EXPECT_FALSE(matches({"abc", "", ""}, true));
  EXPECT_TRUE(matches({"ab", "cd", ""}, false));
}

TEST(ScreenDumps, KittysSoftAndHardRowEndsAreBothNewlines) {
  EXPECT_EQ(TextFromKitty("\x1bP@kitty-cmd{\"data\":\"a\\rb\\r\\nc\"}\x1b\\"), "a\nb\nc");
  EXPECT_FALSE(TextFromKitty("\x1bP@kitty-cmd{\"ok\":false}\x1b\\"));
}

TEST(ScreenDumps, XtermsPrintGivesCellsWrapsAndHistory) {
  State state;
  state.size = {4, 2};
  const std::string top = "\x1b#5中\uFFFF\x1b[0;1me\u0301\x1b[0m\r";
  ASSERT_TRUE(ReadXtermPrint("\f" + top + "b\r\fb\r\n\fold\r\n" + top + "b\r\f", state).ok());
  EXPECT_EQ(RowText(state.screen[0]), "中e\u0301");
  EXPECT_EQ(state.screen[0].cells[1].width, 0);
  EXPECT_EQ(state.screen[0].cells[2].style.attributes, kBold);
  EXPECT_EQ(state.screen[0].wrap, Wrap::kPlain);
  EXPECT_EQ(state.screen[1].wrap, Wrap::kNone);
  ASSERT_EQ(state.history.size(), 1U);
  EXPECT_EQ(RowText(state.history[0]), "old");
  EXPECT_FALSE(ReadXtermPrint("\fa\r\fa\r\fa\r\f", state).ok());
}

}  // namespace
}  // namespace gridcheck
