// With the default options, no text is lost or repeated.

#include "gridcheck/core/snapshot.h"
#include "gridcheck/core/stream_log.h"
#include "gridcheck/core/text.h"
#include "impl/internal/concat.h"
#include "impl/internal/testing.h"

namespace gridcheck::core {
namespace {

std::string AllTextOf(const Terminal& terminal) {
  return Text(terminal, {}, {terminal.end_row_number()});
}

TEST(Defaults, KeepEveryCharacterOfGrep) {
  constexpr std::string_view kGrep = "123456789\033[01;31m\033[KX\033[m\033[Kmore\r\n";
  EXPECT_EQ(AllTextOf(Fed(10, 3, kGrep)), "123456789Xmore\n\n");
  EXPECT_EQ(AllTextOf(Fed({.cols = 10, .rows = 3, .erase_keeps_pending_wrap = false}, kGrep)),
            "123456789more\n\n");
}

TEST(Defaults, KeepAPromptOffTheLastLineOfOutput) {
  constexpr std::string_view kZsh = "out%         \r \r\033[J$ ";
  EXPECT_EQ(AllTextOf(Fed(10, 2, kZsh)), "out%\n$\n");
  EXPECT_EQ(AllTextOf(Fed({.cols = 10, .rows = 2, .erase_ends_line_above = false}, kZsh)),
            "out%      $\n");
}

TEST(Defaults, AResizeForgetsNothing) {
  Terminal terminal;
  for (int line = 0; line < 6000; ++line) {
    terminal.Feed(internal::Concat(line, Times(70, "x"), "\r\n"));
  }
  const std::string text = AllTextOf(terminal);
  ASSERT_TRUE(terminal.Resize(40, 24).ok());
  terminal.Feed("next\r\n");
  Terminal restored = Fed(40, 24, Snapshot(terminal));
  for (Terminal* each : {&terminal, &restored}) {
    ASSERT_TRUE(each->Resize(7, 2).ok() && each->Resize(80, 24).ok());
    EXPECT_TRUE(AllTextOf(*each) == text.substr(0, text.size() - 1) + "next\n\n");
  }
}

TEST(Defaults, AStretchedHistoryGoesBackToItsLimit) {
  Terminal terminal = Fed({.cols = 4, .rows = 1, .history_rows = 3}, Times(3, "abcd\r\n"));
  ASSERT_TRUE(terminal.Resize(1, 1).ok());
  EXPECT_EQ(terminal.history_size(), 12);
  terminal.Feed(Times(9, "\n"));
  EXPECT_EQ(terminal.history_size(), 3);
}

TEST(Defaults, ALogGoesOnAfterASnapshot) {
  for (const bool hold : {false, true}) {
    std::string text;
    const auto sink = [&text](std::string_view piece) { text += piece; };
    Terminal first = Fed({.cols = 4, .rows = 2, .history_rows = 3}, "");
    const StreamLog before = StreamLog::Attach(first, sink, {.hold = hold}).value();
    first.Feed("1\r\n2\r\n3\r\n4\r\n5\r\nabcdefghi");
    Terminal second = Fed(first.options(), Snapshot(first));
    StreamLog after = StreamLog::Attach(second, sink).value();
    second.Feed("\r\n6\r\n");
    after.Finish();
    EXPECT_EQ(text, "1\n2\n3\n4\n5\nabcdefghi\n6\n") << hold;
  }
}

TEST(Defaults, ALinkThatIsTooLongEndsTheOneBefore) {
  for (const bool listens : {false, true}) {
    Terminal terminal = Fed(4, 1, "");
    if (listens) terminal.SetCallbacks({.unknown = [](std::string_view /*sequence*/) {}});
    terminal.Feed("\033]8;;first\aa\033]8;;" + Times(kMaxStringBytes, "u"));
    Terminal restored = Fed(4, 1, Snapshot(terminal));
    for (Terminal* each : {&terminal, &restored}) {
      each->Feed("\ab");
      EXPECT_EQ(each->link(each->row(0)[0].style.link).uri, "first");
      EXPECT_EQ(each->row(0)[1].style.link, kNoLink);
    }
  }
}

}  // namespace
}  // namespace gridcheck::core
