#include <gtest/gtest.h>

#include <vector>

#include "model/base/text.h"
#include "model/base/unicode.h"
#include "properties/internal/checks/property.h"

namespace gridcheck {
namespace {

// For each code point, whether the first `cases` print it.
std::vector<bool> PrintedByWidths(const Abilities& abilities, uint64_t cases) {
  std::vector<bool> printed(0x110000);
  const Recipe recipe = WidthsProperty().recipe;
  Case test_case;
  for (uint64_t index = 0; index < cases; ++index) {
    Rng rng = RngFor(1, index);
    GenerateCase(recipe, abilities, index, rng, test_case);
    for (const Op& op : test_case.steps) {
      for (const char32_t code_point : ToCodePoints(op.text)) printed[code_point] = true;
    }
  }
  return printed;
}

bool IsPrintable(char32_t one) {
  return one >= 0x20 && (one < 0x7F || one >= 0xA0) && (one < 0xD800 || one > 0xDFFF);
}

TEST(Widths, TheFirstThousandCasesHaveEachCharacterAndEachEdgeOfARange) {
  const std::vector<bool> printed = PrintedByWidths({}, 1000);
  for (char32_t one = 1; one < printed.size(); ++one) {
    if (printed[one] || !IsPrintable(one)) continue;
    ASSERT_TRUE(IsVacant(one) && WidthOf(one) == WidthOf(one - 1) &&
                BreakClassOf(one) == BreakClassOf(one - 1) && one % 0x10000 != 0)
        << uint32_t{one};
  }
}

TEST(Widths, ALapHasEveryCodePoint) {
  const std::vector<bool> printed = PrintedByWidths({}, 5000);
  char32_t one = 0;
  while (one < printed.size() && printed[one] == IsPrintable(one)) ++one;
  EXPECT_EQ(one, printed.size());
}

TEST(Widths, LeavesOutWhatTheSubjectsVersionDisputes) {
  const std::vector<bool> printed = PrintedByWidths({.unicode = 800}, 1000);
  EXPECT_FALSE(printed[U'⌚'] || printed[U'🥰']);
  EXPECT_TRUE(printed[U'中'] && printed[U'\u0301']);
}

}  // namespace
}  // namespace gridcheck
