// The rapidcheck properties as their user meets them, on cores with a planted fault.

#include <gmock/gmock.h>

#include "model/base/cat.h"
#include "tools/internal/testing/shell.h"

namespace gridcheck {
namespace {

using testing::HasSubstr;

void ExpectConvicted(const std::string& property, const std::string& fault,
                     const std::string& steps) {
  const Shell shell;
  const std::string run = Cat("GRIDCHECK_SUBJECT=fault:", fault,
                              " properties_test --gtest_filter=Property.", property, "* > log");
  ASSERT_EQ(shell.Run(run).status, 1);
  EXPECT_THAT(shell.Run("cat gridcheck-runs/seeds/*").out, testing::ContainsRegex(steps + "$"));
  EXPECT_EQ(shell.Run("ls gridcheck-runs/seeds | wc -l").out, "1\n");
  const auto replayed = shell.Run("eval \"$(grep -A1 '^To replay:' log | tail -1)\"");
  EXPECT_EQ(replayed.status, 2);
  EXPECT_THAT(replayed.out, HasSubstr("violated"));
}

TEST(RapidCheck, ConvictsWrongCells) {
  ExpectConvicted("Cells", "erase-takes-whole-pen", "size 1x1\n(sgr 1|link \";x:a\")\nech\n");
}
TEST(RapidCheck, ConvictsAWrongCursor) {
  ExpectConvicted("Cursor", "cuf-keeps-pending-wrap", "size 1x1\nprint \"a\"\ncuf\n");
}
TEST(RapidCheck, ConvictsWrongModes) {
  ExpectConvicted("Modes", "decrc-loses-origin", "size 1x1\ndecom on\ndecrc\n");
}
// It has several minimal cases.
TEST(RapidCheck, ConvictsAWrongHistory) {
  ExpectConvicted("History", "history-ring-slips", "history 3\n([^\n]+\n){1,3}");
}

TEST(RapidCheck, APartIgnoresTheOthers) {
  EXPECT_EQ(Shell()
                .Run("GRIDCHECK_SUBJECT=fault:erase-takes-whole-pen properties_test "
                     "--gtest_filter=Property.Modes*")
                .status,
            0);
}

TEST(RapidCheck, IsSeededByDefaultAndHonoursRcParams) {
  const auto tags = [](const std::string& params) {
    return Shell()
        .Run(Cat("RC_PARAMS='max_success=70 ", params,
                 "' properties_test --gtest_filter=Property.Cells* 2>&1 | grep -E '%|passed'"))
        .out;
  };
  EXPECT_THAT(tags(""), HasSubstr("passed 70 tests"));
  EXPECT_THAT(tags(""), HasSubstr("% - \"wrap\""));
  EXPECT_EQ(tags(""), tags("seed=1"));
  EXPECT_NE(tags(""), tags("seed=2"));
}

}  // namespace
}  // namespace gridcheck
