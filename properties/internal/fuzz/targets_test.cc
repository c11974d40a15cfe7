#include "properties/internal/fuzz/targets.h"

#include <gtest/gtest.h>

#include <filesystem>
#include <map>

#include "model/base/cat.h"
#include "model/ops/op_table.h"
#include "properties/internal/fuzz/stream_input.h"
#include "seeds/internal/files.h"

namespace gridcheck {
namespace {

// By their paths below seeds/fuzz.
std::map<std::string, std::string> CommittedInputs(const FuzzTarget& target) {
  std::map<std::string, std::string> inputs;
  for (const auto& file : std::filesystem::directory_iterator(Cat("seeds/fuzz/", target.name))) {
    inputs[Cat(target.name, "/", file.path().filename().string())] =
        ReadFile(file.path(), 1U << 20U).value();
  }
  return inputs;
}

TEST(Fuzz, EveryCommittedInputKeepsTheInvariants) {
  for (const FuzzTarget& target : AllFuzzTargets()) {
    for (const auto& [path, input] : CommittedInputs(target)) {
      EXPECT_EQ(target.check(input), absl::OkStatus()) << path;
      EXPECT_EQ(target.check(input.substr(0, input.size() / 2)), absl::OkStatus()) << path;
    }
  }
}

TEST(Fuzz, GeneratingTheCorpusAgainChangesNothing) {
  for (const FuzzTarget& target : AllFuzzTargets()) {
    std::map<std::string, std::string> generated;
    for (size_t index = 0; const std::string& input : target.corpus()) {
      generated[CorpusPath(target, index++)] = input;
    }
    std::map<std::string, std::string> committed = CommittedInputs(target);
    std::erase_if(committed, [&](const auto& file) {
      return file.first.starts_with(Cat(target.name, "/found-"));
    });
    EXPECT_TRUE(generated == committed) << target.name << ": run build/bin/fuzz_corpus seeds/fuzz";
  }
}

TEST(Fuzz, RefusalsMustBeTypedShortAndPrintable) {
  EXPECT_TRUE(CheckRefusal(BadInput("input:1: a cause")).ok());
  EXPECT_FALSE(CheckRefusal(absl::UnknownError("a cause")).ok());
  EXPECT_FALSE(CheckRefusal(BadInput(std::string(401, 'a'))).ok());
  EXPECT_FALSE(CheckRefusal(BadInput("\x1b[2J")).ok());
  EXPECT_FALSE(CheckRefusal(BadInput("\xff")).ok());
}

TEST(Fuzz, MarksInAStreamBecomeSteps) {
  const Case test_case = CaseFromFuzzInput("\3\1\2ab\377R\7\2\377S\377x");
  EXPECT_TRUE((test_case.config == Config{.size = {4, 2}, .history_limit = 2}));
  std::string steps;
  for (const Op& step : test_case.steps) steps += ToText(step) + "; ";
  EXPECT_EQ(steps, R"(bytes "ab"; resize 8x3; snapshot; bytes "\xffx"; )");
}

}  // namespace
}  // namespace gridcheck
