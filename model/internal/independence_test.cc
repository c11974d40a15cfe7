// The model and the core can only check each other if neither is made of the other.

#include <gtest/gtest.h>

#include <filesystem>
#include <fstream>
#include <string>
#include <vector>

namespace gridcheck {
namespace {

// The includes and link lines below `folder` that name one of `foreign`.
std::vector<std::string> ForeignUses(const std::string& folder,
                                     const std::vector<std::string>& foreign) {
  std::vector<std::string> uses;
  for (const auto& entry : std::filesystem::recursive_directory_iterator(folder)) {
    if (entry.is_symlink()) uses.push_back(entry.path().string() + " is a link");
    if (!entry.is_regular_file()) continue;
    const bool is_build_file = entry.path().filename() == "CMakeLists.txt";
    std::ifstream file(entry.path());
    for (std::string line; std::getline(file, line);) {
      if (is_build_file ? line.starts_with('#') : !line.starts_with("#include")) continue;
      for (const std::string& name : foreign) {
        if (line.find(name) != std::string::npos) {
          uses.push_back(entry.path().string() + ": " + line);
        }
      }
    }
  }
  return uses;
}

const std::vector<std::string> kNamesOfCore = {"impl/", "gridcheck/core", "gridcheck_core",
                                               "gridcheck::core", "../"};
const std::vector<std::string> kNamesOfChecker = {
    "model/",     "gridcheck_model", "\"properties/", "seeds/",
    "shrinkers/", "reports/",        "tools/",        "../"};

TEST(Independence, TheModelUsesNothingOfTheCore) {
  EXPECT_EQ(ForeignUses("model", kNamesOfCore), std::vector<std::string>());
}

TEST(Independence, TheCoreUsesNothingElseInTheTree) {
  EXPECT_EQ(ForeignUses("impl", kNamesOfChecker), std::vector<std::string>());
}

TEST(Independence, TheSearchFindsBothWhereTheyMeet) {
  EXPECT_FALSE(ForeignUses("properties", kNamesOfCore).empty());
  EXPECT_FALSE(ForeignUses("properties", kNamesOfChecker).empty());
}

}  // namespace
}  // namespace gridcheck
