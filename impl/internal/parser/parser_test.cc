#include "impl/internal/testing.h"

namespace gridcheck::core {
namespace {

// The first row after `bytes`, which must be the same on every engine. The padding lets the fast
// paths, which look ahead, take all of them.
std::string Parsed(const std::string& bytes) {
  const std::string padded = bytes + std::string(32, '\0');
  std::string plain = Fed({.cols = 40, .rows = 1, .engine = kPlainEngine}, padded).row(0).Text();
  for (const std::string_view engine : Engines()) {
    EXPECT_EQ(Fed({.cols = 40, .rows = 1, .engine = engine}, padded).row(0).Text(), plain)
        << engine;
  }
  return plain;
}

TEST(Parser, UnknownSequencesLeaveNoTrace) {
  EXPECT_EQ(Parsed("a\033[>4;2mb\033[1;2#zc\033 Fd\033]99;x\ae\033Pq#0\a~\033\\f\033_G\033\\g"),
            "abcdefg");
}

TEST(Parser, ControlsActInsideSequencesButNotStrings) {
  EXPECT_EQ(Parsed("abc\033[\r1\177Cx"), "axc");
  EXPECT_EQ(Parsed("abc\033]2;\r\033\\x"), "abcx");
}

TEST(Parser, SequencesAreCancelled) {
  EXPECT_EQ(Parsed("\033[3\030C\033]2;\032D\033[5\033[CE\033[3é"), "CD Eé");
  EXPECT_EQ(Fed(4, 1, "\033]2;kept\a\033]2;dropped\033[m").state().title, "kept");
}

TEST(Parser, MalformedSequencesAreDropped) {
  EXPECT_EQ(Parsed("a\033[1:2Cb\033[1?Cc\033[ 1Cd\033((0q"), "abcdq");
}

TEST(Parser, InvalidUtf8IsReplacedByMaximalSubparts) {
  // Table 3-8 of the Unicode standard.
  EXPECT_EQ(Parsed("a\xF1\x80\x80\xE1\x80\xC2"
                   "b\x80"
                   "c\x80\xBF"
                   "d"),
            "a���b�c��d");
  EXPECT_EQ(Parsed("é\xC0\xAF é\xE0\x9F\xBF é\xED\xA0\x80"), "é�� é��� é���");
  EXPECT_EQ(Parsed("é\xF0\x8F\xBF\xBF é\xF4\x90\x80\x80 é\xF8\x90\x80\x80"), "é���� é���� é����");
  EXPECT_EQ(Parsed("é\xC2\x9B"
                   "1C\177é"),
            "é1Cé");
}

TEST(Parser, AStrayContinuationByteIsReplacedWhereverItStandsInARun) {
  for (const std::string character : {"a", "é", "中", "😀"}) {
    for (int before = 0; before < 18; ++before) {
      const std::string start = Times(before, "é") + character;
      EXPECT_EQ(Parsed(start + "\x80é"), start + "�é");
    }
  }
}

TEST(Parser, TheUnfinishedTailIsWhatHasNotActed) {
  const auto tail = [](const std::string& bytes) { return Fed(4, 1, bytes).unfinished(); };
  EXPECT_EQ(tail("a\033[m"), "");
  EXPECT_EQ(tail("a\xF0\x9F"), "\xF0\x9F");
  EXPECT_EQ(tail("\033[?0\r04;;5:"), "\033[?4;;5:");
  EXPECT_EQ(tail("\033]2;ti\ntle\033"), "\033]2;title\033");
  EXPECT_EQ(tail("\033_" + Times(100, "x")), "\033_");
  EXPECT_EQ(tail("\033]2;" + Times(kMaxStringBytes, "x")), "\033]//");
}

}  // namespace
}  // namespace gridcheck::core
