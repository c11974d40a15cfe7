#include "impl/internal/concat.h"
#include "impl/internal/testing.h"

namespace gridcheck::core {
namespace {

using internal::Concat;

// The same on the fastest engine in one write, and on the plain one a byte at a time.
Lines EventsOf(std::string_view bytes) {
  std::array<Lines, 2> heard;
  for (const bool plain : {false, true}) {
    Terminal terminal = Fed({.cols = 4, .rows = 2, .engine = plain ? kPlainEngine : ""}, "");
    const auto note = [&](const char* name) {
      return
          [&, name](auto... texts) { heard[plain].push_back(Concat(name, Concat("|", texts)...)); };
    };
    const auto mark = [&](const ShellMark& shell) {
      note("mark")(static_cast<char>('A' + static_cast<int>(shell.kind)), shell.place.row,
                   shell.place.col, shell.exit_status ? Concat(*shell.exit_status) : "");
    };
    terminal.SetCallbacks({.bell = note("bell"),
                           .title = note("title"),
                           .directory = note("directory"),
                           .mark = mark,
                           .clipboard = note("clipboard"),
                           .notification = note("notification"),
                           .unknown = note("unknown")});
    const size_t step = plain ? 1 : bytes.size();
    for (size_t at = 0; at < bytes.size(); at += step) terminal.Feed(bytes.substr(at, step));
  }
  EXPECT_TRUE(heard[0] == heard[1]);
  return heard[0];
}

TEST(Events, BellAndTitle) {
  EXPECT_EQ(EventsOf("\a\033]2;a\a\033[22t\033]0;b\033\\\033[23t"),
            (Lines{"bell", "title|a", "title|b", "title|a"}));
}

TEST(Events, Directory) {
  EXPECT_EQ(EventsOf("\033]7;file://box/a%20b;%C3%A9/5%\a\033]7;file:///\a"
                     "\033]7;kitty-shell-cwd://box/%20\a"),
            (Lines{"directory|box|/a b;é/5%", "directory||/", "directory|box|/%20"}));
}

TEST(Events, ShellMarksHaveTheirPlacesAndStatus) {
  EXPECT_EQ(EventsOf("\033]133;A;k=i\a$ \033]133;B\als\r\n\033]133;C\a\nabcd\033]133;D;130;aid=1\a"
                     "\033]133;D\a\033]133;D;-1\a\033]133;D;aid=1\a"),
            (Lines{"mark|A|0|0|", "mark|B|0|2|", "mark|C|1|0|", "mark|D|2|4|130", "mark|D|2|4|",
                   "mark|D|2|4|-1", "mark|D|2|4|"}));
}

TEST(Events, ClipboardWritesAreDecodedUpToTheirOwnLimit) {
  EXPECT_EQ(EventsOf("\033]52;c;aGk=\a\033]52;;aGk\a\033]52;p;\a"),
            (Lines{"clipboard|c|hi", "clipboard||hi", "clipboard|p|"}));
  EXPECT_TRUE(EventsOf("\033]52;c;" + Times(5000, "eHh4") + "\a") ==
              Lines{"clipboard|c|" + Times(5000, "xxx")});
  EXPECT_EQ(EventsOf("\033]52;c;" + Times(kMaxEventBytes / 4, "eHh4") + "\a").size(), 0);
}

TEST(Events, Notifications) {
  EXPECT_EQ(EventsOf("\033]9;built; 42\a\033]9;42\a\033]777;notify;make;a;b\a"),
            (Lines{"notification||built; 42", "notification||42", "notification|make|a;b"}));
}

TEST(Events, WhatIsUnknownIsPassedOnWhole) {
  for (const std::string& sequence :
       Lines{"\033#6", "\033[5i", "\033[>1;2$z", "\033[1:2H", "\033[14t", "\033[?2031h",
             "\033]1337;a\a", "\033P+q544e\033\\", "\033_Ga=q\033\\", "\033]52;c;?\a",
             "\033]52;c;a!aa\a", "\033]9;4;1;50\a", "\033]133;P\a", "\033]7;file:///%00\a",
             "\033]7;\a", "\033_G" + Times(5000, "a") + "\033\\"}) {
    EXPECT_EQ(EventsOf(sequence), Lines{"unknown|" + sequence});
  }
  EXPECT_EQ(EventsOf("\033[?25;2031;7l"), Lines{"unknown|\033[?2031l"});
  EXPECT_EQ(EventsOf("a\033[1m\033[H\033]8;;u\a\033]10;?\a\033]104\a\033P$qm\033\\\033[5\x18"),
            Lines());
}

TEST(Events, AHookDoesNotRaiseTheLimitOfATitle) {
  Terminal terminal;
  terminal.SetCallbacks({.unknown = [](std::string_view /*sequence*/) {}});
  terminal.Feed("\033]2;" + Times(kMaxStringBytes, "a") + "\a");
  EXPECT_EQ(terminal.state().title, "");
}

}  // namespace
}  // namespace gridcheck::core
