#include "reports/internal/gate_rule.h"

#include <gtest/gtest.h>

namespace gridcheck {
namespace {

bool FixOfExplains(const Op& mended, const Op& other) {
  const auto finding = [](const Op& op) {
    Finding one;
    one.oracle = Oracle::kModel;
    one.seed.test_case.steps = {Op::Of(OpKind::kCup), op};
    return one;
  };
  return Explains(finding(mended), finding(other));
}

TEST(GateRule, AFixExplainsOnlyWhatAParserMayTakeForItsOp) {
  using enum OpKind;
  EXPECT_TRUE(FixOfExplains(Op::Of(kIch), Op::Of(kSl)));
  EXPECT_TRUE(FixOfExplains(Op::Of(kDecstbm), Op::Of(kDeccara)));
  EXPECT_TRUE(FixOfExplains(Op::Of(kDecera), Op::Of(kDecfra)));
  EXPECT_FALSE(FixOfExplains(Op::Of(kIch), Op::Of(kDch)));
  EXPECT_FALSE(FixOfExplains(Op::Of(kDecom, 1), Op::Of(kIrm, 1)));
}

}  // namespace
}  // namespace gridcheck
