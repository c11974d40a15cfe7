#include <gtest/gtest.h>

#include <set>

#include "model/ops/decoder.h"
#include "model/ops/op_table.h"
#include "properties/internal/checks/property.h"
#include "seeds/internal/seed.h"

namespace gridcheck {
namespace {

std::vector<Case> DrawCases(const Recipe& recipe, const Abilities& abilities, uint64_t count) {
  std::vector<Case> cases(count);
  for (uint64_t index = 0; index < count; ++index) {
    Rng rng = RngFor(1, index);
    GenerateCase(recipe, abilities, index, rng, cases[index]);
  }
  return cases;
}

TEST(Generator, GridCasesHaveEveryOpAndEveryKindOfSizeAndArgument) {
  std::set<OpKind> kinds;
  std::set<std::pair<int, int>> sizes;
  std::set<Arg> counts;
  for (const Case& test_case : DrawCases(GridProperty().recipe, {}, 4000)) {
    sizes.emplace(test_case.config.size.cols, test_case.config.size.rows);
    for (const Op& op : test_case.steps) {
      kinds.insert(op.kind);
      if (op.kind == OpKind::kCuf) counts.insert(op.args[0]);
    }
  }
  for (const OpSpec& spec : AllOps()) {
    const bool is_mark = spec.Is(kUnsent) && spec.kind != OpKind::kResize;
    EXPECT_TRUE(is_mark || kinds.contains(spec.kind)) << spec.name;
  }
  EXPECT_TRUE(sizes.contains({1, 1}) && sizes.contains({80, 24}));
  EXPECT_TRUE(counts.contains(kMissing) && counts.contains(0));
  EXPECT_GT(*counts.rbegin(), 65535);
}

TEST(Generator, GridCasesHaveTheOdditiesThatRealFaultsNeeded) {
  std::string bytes;
  bool long_line = false;
  for (const Case& test_case : DrawCases(GridProperty().recipe, {}, 3000)) {
    for (const Op& op : test_case.steps) AppendBytes(op, bytes);
    long_line |= test_case.steps[0].kind == OpKind::kPrint &&
                 test_case.steps[0].text.size() > 65'535 &&
                 test_case.steps.back().kind == OpKind::kResize;
  }
  EXPECT_TRUE(long_line);
  for (const char* part :
       {"\x1b]8; ;\x1b", ";2J", "\x1b[?2026h\x1b[6n", "\x1b[?1049h\x1b[B\x1b[3Cpq"})
    EXPECT_NE(bytes.find(part), std::string::npos) << ToText(Op::WithText(OpKind::kBytes, part));
}

TEST(Generator, KeepsToWhatTheSubjectCanTake) {
  Abilities plain = {.wide = false, .combining = false, .history_limit = false, .min_size = {2, 2}};
  plain.max_size = {200, 100};
  for (const OpKind kind : {OpKind::kDecslrm, OpKind::kBytes, OpKind::kSgr}) {
    plain.ops.Set(kind, false);
  }
  for (const Case& test_case : DrawCases(GridProperty().recipe, plain, 2000)) {
    ASSERT_GE(std::min(test_case.config.size.cols, test_case.config.size.rows), 2);
    ASSERT_EQ(test_case.config.history_limit, kDefaultHistory);
    ASSERT_EQ(plain.Lack(test_case), "");
    // A bulk step is well-formed bytes, of ops that the subject takes.
    std::vector<Op> ops;
    for (const Op& step : test_case.steps) {
      step.kind == OpKind::kBytes ? Decoder().Feed(step.text, ops) : ops.push_back(step);
    }
    for (const Op& op : ops) {
      ASSERT_TRUE(plain.ops.Has(op.kind)) << ToText(op);
      const bool ascii = std::ranges::all_of(op.text, [](char byte) { return (byte & 0x80) == 0; });
      ASSERT_TRUE(op.kind != OpKind::kPrint || ascii) << ToText(op);
    }
  }
}

TEST(Generator, EveryCaseSurvivesASeedFile) {
  for (const PropertySpec& spec : AllProperties()) {
    for (const Case& test_case : DrawCases(spec.recipe, {}, 150)) {
      const std::string text = FormatSeed({.test_case = test_case});
      const absl::StatusOr<Seed> read = ParseSeed(text, "generated.seed");
      ASSERT_TRUE(read.ok()) << read.status();
      ASSERT_TRUE(read->test_case == test_case) << text;
    }
  }
}

TEST(Generator, MarksLeaveTheBytesAlone) {
  const auto bytes_of = [](const Case& test_case) {
    std::string bytes;
    for (const Op& op : test_case.steps) AppendBytes(op, bytes);
    return bytes;
  };
  Recipe recipe = {.sources = {{"mixed"}, {"tui"}}};
  const std::vector<Case> whole = DrawCases(recipe, {}, 100);
  recipe.cuts = true;
  recipe.hiding = Hiding::kAtAnyByte;
  const std::vector<Case> marked = DrawCases(recipe, {}, 100);
  for (size_t i = 0; i < whole.size(); ++i) {
    EXPECT_GT(marked[i].steps.size(), whole[i].steps.size());
    EXPECT_EQ(bytes_of(marked[i]), bytes_of(whole[i]));
  }
}

}  // namespace
}  // namespace gridcheck
