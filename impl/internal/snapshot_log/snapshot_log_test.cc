#include "gridcheck/core/snapshot_log.h"

#include <gtest/gtest.h>

namespace gridcheck::core {
namespace {

using Shot = std::vector<std::string>;

Scroll Shift(const Shot& previous, const Shot& current) { return MatchScroll(previous, current); }
Scroll Matched(int rows) { return {rows, true}; }

std::string LogOfShots(const std::vector<Shot>& shots,
                       SnapshotLog::Replaced replaced = SnapshotLog::Replaced::kDrop) {
  std::string text;
  SnapshotLog log([&](std::string_view row) { text += row; }, replaced);
  for (const Shot& shot : shots) log.Add(shot);
  log.Finish();
  return text;
}

TEST(MatchScroll, CountsTheRowsThatLeft) {
  EXPECT_EQ(Shift({"a", "b", "c"}, {"a", "b", "c"}), Matched(0));
  EXPECT_EQ(Shift({"a", "b", "c"}, {"b", "c", "d"}), Matched(1));
  EXPECT_EQ(Shift({"a", "b", "c"}, {"c", "d", "e"}), Matched(2));
}

TEST(MatchScroll, IgnoresTrailingSpacesAndBlankRows) {
  EXPECT_EQ(Shift({"a", "b  ", "c", " ", ""}, {"b", "c ", "d", "e", "f"}), Matched(1));
}

TEST(MatchScroll, ExemptsTheBottomRowOnlyIfAnotherLinedUp) {
  EXPECT_EQ(Shift({"a", "b", "50%"}, {"b", "done", "c"}), Matched(1));
  EXPECT_EQ(Shift({"a", "b", "50%"}, {"done", "c", "d"}), Scroll());
}

TEST(MatchScroll, BlankRowsExcuseOnlyABottomRowThatGrew) {
  EXPECT_EQ(Shift({"a", "", "par"}, {"", "partial", "b"}), Matched(1));
  EXPECT_EQ(Shift({"", "1 job", "", "1%"}, {"", "2 jobs", "", "2%"}), Scroll());
}

TEST(MatchScroll, ReportsZeroForAClearAndRepaint) {
  EXPECT_EQ(Shift({"a", "b", "c"}, {"x", "y", "z"}), Scroll());
  EXPECT_EQ(Shift({"a", "b", "c"}, {}), Scroll());
  EXPECT_EQ(Shift({}, {"a"}), Scroll());
}

TEST(MatchScroll, PrefersEvidenceToTheLargestShift) {
  EXPECT_EQ(Shift({"a", "b", "a", "b", "a"}, {"b", "a", "b", "a", "b"}), Matched(1));
  // A shift of 1 would match without the exemption, but has no more evidence.
  EXPECT_EQ(Shift({"a", "a", "a"}, {"a", "a", "ab"}), Matched(0));
}

TEST(SnapshotLog, WritesEachRowOnceAndInItsLastState) {
  EXPECT_EQ(LogOfShots({{"a", "", ""}, {"a", "b", "1%"}, {"b", "99%", "c"}, {"99%", "c", ""}}),
            "a\nb\n99%\nc\n");
}

TEST(SnapshotLog, TakesALineThatWasJoinedAsItWrapped) {
  const std::string first(80, 'x');
  EXPECT_EQ(LogOfShots({{"a", "b", "c", first}, {"c", first + "yyyyyy", ""}}),
            "a\nb\nc\n" + first + "yyyyyy\n");
}

TEST(SnapshotLog, BridgesADetour) {
  EXPECT_EQ(LogOfShots({{"a", "b", "$ vi"}, {"~", "~", "1,1"}, {}, {"b", "$ vi", "$"}}),
            "a\nb\n$ vi\n$\n");
}

TEST(SnapshotLog, KeepsAReplacedScreenOnRequestButNotARepaintedOne) {
  const std::vector<Shot> cleared = {{"a", "b"}, {"x", "y"}};
  EXPECT_EQ(LogOfShots(cleared), "x\ny\n");
  EXPECT_EQ(LogOfShots(cleared, SnapshotLog::Replaced::kKeep), "a\nb\nx\ny\n");
  EXPECT_EQ(LogOfShots({{"1", "top", "1"}, {"2", "top", "2"}}, SnapshotLog::Replaced::kKeep),
            "2\ntop\n2\n");
}

TEST(SnapshotLog, SaysWhenRowsMayBeMissing) {
  SnapshotLog log([](std::string_view) {});
  EXPECT_TRUE(log.Add({"a", "b"}));
  EXPECT_TRUE(log.Add({"b", "c"}));
  EXPECT_FALSE(log.Add({"x", "y"}));
}

}  // namespace
}  // namespace gridcheck::core
