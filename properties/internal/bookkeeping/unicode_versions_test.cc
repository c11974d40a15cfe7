#include "properties/internal/bookkeeping/unicode_versions.h"

#include <gtest/gtest.h>

#include "model/base/text.h"

namespace gridcheck {
namespace {

TEST(UnicodeVersions, AreReadInEachUsualForm) {
  EXPECT_EQ(ParseUnicodeVersion("9"), 900);
  EXPECT_EQ(ParseUnicodeVersion("15.1"), 1501);
  EXPECT_EQ(ParseUnicodeVersion("17.0.0"), 1700);
  for (const char* bad : {"", "5.2", "15.", "15.1.0.0", "v15", "-15", "15,1", "1500"}) {
    EXPECT_EQ(ParseUnicodeVersion(bad), std::nullopt) << bad;
  }
}

TEST(UnicodeVersions, DisputeOnlyWhatChangedBetweenThem) {
  const int ours = ParseUnicodeVersion(UnicodeVersion()).value_or(0);
  const auto across = [&](int version) { return ours < version ? version : version - 1; };
  EXPECT_TRUE(IsDisputed(0x231A, across(900), false));    // It became wide.
  EXPECT_TRUE(IsDisputed(0x2630, across(1600), false));   // So did this.
  EXPECT_TRUE(IsDisputed(0x1FAE9, across(1600), false));  // It is new.
  EXPECT_TRUE(IsDisputed(0x1FAEA, across(1700), false));
  EXPECT_TRUE(IsDisputed(0x94D, across(1501), true));  // It began to join consonants.
  EXPECT_FALSE(IsDisputed(0x94D, across(1501), false));
  EXPECT_FALSE(IsDisputed(0x1FAE9, ours, true));
  EXPECT_FALSE(IsDisputed(U'中', 600, true));
  EXPECT_TRUE(IsDisputed(0x50000, 3000, false));
}

}  // namespace
}  // namespace gridcheck
