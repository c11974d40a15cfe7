#include "impl/internal/unicode/width_table.h"

#include <gtest/gtest.h>

#include "impl/internal/unicode/rules.h"

namespace gridcheck::core::internal {
namespace {

TEST(WidthTable, AgreesWithItsPlainTwinOnEveryCodePoint) {
  int unprintable = 0;
  for (char32_t code_point = 0; code_point < kCodePointCount; ++code_point) {
    if (TableWidth(code_point) == kUnprintable) {
      ++unprintable;
    } else {
      ASSERT_EQ(TableWidth(code_point), Width(code_point)) << uint32_t{code_point};
    }
  }
  EXPECT_EQ(unprintable, 65 + 2048) << "the controls and the surrogates";
}

}  // namespace
}  // namespace gridcheck::core::internal
