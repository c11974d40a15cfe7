#include "model/base/cat.h"
#include "model/base/text.h"
#include "model/base/words.h"
#include "seeds/internal/files.h"
#include "seeds/internal/seed.h"

namespace gridcheck {
namespace {

constexpr int kMostNamesakes = 10'000;

// Nothing for an empty value.
std::string SettingLine(std::string_view name, std::string_view value) {
  return value.empty() ? "" : Cat(name, " ", AsWord(value), "\n");
}

std::string SeedHeader(const Seed& seed) {
  const Config& config = seed.test_case.config;
  std::string text = Cat("gridcheck-seed ", kSeedVersion, "\n");
  for (const std::string& comment : seed.comments) {
    text += Cat(comment.empty() ? "#" : "# ", Printable(comment), "\n");
  }
  text += seed.property.empty() ? "property \"\"\n" : SettingLine("property", seed.property);
  text += SettingLine("subject", seed.subject);
  text += SettingLine("against", seed.against);
  if (seed.base_seed) text += Cat("seed ", *seed.base_seed, "\n");
  if (seed.case_index) text += Cat("case ", *seed.case_index, "\n");
  text += SettingLine("finding", seed.finding);
  text += Cat("size ", config.size.cols, "x", config.size.rows, "\n");
  if (config.history_limit != kDefaultHistory) text += Cat("history ", config.history_limit, "\n");
  if (config.cluster_limit != kMaxClusterLength) {
    text += Cat("cluster-limit ", config.cluster_limit, "\n");
  }
  return text;
}

}  // namespace

std::string FormatSeed(const Seed& seed) {
  std::string text = SeedHeader(seed);
  auto expectation = seed.expectations.begin();
  const std::vector<Op>& steps = seed.test_case.steps;
  for (int step = 0; step <= std::ssize(steps); ++step) {
    for (; expectation != seed.expectations.end() && expectation->after_steps <= step;
         ++expectation) {
      text += Cat("expect ", expectation->text, "\n");
    }
    if (step < std::ssize(steps)) text += ToText(steps[step]) + "\n";
  }
  return text;
}

absl::StatusOr<std::string> SaveSeed(const Seed& seed, const std::string& folder,
                                     std::string_view stem, bool* is_new) {
  const std::string text = FormatSeed(seed);
  const std::string start = Cat(folder, folder.empty() || folder.ends_with('/') ? "" : "/", stem);
  for (int number = 1;; ++number) {
    const std::string path = Cat(start, number == 1 ? "" : Cat("-", number), ".seed");
    const absl::StatusOr<std::string> present = ReadFile(path, kMaxSeedBytes);
    if (present.ok() && *present == text) return path;
    if (present.ok()) continue;
    const absl::Status written = WriteNewFile(path, text);
    if (is_new != nullptr) *is_new = written.ok();
    if (written.ok()) return path;
    if (!absl::IsAlreadyExists(written) || number >= kMostNamesakes) return written;
  }
}

}  // namespace gridcheck
