// Includes point one way, and the model and the core are not made of each other.

#include <gtest/gtest.h>

#include <algorithm>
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

// A folder may include only those before it. Siblings in one entry may not include each other.
const std::vector<std::vector<std::string>> kLayers = {
    {"model/include/"},
    {"model/base/"},
    {"model/ops/"},
    {"model/state/"},
    {"model/grid/"},
    {"model/extensions/"},
    {"model/reference/"},
    {"shrinkers/", "seeds/"},
    {"reports/"},
    {"properties/include/"},
    {"properties/internal/process/", "properties/internal/bookkeeping/"},
    {"properties/internal/subject/"},
    {"properties/internal/subjects/core/", "properties/internal/subjects/model/",
     "properties/internal/subjects/adapter/", "properties/internal/subjects/live/"},
    {"properties/internal/subjects/linked/", "properties/internal/subjects/planted/"},
    {"properties/internal/probes/", "properties/internal/waivers/",
     "properties/internal/generators/"},
    {"properties/internal/catalog/", "properties/internal/record/"},
    {"properties/internal/checks/"},
    {"properties/internal/triage/"},
    {"properties/internal/gate/"},
    {"properties/internal/campaign/"},
    {"properties/internal/baseline/", "properties/internal/explore/", "properties/internal/fuzz/"},
    {"properties/internal/guided/"},
    {"properties/internal/faults/", "properties/internal/api/"},
    {"tools/"}};

// The layer and the folder of a path; -1 for one that is in none.
std::pair<int, std::string> LayerOf(const std::string& path) {
  for (int layer = 0; layer < std::ssize(kLayers); ++layer) {
    for (const std::string& folder : kLayers[layer]) {
      if (path.starts_with(folder)) return {layer, folder};
    }
  }
  return {-1, path};
}

// Tests may use any layer to set their stage.
TEST(Layers, IncludesPointOneWay) {
  int includes = 0;
  for (const char* top : {"model", "shrinkers", "seeds", "reports", "properties"}) {
    for (const auto& entry : std::filesystem::recursive_directory_iterator(top)) {
      const std::string path = entry.path();
      if ((!path.ends_with(".cc") && !path.ends_with(".h")) || path.ends_with("_test.cc") ||
          path.find("node_modules") != std::string::npos)
        continue;
      const auto [layer, folder] = LayerOf(path);
      EXPECT_GE(layer, 0) << path << " is in no layer";
      std::ifstream file(path);
      for (std::string line; std::getline(file, line);) {
        if (!line.starts_with("#include \"")) continue;
        const auto [used_layer, used] = LayerOf(line.substr(line.find('"') + 1));
        EXPECT_TRUE(used_layer < layer || used == folder) << path << ": " << line;
        includes += used_layer >= 0 ? 1 : 0;
      }
    }
  }
  EXPECT_GT(includes, 100);
}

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
