#include "gridcheck/gen.h"

#include <gmock/gmock.h>

#include <set>

#include "properties/internal/checks/judge.h"
#include "properties/internal/triage/judge_set.h"

namespace gridcheck {
namespace {

rc::Random RandomAt(uint64_t index) { return rc::Random(rc::Random::Key{7, index, 0, 0}); }

template <typename Value, typename Fails>
Value Minimal(const rc::Gen<Value>& values, Fails fails) {
  for (uint64_t index = 0;; ++index) {
    const rc::Shrinkable<Value> drawn = values(RandomAt(index));
    if (fails(drawn.value())) return rc::shrinkable::findLocalMin(drawn, fails).first;
  }
}

TEST(Gen, DrawsTheCaseThatACampaignDoes) {
  Case drawn;
  JudgeSet::Open({}, /*isolated=*/false)->source().Generate(7, 42, drawn);
  EXPECT_EQ(gen::Case("core")(RandomAt(42)).value(), drawn);
}

TEST(Gen, CasesGrowWithTheSize) {
  const auto largest = [](int size) {
    std::pair<size_t, int> most;
    for (uint64_t index = 0; index < 200; ++index) {
      const Case drawn = gen::Case("core")(RandomAt(index), size).value();
      most.first = std::max(most.first, drawn.steps.size());
      most.second = std::max(most.second, drawn.config.size.cols * drawn.config.size.rows);
    }
    return most;
  };
  EXPECT_THAT(largest(0), testing::Pair(1, 4));
  EXPECT_LT(largest(10).first, largest(100).first / 3);
  EXPECT_LT(largest(10).second, largest(100).second / 3);
}

TEST(Gen, CasesShrinkAndPrintAsSeeds) {
  const Case shrunk = Minimal(gen::Case("core"), [](const Case& test_case) {
    return std::ranges::count(SituationsOf(test_case), "wrap") > 0;
  });
  EXPECT_EQ(rc::toString(shrunk), "gridcheck-seed 1\nproperty grid\nsize 1x1\nprint \"aa\"\n");
}

TEST(Gen, OpsShrinkAndPrintAsSeedLines) {
  const Op shrunk = Minimal(gen::Op("core", {10, 5}), [](const Op& op) {
    return NameOf(op.kind) == "cup" && op.args[1] > 3;
  });
  EXPECT_EQ(rc::toString(shrunk), "cup - 4");
}

TEST(Gen, OpsAndTheirShrinksKeepToWhatTheCoreTakes) {
  const check::Core core = {
      .name = "few", .make = [](int, int, int) { return nullptr; }, .ops = {"cup", "el"}};
  std::set<std::string_view> names;
  for (uint64_t index = 0; index < 50; ++index) {
    const rc::Shrinkable<Op> drawn = gen::Op(core, {10, 5})(RandomAt(index));
    names.insert(NameOf(drawn.value().kind));
    rc::seq::forEach(drawn.shrinks(),
                     [&](const auto& shrink) { names.insert(NameOf(shrink.value().kind)); });
  }
  EXPECT_THAT(names, testing::ElementsAre("cup", "el", "print"));
}

}  // namespace
}  // namespace gridcheck
