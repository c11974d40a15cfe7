#include "model/internal/text_pool.h"

#include <gtest/gtest.h>

namespace gridcheck {
namespace {

TEST(TextPool, KeepsItsNumbersAsItGrowsAndIsCopied) {
  constexpr uint32_t kLinks = 1000;
  TextPool pool;
  for (uint32_t i = 1; i <= kLinks; ++i) ASSERT_EQ(pool.InternLink(std::to_string(i)), i);
  TextPool copy = pool;
  pool.Clear();
  EXPECT_EQ(pool.InternLink("7"), 1);
  for (uint32_t i = 1; i <= kLinks; ++i) {
    ASSERT_EQ(copy.InternLink(std::to_string(i)), i);
    ASSERT_EQ(copy.Link(i), std::to_string(i));
  }
}

TEST(TextPool, StoresOnlyWhatDoesNotFitACell) {
  TextPool pool;
  EXPECT_EQ(pool.InternLink(""), 0);
  EXPECT_EQ(pool.Link(0), "");
  EXPECT_EQ(pool.InternCluster(U""), U'\0');
  EXPECT_EQ(pool.InternCluster(U"\U0010FFFF"), U'\U0010FFFF');
  EXPECT_EQ(pool.InternCluster(U"e\u0301"), TextPool::kFirst);
  EXPECT_EQ(pool.InternCluster(U"e\u0301\u0301"), TextPool::kFirst + 1);
  EXPECT_EQ(pool.InternCluster(U"e\u0301"), TextPool::kFirst);
  EXPECT_EQ(pool.Cluster(0), "");
  EXPECT_EQ(pool.Cluster(U'中'), "中");
  EXPECT_EQ(pool.Cluster(TextPool::kFirst + 1), "e\u0301\u0301");
}

}  // namespace
}  // namespace gridcheck
