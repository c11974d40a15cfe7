#include "model/internal/cell.h"

#include <gtest/gtest.h>

namespace gridcheck {
namespace {

TEST(TextPool, KeepsItsNumbersAsItGrowsAndIsCopied) {
  constexpr uint32_t kTexts = 1000;
  TextPool pool;
  for (uint32_t i = 0; i < kTexts; ++i) {
    ASSERT_EQ(pool.Intern(std::to_string(i)), TextPool::kFirst + i);
  }
  TextPool copy = pool;
  pool.Clear();
  EXPECT_EQ(pool.Intern("7"), TextPool::kFirst);
  for (uint32_t i = 0; i < kTexts; ++i) {
    ASSERT_EQ(copy.Intern(std::to_string(i)), TextPool::kFirst + i);
    ASSERT_EQ(copy.Get(TextPool::kFirst + i), std::to_string(i));
  }
}

}  // namespace
}  // namespace gridcheck
