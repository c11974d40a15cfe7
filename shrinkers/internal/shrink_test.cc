#include "shrinkers/internal/shrink.h"

#include <gtest/gtest.h>

#include <algorithm>

#include "model/ops/op_table.h"
#include "model/reference/reference.h"

namespace gridcheck {
namespace {

Case CaseFrom(Size size, std::initializer_list<const char*> lines) {
  Case test_case = {{size}};
  for (const char* line : lines) test_case.steps.push_back(ParseOp(line).value());
  return test_case;
}

std::string OneLine(const Case& test_case) {
  const Size size = test_case.config.size;
  std::string text = std::to_string(size.cols) + "x" + std::to_string(size.rows);
  for (const Op& op : test_case.steps) text += "; " + ToText(op);
  return text;
}

// Stands for a fault that shows whenever the model reaches the situation.
auto Reaches(Situation situation) {
  return [situation](const Case& test_case) {
    Reference reference;
    reference.Reset(test_case.config);
    for (const Op& op : test_case.steps) reference.Apply(op);
    return reference.situations().Count(situation) > 0;
  };
}

constexpr ShrinkBudget kTestBudget = {.leaps = 1000};

TEST(Shrink, RemovesOpsAndShrinksTheGridAndTheText) {
  const Case failing = CaseFrom({80, 24}, {"sgr 1;31", "cup 7 70", "print \"héllo wide 文字\"",
                                           "el 1", "cup 9 80", "print \"字\"", "lf"});
  EXPECT_EQ(OneLine(Shrink(failing, Reaches(Situation::kWideWrapsEarly), kTestBudget)),
            "2x1; print \"a中\"");
}

TEST(Shrink, ReachesOneFormFromDifferentStarts) {
  const Case by_feed = CaseFrom({9, 7}, {"decstbm 1 5", "cup 5 3", "lf"});
  const Case by_scroll = CaseFrom({20, 4}, {"print \"xyz\"", "decstbm 1 3", "su 2"});
  const auto fails = Reaches(Situation::kPartialScrollIntoHistory);
  const Case shrunk = Shrink(by_feed, fails, kTestBudget);
  EXPECT_EQ(shrunk.steps.size(), 2U);
  EXPECT_EQ(OneLine(shrunk), OneLine(Shrink(by_scroll, fails, kTestBudget)));
}

TEST(Shrink, ALongRunOfStyledLettersGoesOnASmallBudget) {
  Case failing = {{{64, 67}}};
  for (int letter = 0; letter <= 64; ++letter) {
    failing.steps.insert(failing.steps.end(), {Op::WithText(OpKind::kSgr, "1"), Op::Print("a")});
  }
  const auto styles_a_pending_wrap = [](const Case& test_case) {
    Reference model;
    model.Reset(test_case.config);
    return std::ranges::any_of(test_case.steps, [&](const Op& op) {
      model.Apply(op);
      return op.kind == OpKind::kSgr && model.state().cursor.pending_wrap;
    });
  };
  EXPECT_EQ(Shrink(failing, styles_a_pending_wrap, {.evaluations = 1000}).steps.size(), 2U);
}

TEST(Shrink, FindsTheLeastArgumentThatFails) {
  const auto fails = [](const Case& test_case) {
    return std::ranges::any_of(test_case.steps, [](const Op& op) {
      return op.kind == OpKind::kCuf && op.args[0] >= 32768;
    });
  };
  EXPECT_EQ(OneLine(Shrink(CaseFrom({5, 5}, {"cr", "cuf 4294967297"}), fails, kTestBudget)),
            "1x1; cuf 32768");
}

TEST(Shrink, TurnsRawBytesIntoOps) {
  const Case failing = CaseFrom({10, 4}, {R"(bytes "secret\r\n\e[4")", R"(bytes "4m\e[2Kmore")"});
  const Case shrunk = Shrink(failing, Reaches(Situation::kEraseWithBackground), kTestBudget);
  ASSERT_EQ(shrunk.steps.size(), 2U) << OneLine(shrunk);
  EXPECT_EQ(ToText(shrunk.steps[0]), ToText(ParseOp("sgr 40").value()));
}

TEST(Shrink, KeepsToItsBudget) {
  int calls = 0;
  const Case failing = CaseFrom({9, 9}, {"print \"abcdef\"", "cup 3 4", "il 2"});
  const auto never = [&](const Case& /*candidate*/) { return ++calls < 0; };
  EXPECT_EQ(Shrink(failing, never, {.evaluations = 25}), failing);
  EXPECT_EQ(calls, 25);
}

TEST(Simplifications, AreAllSimpler) {
  const Case start = CaseFrom({6, 3}, {"print \"a中\"", "sgr 38;5;9", "cup 2 2"});
  const std::vector<Case> candidates = Simplifications(start);
  EXPECT_GT(candidates.size(), 20U);
  for (const Case& candidate : candidates) {
    EXPECT_TRUE(Simpler(candidate, start)) << OneLine(candidate);
    EXPECT_FALSE(Simpler(start, candidate)) << OneLine(candidate);
  }
}

}  // namespace
}  // namespace gridcheck
