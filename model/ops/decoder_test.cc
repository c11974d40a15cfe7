#include "model/ops/decoder.h"

#include <gtest/gtest.h>

#include "model/ops/op_table.h"

namespace gridcheck {
namespace {

std::string Decoded(std::string_view bytes) {
  std::vector<Op> ops;
  Decoder().Feed(bytes, ops);
  std::string text;
  for (const Op& op : ops) text += (text.empty() ? "" : " | ") + ToText(op);
  return text;
}

TEST(Decoder, ReplacesMaximalSubparts) {
  EXPECT_EQ(Decoded("\xF0\x9F\x98x"), "print \"\uFFFDx\"");
  EXPECT_EQ(Decoded("\xED\xA0\x80"), "print \"\uFFFD\uFFFD\uFFFD\"");
  EXPECT_EQ(Decoded("\xE4\xB8\r"), "print \"\uFFFD\" | cr");
}

TEST(Decoder, ActsOnControlsInsideASequenceButNotInsideAString) {
  EXPECT_EQ(Decoded("\x1b[1\n2C"), "lf | cuf 12");
  EXPECT_EQ(Decoded("\x1b]2;a\nb\a"), "title \"ab\"");
  EXPECT_EQ(Decoded("\x1b]2;a\x1b\r\x7f\\"), "cr | title \"a\"");
}

TEST(Decoder, GivesAnAbandonedSequenceWholeBytes) {
  EXPECT_EQ(Decoded("\x1b[1\033D"), R"(unknown "\e[1\x18" | ind)");
  EXPECT_EQ(Decoded("\x1b]2;a\033D"), R"(unknown "\e]2;a\x18" | ind)");
  EXPECT_EQ(Decoded("\x1b[é"), R"(unknown "\e[\x18" | print "é")");
}

TEST(Decoder, SplitsAListOfModes) {
  EXPECT_EQ(Decoded("\x1b[?7;25;30l"), R"(decawm off | decrst 25 | unknown "\e[?30l")");
}

TEST(Decoder, KeepsToTheLimits) {
  EXPECT_EQ(Decoded("\x1b[" + std::string(9000, '9') + "C"), "cuf 65535");
  EXPECT_EQ(Decoded("\x1b[" + std::string(9000, '0') + "2C"), "cuf 2");
  EXPECT_EQ(Decoded("\x1b[2" + std::string(31, ';') + "C"), "cuf 2");
  EXPECT_TRUE(Decoded("\x1b[2" + std::string(32, ';') + "C").starts_with("unknown"));
  EXPECT_TRUE(Decoded("\x1b]2;" + std::string(4094, 'a') + "\a").starts_with("title"));
  EXPECT_EQ(Decoded("\x1b]2;" + std::string(4095, 'a') + "\a"), R"(unknown "\e]\x18")");
}

TEST(Decoder, SaysWhatIsUnfinished) {
  Decoder decoder;
  std::vector<Op> ops;
  decoder.Feed("\xE4\xB8", ops);
  EXPECT_TRUE(decoder.InsideCharacter() && ops.empty());
  decoder.Feed("\xAD\x1b[", ops);
  EXPECT_TRUE(decoder.InsideSequence() && !decoder.InsideCharacter());
  EXPECT_TRUE(ops == std::vector{Op::Print("中")});
}

}  // namespace
}  // namespace gridcheck
