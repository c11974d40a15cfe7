#include <map>
#include <random>

#include "gridcheck/core/text.h"
#include "impl/internal/concat.h"
#include "impl/internal/testing.h"

namespace gridcheck::core {
namespace {

using internal::Concat;
using testing::HasSubstr;

// A terminal with a shell in it, which marks each command's output.
class Pane {
 public:
  explicit Pane(const Options& options = {.cols = 10, .rows = 4, .history_rows = 50})
      : terminal(Fed(options, "")) {
    terminal.SetCallbacks({.mark = [this](const ShellMark& mark) { last_ = mark.place; }});
  }

  std::pair<Place, Place> Run(std::string_view output) {
    terminal.Feed("command\r\n\033]133;C\a");
    const Place start = last_;
    terminal.Feed(Concat(output, "\033]133;D;0\a$ "));
    return {start, last_};
  }

  std::string Output(std::pair<Place, Place> marks) const {
    const absl::StatusOr<std::string> text = WholeText(terminal, marks.first, marks.second);
    return text.ok() ? *text : Concat("lost: ", std::string(text.status().message()));
  }

  Terminal terminal;

 private:
  Place last_;
};

TEST(Places, OutputStartsAgainAfterAClear) {
  for (const char* clear :
       {"\033[H\033[2J\033[3J", "\033[3J\033[H\033[2J", "\033[H\033[J", "\033c"}) {
    Pane pane;
    const auto earlier = pane.Run("old\r\n");
    EXPECT_EQ(pane.Output(pane.Run(Concat(clear, "1\r\n2\r\n3\r\n"))), "1\n2\n3\n") << clear;
    EXPECT_THAT(pane.Output(earlier), HasSubstr("the start of the text is gone"));
  }
}

TEST(Places, SayWhatAClearTook) {
  Pane pane;
  const auto cleared = pane.Run("a\r\n\033[H\033[2Jb\r\n");
  EXPECT_THAT(pane.Output(cleared), HasSubstr("it was cleared"));
  EXPECT_EQ(Text(pane.terminal, cleared.first, cleared.second), "b\n");
  EXPECT_THAT(pane.Output(pane.Run(Times(9, "a\r\n") + "\033[H\033[2Jb\r\n")),
              HasSubstr("a part of the text is gone"));
}

TEST(Places, SayThatTheHistoryHasMovedOn) {
  Pane pane({.cols = 10, .rows = 2, .history_rows = 1});
  const auto marks = pane.Run("1\r\n2\r\n3\r\n4\r\n");
  EXPECT_THAT(pane.Output(marks), HasSubstr("the history no longer has it"));
  EXPECT_EQ(Text(pane.terminal, marks.first, marks.second), "3\n4\n");
}

TEST(Places, FollowAReflowBetweenTheMarksAndAfterThem) {
  for (const int cols : {1, 3, 7, 25}) {
    Pane pane({.cols = 10, .rows = 4, .allow_resize = true});
    const auto first = pane.Run("a long line of 中文 output\r\n0123456789");
    const auto second = pane.Run(Concat("before it\r\n\033[8;4;", cols, "tand after it\r\n"));
    EXPECT_EQ(pane.Output(first), "a long line of 中文 output\n0123456789") << cols;
    EXPECT_EQ(pane.Output(second), "before it\nand after it\n") << cols;
    ASSERT_TRUE(pane.terminal.Resize(12, 2).ok());
    pane.terminal.Feed("\r\033[K\033]133;D;0\a$ ");  // The shell redraws its prompt.
    EXPECT_EQ(pane.Output(second), "before it\nand after it\n") << cols;
  }
}

TEST(Places, AProgramMayRewriteItsOwnOutputOnly) {
  Pane pane({.cols = 10, .rows = 9});
  const auto marks = pane.Run("5%\r\033[K99%\r\n\033[A\033[Jdone\r\n");
  EXPECT_EQ(pane.Output(marks), "done\n");
  EXPECT_EQ(pane.Output(pane.Run("\033[?1049h\033[Heditor\033[?1049lsaved\r\n")), "saved\n");
  pane.Run("\033[2;1Hdown\033[8;1H");
  EXPECT_THAT(pane.Output(marks), HasSubstr("it was written over"));
}

TEST(Places, BelongToOneTerminalAndItsCopies) {
  Pane pane;
  const auto marks = pane.Run("mine\r\n");
  EXPECT_EQ(Text(Terminal(pane.terminal), marks.first, marks.second), "mine\n");
  Pane other;
  other.Run("else\r\n");
  EXPECT_THAT(other.Output(marks), HasSubstr("another terminal's"));
  EXPECT_EQ(Text(other.terminal, marks.first, marks.second), "");
  Place edited = marks.first;
  edited.col = 2;
  EXPECT_EQ(Text(pane.terminal, edited, marks.second), "ne\n");
}

TEST(Places, FollowEditsOfLinesAndCharacters) {
  Terminal terminal = Fed(6, 4, "ab\r\ncd\r\nef");
  const Place d = terminal.Track({1, 1}).value();
  const auto after = [&](const char* bytes) {
    terminal.Feed(bytes);
    return terminal.Locate(d).value_or(Location{.place = {-1}}).place;
  };
  EXPECT_EQ(after("\033[2H\033[2L"), (Place{3, 1}));
  EXPECT_EQ(after("\033[M"), (Place{2, 1}));
  EXPECT_EQ(after("\033[3H\033[3@\033[P"), (Place{2, 3}));
  EXPECT_EQ(after("\033[1;2r\033[2S\033[r"), (Place{4, 3}));
  EXPECT_EQ(after("\033[?1049h\033[2J\033[L\033[?1049l"), (Place{4, 3}));
  EXPECT_EQ(after("\033[3H\033[M"), Place{-1});
  EXPECT_FALSE(terminal.Track({0, 6}).has_value());
}

// Where each character is, in the history and on the main screen.
std::map<char32_t, Place> CharactersOf(const Terminal& terminal) {
  std::map<char32_t, Place> places;
  RowBuffer buffer;
  for (int index = -terminal.history_size(); index < terminal.state().rows; ++index) {
    const int64_t number = terminal.top_row_number() + index;
    const RowView row =
        index < 0 ? terminal.numbered_row(number, buffer) : terminal.row(Screen::kMain, index);
    for (int col = 0; col < row.size(); ++col) {
      if (row[col].code_point > ' ') places[row[col].code_point] = {number, col};
    }
  }
  return places;
}

// No character is printed twice, so the terminal itself shows where each place has to be.
TEST(Places, AreOnTheirCharacterForAsLongAsItExists) {
  const Lines edits = {"\r\n",
                       "\n",
                       "\033M",
                       "\033[L",
                       "\033[2M",
                       "\033[2@",
                       "\033[P",
                       "\033[S",
                       "\033[T",
                       "\033[K",
                       "\033[J",
                       "\033[1J",
                       "\033[2J",
                       "\033[3J",
                       "\033[1;3r",
                       "\033[2;4r",
                       "\033[r",
                       "\033[2;2H",
                       "\033[9;3H",
                       "\033[H",
                       "\033[ @",
                       "\033[ A",
                       "\033[?69h\033[2;4s",
                       "\033[?69l",
                       "\033[4h",
                       "\033[4l",
                       "\033[?1049h\033[L\033[?1049l"};
  std::mt19937 random(1);
  for (int round = 0; round < 200; ++round) {
    Terminal terminal = Fed({.cols = 6, .rows = 5, .history_rows = 6}, "");
    std::map<char32_t, Place> tracked;
    for (int step = 0; step < 60; ++step) {
      const char last = static_cast<char>(0x80 + step);
      if (random() % 8 == 0) {
        const int cols = 1 + static_cast<int>(random() % 8);
        ASSERT_TRUE(terminal.Resize(cols, 1 + static_cast<int>(random() % 6)).ok());
      } else {
        terminal.Feed(random() % 2 == 0 ? edits[random() % edits.size()]
                                        : Concat("\xC4", last, "\xE4\xB8", last, "\xC5", last));
      }
      const std::map<char32_t, Place> truth = CharactersOf(terminal);
      for (const auto& [character, place] : tracked) {
        const std::optional<Location> found = terminal.Locate(place);
        ASSERT_EQ(found.has_value(), truth.contains(character)) << round << " " << step;
        ASSERT_TRUE(!found || found->place == truth.at(character)) << round << " " << step;
      }
      for (const auto& [character, at] : truth) {
        if (!tracked.contains(character)) tracked[character] = terminal.Track(at).value();
      }
    }
  }
}

TEST(Places, TheOldestGoAtTheLimit) {
  Terminal terminal;
  const Place oldest = terminal.cursor_place();
  Place newest;
  for (int count = 0; count < kMaxPlaces; ++count) {
    ASSERT_TRUE(count % 8192 != 0 || terminal.Locate(oldest).has_value());
    terminal.Feed("x");
    newest = terminal.cursor_place();
  }
  EXPECT_FALSE(terminal.Locate(oldest).has_value());
  EXPECT_TRUE(terminal.Locate(newest).has_value());
}

}  // namespace
}  // namespace gridcheck::core
