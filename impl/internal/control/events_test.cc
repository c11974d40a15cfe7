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
       Lines{"\033#6", "\033[5i", "\033[>1;2$z", "\033[1:2H", "\033[14t", "\033[?2032h",
             "\033]1337;a\a", "\033Pq#0\033\\", "\033_Ga=q\033\\", "\033]52;c;?\a",
             "\033]52;c;a!aa\a", "\033]9;4;1;50\a", "\033]133;P\a", "\033]7;file:///%00\a",
             "\033]7;\a", "\033_G" + Times(5000, "a") + "\033\\"}) {
    EXPECT_EQ(EventsOf(sequence), Lines{"unknown|" + sequence});
  }
  EXPECT_EQ(EventsOf("\033[?25;2032;7l"), Lines{"unknown|\033[?2032l"});
  EXPECT_EQ(EventsOf("a\033[1m\033[H\033]8;;u\a\033]10;?\a\033]104\a\033P$qm\033\\\033[5\x18"),
            Lines());
}

TEST(Events, SoIsWhatIsRefusedOrHasAnUnknownSelector) {
  for (const std::string& sequence :
       Lines{"\033[?996n",     "\033[7n",      "\033[>1;2m",  "\033[?1m",   "\033]11;red\a",
             "\033]4;1;red\a", "\033]104;x\a", "\033[8;5;5t", "\033[30t",   "\033[132$|",
             "\033[9*|",       "\033[>1u",     "\033[?u",     "\033[1*y",   "\033[1c",
             "\033[>1q",       "\033[9 q",     "\033[4J",     "\033[3K",    "\033[2g",
             "\033[?2l",       "\033[?77s",    "\033[73m",    "\033[1;73m", "\033[3$w"}) {
    EXPECT_EQ(EventsOf(sequence + Times(30, " ")), Lines{"unknown|" + sequence});
  }
  EXPECT_EQ(EventsOf("\033[3J\033[6n\033[c\033[>4;2m\033]4;1;#123;2;?\a\033[18t\033[0;38;5;1m"),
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
