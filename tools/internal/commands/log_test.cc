#include <gtest/gtest.h>

#include "tools/internal/testing/shell.h"

namespace gridcheck {
namespace {

ShellResult FromSnapshots(std::string_view input, std::string_view flags = "") {
  return Shell().Run(Cat("gridcheck log --from-snapshots ", flags), input);
}

TEST(LogFromSnapshots, ReadsEveryFormOfAStream) {
  for (const char* input : {
           "a\nb\nc\n\fb\nc\nd\n\f",
           "a\nb\nc\n\f\nb\nc\nd\n",
           "a\rb\rc\r\f \rb\rc\rd\r",
           "a\nb\nc\fb\nc\nd",
           "\uFEFFa\r\nb  \r\n\x1b[1mc\x1b[m\r\n\f\r\nb\r\nc\r\nd\r\n",
           "[\"a\",\"b\",\"c\"]\n\n[\"b\",\"c\",\"d\"]\n",
           "{\"screen\":[\"a\",\"b\",\"c\"],\"cursor\":[0,0]}\n\"b\\nc\\nd\"\n",
       }) {
    const ShellResult result = FromSnapshots(input);
    EXPECT_EQ(result.out, "a\nb\nc\nd\n") << input;
    EXPECT_EQ(result.err, "");
  }
  EXPECT_EQ(FromSnapshots("a\nb\nc\nb\nc\nd\n", "--rows 3").out, "a\nb\nc\nd\n");
}

TEST(LogFromSnapshots, KeepsABlankFirstRowAfterAFormFeed) {
  EXPECT_EQ(FromSnapshots("a\nb\n\nc\n\fb\n\nc\nd\n\f\nc\nd\ne\n").out, "a\nb\n\nc\nd\ne\n");
}

TEST(LogFromSnapshots, TakesOneSnapshotFromEachFile) {
  const Shell shell;
  shell.Write("1.txt", "a\nb\n5%\n");
  shell.Write("2.txt", "b\ndone\nc\n");
  shell.Write("3.txt", "c\nd\n\n");
  EXPECT_EQ(shell.Run("gridcheck log --from-snapshots *.txt").out, "a\nb\ndone\nc\nd\n");
  EXPECT_EQ(shell.Run("gridcheck log 1.txt 2.txt").status, 1);
}

TEST(LogFromSnapshots, WarnsOfAGapAndCanKeepWhatPrecededIt) {
  const ShellResult dropped = FromSnapshots("a\nb\n\fx\ny\n");
  EXPECT_EQ(dropped.status, 0);
  EXPECT_EQ(dropped.out, "x\ny\n");
  EXPECT_NE(dropped.err.find("1 of 2 snapshots"), std::string::npos) << dropped;
  EXPECT_EQ(FromSnapshots("a\nb\n\fx\ny\n", "--keep-replaced").out, "a\nb\nx\ny\n");
}

TEST(LogFromSnapshots, NamesABadLineAndKeepsWhatCameBefore) {
  const ShellResult result = FromSnapshots("[\"a\"]\n[1]\n");
  EXPECT_EQ(result.status, 1);
  EXPECT_EQ(result.out, "a\n");
  EXPECT_NE(result.err.find(":2: expected a JSON list"), std::string::npos) << result;
  EXPECT_EQ(FromSnapshots(std::string(2000, '\n')).status, 1);
  EXPECT_EQ(FromSnapshots("a\n", "--rows 0").status, 1);
}

}  // namespace
}  // namespace gridcheck
