#include "seeds/internal/seed.h"

#include <gtest/gtest.h>

#include <filesystem>

#include "model/reference/reference.h"

namespace gridcheck {
namespace {

constexpr std::string_view kFullSeed = R"(gridcheck-seed 1
# A comment.
property reflow
subject "my core.json"
seed 7
case 18446744073709551615
finding cursor-col
size 4x2
history 3
expect cursor 1 1
print "ab中"
expect pending-wrap on
resize 8x4
expect row 1 "ab中"
)";

std::string Reformatted(std::string_view text) {
  const absl::StatusOr<Seed> seed = ParseSeed(text, "a.seed");
  return seed.ok() ? FormatSeed(*seed) : std::string(seed.status().message());
}

// What the state shows instead, or "" if the expectation holds.
std::string Unmet(const std::string& expectation) {
  const Seed seed = ParseSeed(R"(gridcheck-seed 1
    size 4x2
    bytes "old\r\n\e[1;4:3;31;48;5;200m\e]8;;uri\aabc中\e[6n"
    expect )" + expectation,
                              "a.seed")
                        .value();
  Reference reference;
  reference.Reset(seed.test_case.config);
  reference.Apply(seed.test_case.steps[0]);
  return Unmet(seed.expectations[0], reference.state()).value_or(Difference()).actual;
}

TEST(SeedFile, ComesBackAsItWasWritten) { EXPECT_EQ(Reformatted(kFullSeed), kFullSeed); }

TEST(SeedFile, ReadsAsPeopleSaveIt) {
  EXPECT_EQ(Reformatted("\uFEFF\r\nGridcheck-Seed 1\r\n\r\n\tSIZE 4 x 2 \rEXPECT Cursor 1;2 # why"),
            "gridcheck-seed 1\nproperty grid\nsize 4x2\nexpect cursor 1 2\n");
}

TEST(SeedFile, ErrorsNameTheLineAndTheCause) {
  EXPECT_EQ(Reformatted(""), "a.seed:1: not a seed file: it must start with `gridcheck-seed 1`");
  EXPECT_EQ(Reformatted("gridcheck-seed 3\nnew-op"),
            "a.seed:1: seed format version 3 is newer than this gridcheck, which reads up to "
            "version 2");
  EXPECT_EQ(Reformatted("gridcheck-seed 1\n\nprnt \"a\""),
            "a.seed:3: unknown op \"prnt\"; did you mean \"print\"?");
  EXPECT_EQ(Reformatted("gridcheck-seed 1\nsize 2x2\nsize 3x3"), "a.seed:3: size is given twice");
  EXPECT_EQ(Reformatted("gridcheck-seed 1\nexpect cursor 1"),
            "a.seed:2: write `expect cursor ROW COLUMN`");
  EXPECT_EQ(Reformatted("gridcheck-seed 1\nsize 99999x1"),
            "a.seed:2: the columns must be a number from 1 to 4096, not \"99999\"");
}

TEST(SeedExpectation, HoldsOfTheRightValue) {
  for (const char* line :
       {"row 1 \"abc \"", "cursor 2 3", "pending-wrap off", "origin-mode off", "history 1",
        "history 1 \"old\"", "wraps 1", "margins 1 2 1 4", "cell 2 1 \"中\"", "width 2 2 0",
        "style 1 1 fg=red bold underline=curly bg=200", "link 1 1 \"uri\"", "cpr 2 3"}) {
    EXPECT_EQ(Unmet(line), "") << line;
  }
}

TEST(SeedExpectation, ShowsWhatIsThereInstead) {
  EXPECT_EQ(Unmet("row 2 \"\""), "\"中\"");
  EXPECT_EQ(Unmet("row 3 \"\""), "no such row");
  EXPECT_EQ(Unmet("width 1 5 1"), "no such cell");
  EXPECT_EQ(Unmet("wraps none"), "1");
  EXPECT_EQ(Unmet("pending-wrap"), "off");
  EXPECT_EQ(Unmet("style 1 1 default"), "bg=200 bold fg=red underline=curly");
}

TEST(SeedFile, SavingNeverReplacesAnother) {
  std::string folder = testing::TempDir() + "gridcheck-seeds-XXXXXX";
  ASSERT_NE(mkdtemp(folder.data()), nullptr);
  const Seed first = ParseSeed(kFullSeed, "a.seed").value();
  EXPECT_EQ(SaveSeed(first, folder, "a").value(), folder + "/a.seed");
  EXPECT_EQ(SaveSeed(Seed(), folder, "a").value(), folder + "/a-2.seed");
  EXPECT_EQ(SaveSeed(first, folder, "a").value(), folder + "/a.seed");
  EXPECT_TRUE(ReadSeed(folder + "/a.seed").value() == first);
  std::filesystem::remove_all(folder);
}

}  // namespace
}  // namespace gridcheck
