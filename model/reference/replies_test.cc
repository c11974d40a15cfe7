// How another terminal's answers are held against the model's.

#include <gtest/gtest.h>

#include "model/base/cat.h"
#include "model/extensions/answer_reader.h"
#include "model/extensions/modes.h"
#include "model/reference/reference.h"
#include "model/state/diff.h"

namespace gridcheck {
namespace {

State StateAfterBytes(const std::string& bytes, const Policy& policy = {}) {
  Reference reference;
  reference.Reset({.size = {16, 3}}, policy);
  reference.Apply(Op::WithText(OpKind::kBytes, bytes));
  return reference.state();
}

bool Accepts(const std::string& bytes, std::string_view answers, Scope scope = {Field::kReplies},
             const Policy& policy = {}) {
  const State expected = StateAfterBytes(bytes, policy);
  State actual = expected;
  actual.replies.clear();
  AppendAnswers(answers, actual.replies);
  return Same(expected, actual, scope);
}

TEST(Replies, AnSgrMayBeSpelledInAnyWay) {
  const std::string query = "\033[1;2;31m\033P$qm\033\\";
  EXPECT_TRUE(Accepts(query, "\033P1$r38:5:1;1m\033\\"));
  EXPECT_FALSE(Accepts(query, "\033P1$r0;31m\033\\"));
  EXPECT_FALSE(Accepts(query, "\033P1$r1;31m\033\\", {Field::kReplies, Field::kDim}));
}

TEST(Replies, NotRecognisedIsALackAndNoLie) {
  EXPECT_TRUE(Accepts("\033[?25$p", "\033[?25;0$y"));
  EXPECT_TRUE(Accepts("\033P$qr\033\\", "\033P0$r\033\\"));
  EXPECT_FALSE(Accepts("\033[?25$p", "\033[?25;2$y"));
  EXPECT_FALSE(Accepts("\033[?25$p", "\033[?26;0$y"));
  EXPECT_FALSE(Accepts("\033[?25$p", "\033[25;1$y"));
  EXPECT_FALSE(Accepts("\033[?25$p", "\033[?25;0$y", Scope::All()));
}

TEST(Replies, PreferencesAndUnknownModesAreTheTerminalsOwn) {
  EXPECT_TRUE(Accepts("\033[?1007$p\033[?4242$p", "\033[?1007;1$y\033[?4242;2$y"));
}

TEST(Replies, EachQueryGetsOneWellFormedAnswerInOrder) {
  const std::string queries = "\033[c\033[>q";
  EXPECT_TRUE(Accepts(queries, "\033[?1;2c\033P>|any(1)\033\\"));
  for (const char* answers :
       {"\033[?1;2c", "\033P>|any\033\\\033[?1;2c", "\033[?1c\033[?1c\033P>|any\033\\",
        "\033[?c\033P>|any\033\\", "\033[?1c\033P>|any", "\033[?1c\033P>|any\033\\x"}) {
    EXPECT_FALSE(Accepts(queries, answers)) << answers + 1;
  }
}

TEST(Replies, AQueryThatTheSubjectLacksMayGoUnanswered) {
  const Policy policy = {.lacking = {OpKind::kDa1}};
  for (const char* answers : {"\033[1;1R", "\033[?1c\033[1;1R"}) {
    EXPECT_TRUE(Accepts("\033[c\033[6n", answers, {Field::kReplies}, policy)) << answers + 1;
  }
}

TEST(Replies, AChecksumMayCountBlanksOrNot) {
  const std::string query = "a\033[7;1;1;1;1;3*y";
  EXPECT_TRUE(Accepts(query, "\033P7!~FF9F\033\\"));
  EXPECT_TRUE(Accepts(query, "\033P7!~FF5F\033\\"));
  EXPECT_FALSE(Accepts(query, "\033P7!~FF3F\033\\"));
  EXPECT_FALSE(Accepts(query, "\033P7!~FF9E\033\\"));
  EXPECT_FALSE(Accepts(query, "\033P8!~FF9F\033\\"));
}

TEST(Replies, TabStopsCountOnlyWhereATabCanLead) {
  EXPECT_TRUE(Accepts("\033[2$w", "\033P2$u9/17\033\\"));
  EXPECT_FALSE(Accepts("\033[2$w", "\033P2$u1/8\033\\"));
}

TEST(ModeTable, EveryRowCanBeSetAndResetByItsBytes) {
  for (const ModeSpec& mode : AllModes()) {
    if (mode.home == ModeSpec::kFixed || mode.key == 1048) continue;
    const std::string start = Cat(mode.key < 0 ? "\033[" : "\033[?", std::abs(mode.key));
    const State state =
        StateAfterBytes(Cat("\033[?40h", start, "h", start, "$p", start, "l", start, "$p"));
    ASSERT_EQ(state.replies.size(), 2) << mode.key;
    EXPECT_EQ(state.replies[0].numbers[1], 1) << mode.key;
    EXPECT_EQ(state.replies[1].numbers[1], 2) << mode.key;
  }
}

}  // namespace
}  // namespace gridcheck
