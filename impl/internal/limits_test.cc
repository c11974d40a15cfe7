#include "impl/internal/testing.h"

namespace gridcheck::core {
namespace {

std::string Linked(int number, std::string_view padding = "") {
  return "\033]8;;" + std::to_string(number) + std::string(padding) + "\ax";
}

TEST(Limits, TheLargestGridWorks) {
  Terminal terminal =
      Fed({.cols = kMaxCols, .rows = kMaxRows, .history_rows = 1}, "\033[9999;9999H\033[31mxy");
  EXPECT_EQ(terminal.row(kMaxRows - 2)[kMaxCols - 1].code_point, U'x');
  EXPECT_EQ(terminal.row(kMaxRows - 1).Text(), "y");
}

TEST(Limits, Parameters) {
  const auto bold = [](int zeros) {
    return Fed(4, 1, "\033[" + Times(zeros, "0;") + "1m").state().cursor.pen.has(kBold);
  };
  EXPECT_TRUE(bold(kMaxParameters - 1));
  EXPECT_FALSE(bold(kMaxParameters));
  EXPECT_EQ(Fed(4, 1, "\033[4294967297C").state().cursor.col, 3);
}

TEST(Limits, Strings) {
  const auto title_size = [](int size) {
    return Fed(4, 1, "\033]2;" + Times(size, "t") + "\a").state().title.size();
  };
  EXPECT_EQ(title_size(kMaxStringBytes - 2), kMaxStringBytes - 2);
  EXPECT_EQ(title_size(kMaxStringBytes - 1), 0);
}

TEST(Limits, Clusters) {
  const std::string marks = "e" + Times(100, "\u0301");
  EXPECT_EQ(Fed(4, 1, marks).row(0)[0].rest.size(), kMaxClusterCodePoints - 1);
  EXPECT_EQ(Fed({.cluster_code_points = 3}, marks).row(0).Text(), "e\u0301\u0301");
}

TEST(Limits, AHugeRepeatIsAsIfSent) {
  for (const std::string setup :
       {"", "\033[?7l", "\033[4h\033[?69h\033[2;6s", "\033[1;2r\033[3H"}) {
    for (const std::string character : {"x", "中"}) {
      const Options options = {.cols = 7, .rows = 3, .history_rows = 5};
      const Terminal repeated = Fed(options, setup + character + "\033[2147483648b");
      const Terminal sent = Fed(options, setup + Times(1 + kMaxParameterValue, character));
      EXPECT_EQ(ScreenOf(repeated), ScreenOf(sent));
      EXPECT_EQ(HistoryOf(repeated), HistoryOf(sent));
      EXPECT_EQ(repeated.state().cursor, sent.state().cursor);
    }
  }
}

TEST(Limits, OverwrittenClustersAreFreed) {
  const Terminal terminal = Fed(4, 1, "a\u0301" + Times(10'000, "\033[2Gb\u0302"));
  EXPECT_EQ(terminal.row(0).Text(), "a\u0301b\u0302");
  EXPECT_LT(terminal.row(0).glyphs[1].value(), 100) << "its place in the row's store";
}

TEST(Limits, EndlessLinksKeepThoseInUse) {
  constexpr int kLinks = 2 * kMaxLinks + 2;
  Terminal terminal = Fed({.cols = 4, .rows = 2, .history_rows = 100}, "\033]8;;saved\a\0337");
  for (int number = 0; number < kLinks; ++number) terminal.Feed(Linked(number));
  ASSERT_EQ(terminal.CheckInvariants(), absl::OkStatus());
  RowBuffer buffer;
  EXPECT_EQ(terminal.link(terminal.row(1)[3].style.link).uri, std::to_string(kLinks - 1));
  EXPECT_EQ(terminal.link(terminal.history_row(0, buffer)[0].style.link).uri,
            std::to_string(kLinks - 4 * 102));
  EXPECT_EQ(terminal.link(terminal.state().saved_cursor(Screen::kMain)->pen.link).uri, "saved");
}

TEST(Limits, TheOldestHistoryLosesItsLinksFirst) {
  for (const auto& [count, padding] :
       {std::pair(kMaxLinks + 1001, std::string()), std::pair(5000, Times(4000, "/"))}) {
    Terminal terminal = Fed({.cols = 8, .rows = 2}, "");
    for (int number = 0; number < count; ++number) terminal.Feed(Linked(number, padding));
    ASSERT_EQ(terminal.CheckInvariants(), absl::OkStatus());
    RowBuffer buffer;
    EXPECT_EQ(terminal.history_row(0, buffer)[0].style.link, kNoLink);
    for (int row = terminal.history_size() / 2; row < terminal.history_size(); ++row) {
      const RowView cells = terminal.history_row(row, buffer);
      for (int col = 0; col < 8; ++col) {
        ASSERT_EQ(terminal.link(cells[col].style.link).uri,
                  std::to_string(8 * row + col) + padding);
      }
    }
  }
}

TEST(Limits, AScreenFullOfLinksRefusesMoreUntilItIsCleared) {
  Terminal terminal = Fed(300, 300, "");
  for (int number = 0; number <= kMaxLinks; ++number) terminal.Feed(Linked(number));
  EXPECT_EQ(terminal.state().cursor.pen.link, kNoLink);
  EXPECT_EQ(terminal.link(terminal.row(0)[0].style.link).uri, "0");
  terminal.Feed("\033[2J");
  for (int number = 1; number <= 300; ++number) terminal.Feed(Linked(-number));
  EXPECT_EQ(terminal.link(terminal.state().cursor.pen.link).uri, "-300");
}

}  // namespace
}  // namespace gridcheck::core
