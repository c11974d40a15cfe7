#include "model/ops/op_table.h"

#include <gtest/gtest.h>

#include "model/ops/decoder.h"

namespace gridcheck {
namespace {

Op SampleOf(const OpSpec& spec) {
  switch (spec.kind) {
    case OpKind::kSgr:
      return Op::WithText(spec.kind, "1;;38:5:9");
    case OpKind::kLink:
      return Op::WithText(spec.kind, "id=a;https://example.com/#\"");
    case OpKind::kUnknown:
      return Op::WithText(spec.kind, "\x1b[=c");
    default:
      if (spec.has_text) return Op::WithText(spec.kind, "a \\ e\u0301 中");
      Op op = Op::Of(spec.kind);
      for (size_t i = 0; i < spec.args.size(); ++i) op.args.Set(i, 2 * i + 1);
      return op;
  }
}

std::string Respelled(std::string_view line) {
  const absl::StatusOr<Op> op = ParseOp(line);
  return op.ok() ? ToText(*op) : std::string(op.status().message());
}

std::string WireOf(std::string_view line) {
  std::string bytes;
  AppendBytes(ParseOp(line).value(), bytes);
  return bytes;
}

TEST(OpTable, EveryOpComesBackFromItsText) {
  for (const OpSpec& spec : AllOps()) {
    EXPECT_TRUE(ParseOp(ToText(SampleOf(spec))).value() == SampleOf(spec)) << spec.name;
  }
}

TEST(OpTable, EveryControlFunctionComesBackFromItsBytes) {
  for (const OpSpec& spec : AllOps()) {
    if (spec.Is(kNotAControl)) continue;
    std::vector<Op> ops;
    Decoder().Feed(WireOf(ToText(SampleOf(spec))), ops);
    EXPECT_TRUE(ops == std::vector{SampleOf(spec)}) << spec.name;
  }
}

std::string DecodedText(std::string_view bytes, const OpSet& lacking = {}) {
  std::vector<Op> ops;
  Decoder(lacking).Feed(bytes, ops);
  std::string text;
  for (const Op& op : ops) text += (text.empty() ? "" : " | ") + ToText(op);
  return text;
}

TEST(OpTable, AListOfAnyLengthBecomesSeveralOps) {
  EXPECT_EQ(DecodedText("\x1b[?6;7s"), "xtsave 6 | xtsave 7");
  EXPECT_EQ(DecodedText("\x1b[1;2;3;4;0;1;7$r"), "deccara 1 2 3 4 0 1 | deccara 1 2 3 4 7 -");
}

TEST(OpTable, ATerminalWithoutAnExtendedOpReadsItAsItsNearest) {
  EXPECT_EQ(DecodedText("\x1b[?2J\x1b(A\x1bn\x1b[?3h", KindsThat(kExtended)),
            R"(ed 2 | g0 ascii | unknown "\en" | unknown "\e[?3h")");
  EXPECT_EQ(Respelled(R"(unknown "\e[42$x")"), R"(unknown "\e[42$x")");
  EXPECT_EQ(Respelled("decset 3"), "decset 3");
}

TEST(OpTable, LeavesMissingArgumentsOffTheWire) {
  EXPECT_EQ(WireOf("cup"), "\x1b[H");
  EXPECT_EQ(WireOf("cup - 3"), "\x1b[;3H");
  EXPECT_EQ(WireOf("cup 2 -"), "\x1b[2H");
  EXPECT_EQ(WireOf("cuf 4294967297"), "\x1b[4294967297C");
  EXPECT_EQ(WireOf("resize 8x4"), "");
}

TEST(OpTable, ArgumentsThatAreMissingAtTheEndDoNotCount) {
  EXPECT_TRUE(Op::Of(OpKind::kCup, 2, kMissing) == Op::Of(OpKind::kCup, 2));
  const Args five = Op::Of(OpKind::kCup, 1, kMissing, 3, 4, 5).args;
  EXPECT_EQ(std::vector(five.begin(), five.end()), (std::vector<Arg>{1, kMissing, 3, 4, 5}));
  EXPECT_EQ(five[5], kMissing);
}

TEST(OpTable, TakesOtherSpellings) {
  EXPECT_EQ(Respelled("CUP 2;3  # a comment"), "cup 2 3");
  EXPECT_EQ(Respelled("hvp ;3"), "cup - 3");
  EXPECT_EQ(Respelled("decawm reset"), "decawm off");
  EXPECT_EQ(Respelled("decset 7"), "decawm on");
  EXPECT_EQ(Respelled("rm 4"), "irm off");
  EXPECT_EQ(Respelled("sm ?1049"), "alt1049 on");
  EXPECT_EQ(Respelled("sgr 1 31"), "sgr 1;31");
  EXPECT_EQ(Respelled("resize 8 4"), "resize 8x4");
  EXPECT_EQ(Respelled(R"(bytes '\x1b\033\u001b\u{1b}\xff#')"), R"(bytes "\e\e\e\e\xff#")");
}

TEST(OpTable, SaysWhatIsWrong) {
  EXPECT_EQ(Respelled("decstmb 1 2"), "unknown op \"decstmb\"; did you mean \"decstbm\"?");
  EXPECT_EQ(Respelled("cr 1"), "cr takes no arguments");
  EXPECT_EQ(Respelled("print abc"), "print takes one string in quotes");
  EXPECT_EQ(Respelled("print \"abc"), "the string has no closing quote");
  EXPECT_EQ(Respelled(R"(print "\u{d800}")"), "U+D800 is not a character");
  EXPECT_EQ(Respelled("resize 0x4"), "the columns must be a number from 1 to 4096, not \"0\"");
  EXPECT_FALSE(ParseOp(R"(print "a\n")").ok());
  EXPECT_FALSE(ParseOp(R"(unknown "\e[H")").ok());
}

}  // namespace
}  // namespace gridcheck
