// What a user reads of faults that need scale, or that lie in a table of widths.

#include <gmock/gmock.h>

#include "tools/internal/testing/shell.h"

namespace gridcheck {
namespace {

using testing::HasSubstr;

TEST(Thresholds, AFindingNamesTheSizeThatItNeeds) {
  const std::string out =
      Shell()
          .Run("gridcheck run --subject fault:saved-column-is-a-byte --generator large --fail-fast")
          .out;
  EXPECT_THAT(out, HasSubstr(", with 257 columns"));
}

TEST(Thresholds, ABulkStepShrinksToTheCountAndTheOpAtFault) {
  const std::string out = Shell()
                              .Run(
                                  "gridcheck run --subject fault:link-table-holds-1024 "
                                  "--generator bulk --start 3 --cases 8 --jobs 1 --fail-fast")
                              .out;
  EXPECT_THAT(out, HasSubstr("(link "));
  EXPECT_THAT(out, HasSubstr("1,025 links"));
}

TEST(WrongWidths, AreOneFindingAndOneRange) {
  const std::string out =
      Shell().Run("gridcheck run --subject fault:yi-radicals-are-narrow --property widths").out;
  EXPECT_THAT(out, HasSubstr("Finding 1 of 1:"));
  EXPECT_THAT(out, HasSubstr("in 1 range:\n  U+A490..U+A4C6: width 1, expected 2\n"));
}

}  // namespace
}  // namespace gridcheck
