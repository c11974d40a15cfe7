#include <gtest/gtest.h>

#include "tools/internal/testing/shell.h"

namespace gridcheck {
namespace {

TEST(ExploreCommand, SaysClosedOrWhichBoundStoppedIt) {
  const Shell shell;
  const ShellResult closed = shell.Run("gridcheck explore --size 1x1 --with plain");
  EXPECT_EQ(closed.status, 0);
  EXPECT_NE(closed.out.find(": closed; 8 states, "), std::string::npos) << closed;
  const ShellResult bounded = shell.Run("gridcheck explore --max-states 50");
  EXPECT_EQ(bounded.status, 0);
  EXPECT_NE(bounded.out.find(": stopped by --max-states; 50 states"), std::string::npos) << bounded;
  EXPECT_EQ(shell.Run("gridcheck explore --depth 1 --require-closed").status, 1);
}

TEST(ExploreCommand, SavesACounterexampleThatReplays) {
  const Shell shell;
  const ShellResult found = shell.Run(
      "gridcheck explore --subject fault:cuf-keeps-pending-wrap "
      "--size 2x1 --out found");
  EXPECT_EQ(found.status, 2) << found;
  EXPECT_NE(found.out.find("\nsize 2x1\nhistory 1\nprint \"中\"\ncuf 1\n"), std::string::npos)
      << found;
  EXPECT_EQ(
      shell.Run("gridcheck replay found/*.seed --subject fault:cuf-keeps-pending-wrap").status, 2);
  EXPECT_EQ(shell.Run("gridcheck replay found/*.seed --subject core").status, 0);
}

TEST(ExploreCommand, RefusesWhatItCannotSearch) {
  const Shell shell;
  EXPECT_EQ(shell.Run("gridcheck explore --size 80x24").status, 1);
  EXPECT_NE(shell.Run("gridcheck explore --with margin").err.find("did you mean \"margins\""),
            std::string::npos);
}

}  // namespace
}  // namespace gridcheck
