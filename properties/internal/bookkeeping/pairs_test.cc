#include "properties/internal/bookkeeping/pairs.h"

#include <gmock/gmock.h>

#include <initializer_list>

namespace gridcheck {
namespace {

std::vector<std::string> PairsLeftBy(std::initializer_list<const char*> lines) {
  Pairs pairs = Pairs::Reachable({OpKind::kEl}, /*wide_text=*/true);
  std::vector<Op> steps;
  Reference model;
  model.Reset({{3, 2}});
  for (const char* line : lines) {
    steps.push_back(ParseOp(line).value());
    pairs.ApplyAndStrike(steps, steps.size() - 1, model);
  }
  return pairs.Names();
}

TEST(Pairs, AreReachedOnlyWithAVisibleEffect) {
  using testing::ElementsAre;
  EXPECT_THAT(PairsLeftBy({"print \"a\"", "cr", "el"}),
              ElementsAre("el@pending_wrap", "el@wide_cell"));
  EXPECT_THAT(PairsLeftBy({"print \"中\"", "cr", "el"}), ElementsAre("el@pending_wrap"));
  EXPECT_THAT(PairsLeftBy({"print \"a中\"", "el"}), ElementsAre());
  EXPECT_THAT(PairsLeftBy({"print \"a中\"", "el 3"}),
              ElementsAre("el@pending_wrap", "el@wide_cell"));
}

}  // namespace
}  // namespace gridcheck
