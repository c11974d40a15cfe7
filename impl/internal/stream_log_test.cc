#include "gridcheck/core/stream_log.h"

#include "impl/internal/testing.h"

namespace gridcheck::core {
namespace {

StreamLog::Sink Into(std::string& text) {
  return [&text](std::string_view piece) { text += piece; };
}

std::string LogOf(std::string_view bytes, const LogOptions& how = {},
                  const Options& options = {.cols = 4, .rows = 2}) {
  std::string text;
  StreamLog log = StreamLog::Create(options, Into(text), how).value();
  log.Feed(bytes);
  log.Finish();
  log.Finish();
  return text;
}

TEST(StreamLog, JoinsSoftWraps) {
  EXPECT_EQ(LogOf("abc  def\r\n\r\nabc中 \r\n"), "abc  def\n\nabc中\n");
}

TEST(StreamLog, KeepsTheLastStateOfAProgressBar) {
  EXPECT_EQ(LogOf("1%\r50%\r100%\r\n"), "100%\n");
}

TEST(StreamLog, KeepsWhatPrecededAClear) {
  EXPECT_EQ(LogOf("a\033[H\033[2Jb\033[H\033[Jc\033cd"), "a\nb\nc\nd\n");
}

TEST(StreamLog, TakesARedrawFromTheTopRowForNoClear) {
  EXPECT_EQ(LogOf("10%\r\033[J50%\r\033[J99%\r\n"), "99%\n");
  EXPECT_EQ(LogOf("\033[Ha\r\n1%\033[A\033[G\033[Ja\r\n2%"), "a\n2%\n");
}

TEST(StreamLog, ErasesNothingWhileAWrapIsPending) {
  EXPECT_EQ(LogOf("abcd\033[Kefgh\033[Ji"), "abcdefghi\n");
  EXPECT_EQ(LogOf("abcd\033[Ke", {.erase_as_given = true},
                  {.cols = 4, .rows = 2, .erase_keeps_pending_wrap = false}),
            "abce\n");
}

TEST(StreamLog, StartsALineWhereARowWasErased) {
  EXPECT_EQ(LogOf("a%   \r\033[K$ ls"), "a%\n$ ls\n");     // As fish prompts,
  EXPECT_EQ(LogOf("a%   \r \r\033[J$ ls"), "a%\n$ ls\n");  // and as zsh does.
  EXPECT_EQ(LogOf("abcde\r\033[2Kok"), "abcd\nok\n");
  EXPECT_EQ(LogOf("$ ab \r\033[Kcd"), "$ abcd\n");  // A line editor forces a wrap.
}

TEST(StreamLog, CanDropWhatAClearWithEd3Replaces) {
  const LogOptions drop = {.drop_repainted = true};
  for (const std::string clear :
       {"\033[2J\033[3J\033[H", "\033[3J\033[H\033[2J", "\033[H\033[J\033[2J\033[3J"}) {
    EXPECT_EQ(LogOf("a\r\nb\r\nf1" + clear + "a\r\nb\r\nf2", drop), "a\nb\nf2\n");
  }
  EXPECT_EQ(LogOf("a\033[H\033[2Jb\033[3J\r\nc\033cd", drop), "a\nb\nc\nd\n");
  EXPECT_EQ(LogOf("a\033[3J", drop), "a\n");
}

TEST(StreamLog, WritesRowsThatComeBackAgainOnlyIfTheyChange) {
  const auto after = [](std::string_view edit, const LogOptions& how) {
    std::string text;
    StreamLog log = StreamLog::Create({.cols = 10, .rows = 3}, Into(text), how).value();
    log.Feed("1\r\n2\r\n3\r\n4\r\n5");
    EXPECT_EQ(text, how.hold ? "" : "1\n2\n");
    EXPECT_TRUE(log.Resize(10, 6).ok());
    log.Feed(edit);
    log.Finish();
    return text;
  };
  EXPECT_EQ(after("\033[3;1Hthree", {}), "1\n2\nthree\n4\n5\n");
  EXPECT_EQ(after("\033[2;1Htwo", {}), "1\n2\ntwo\n3\n4\n5\n");
  EXPECT_EQ(after("\033[2;1Htwo", {.hold = true}), "1\ntwo\n3\n4\n5\n");
}

TEST(StreamLog, AttachesToAHostsTerminal) {
  Terminal terminal = Fed(4, 2, "old\r\n\r\n");
  int rows_left = 0;
  terminal.SetCallbacks({.row_left = [&](const RowView& /*row*/) { ++rows_left; }});
  std::string text;
  StreamLog log = StreamLog::Attach(terminal, Into(text)).value();
  EXPECT_FALSE(StreamLog::Attach(terminal, Into(text)).ok());
  Terminal moved = std::move(terminal);
  moved.Feed("abcdefghi");
  EXPECT_EQ(text, "old\n\nabcd");
  EXPECT_EQ(log.Unfinished(), "efghi\n");
  EXPECT_EQ(rows_left, 2);
  log.Finish();
  moved.Feed("\r\n\n\n");
  EXPECT_EQ(text, "old\n\nabcdefghi\n");
  EXPECT_EQ(HistoryOf(moved), (Lines{"old", "", "abcd", "efgh", "i", ""}));
}

TEST(StreamLog, OutlastsWhateverBecomesOfItsTerminal) {
  std::string text;
  Terminal terminal = Fed(4, 1, "a");
  StreamLog log = StreamLog::Attach(terminal, Into(text)).value();
  const Terminal other = Fed(9, 1, "b\r\nc");
  terminal = other;
  ASSERT_TRUE(terminal.Reset({}).ok());
  terminal = Terminal();
  log.Feed("d");
  log.Finish();
  EXPECT_EQ(text, "a\nb\nc\n");
}

TEST(StreamLog, LeavesOutTheAlternateScreen) { EXPECT_EQ(LogOf("a\033[?1049hb\n\n\nc"), "a\n"); }

TEST(StreamLog, StreamsAnEndlessLineInBoundedPieces) {
  size_t total = 0;
  size_t largest = 0;
  StreamLog log = StreamLog::Create({}, [&](std::string_view piece) {
                    total += piece.size();
                    largest = std::max(largest, piece.size());
                  }).value();
  log.Feed(std::string(1'000'000, ' ') + std::string(1'000'000, 'x'));
  EXPECT_GE(total, 2'000'000 - 80 * 24);
  EXPECT_LT(largest, 200'000);
}

TEST(StreamLog, RefusesBadArguments) {
  EXPECT_FALSE(StreamLog::Create({}, nullptr).ok());
  EXPECT_FALSE(StreamLog::Create({.cols = 0}, [](std::string_view) {}).ok());
}

}  // namespace
}  // namespace gridcheck::core
