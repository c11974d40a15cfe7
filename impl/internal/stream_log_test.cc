#include "gridcheck/core/stream_log.h"

#include "impl/internal/testing.h"

namespace gridcheck::core {
namespace {

std::string LogOf(std::string_view bytes) {
  std::string text;
  StreamLog log = StreamLog::Create({.cols = 4, .rows = 2}, [&](std::string_view piece) {
                    text += piece;
                  }).value();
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
