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
  std::string text = Cat("gridcheck-seed ", seed.earlier.empty() ? 1 : kSeedVersion, "\n");
  for (const std::string& comment : seed.comments) {
    text += Cat(comment.empty() ? "#" : "# ", Printable(comment), "\n");
  }
  text += seed.property.empty() ? "property \"\"\n" : SettingLine("property", seed.property);
  text += SettingLine("subject", seed.subject);
  text += SettingLine("against", seed.against);
  if (seed.base_seed) text += Cat("seed ", *seed.base_seed, "\n");
  if (seed.case_index) text += Cat("case ", *seed.case_index, "\n");
  text += SettingLine("finding", seed.finding);
  return text;
}

std::string ConfigLines(const Config& config) {
  std::string text = Cat("size ", config.size.cols, "x", config.size.rows, "\n");
  if (config.history_limit != kDefaultHistory) text += Cat("history ", config.history_limit, "\n");
  if (config.cluster_limit != kMaxClusterLength) {
    text += Cat("cluster-limit ", config.cluster_limit, "\n");
  }
  return text;
}

std::string EarlierLines(const std::vector<Case>& cases) {
  std::string text;
  for (auto first = cases.begin(); first != cases.end();) {
    const auto end =
        std::find_if(first, cases.end(), [&](const Case& next) { return next != *first; });
    text += ConfigLines(first->config);
    for (const Op& step : first->steps) text += ToText(step) + "\n";
    text += end - first == 1 ? "next-case\n" : Cat("next-case ", end - first, "\n");
    first = end;
  }
  return text;
}

}  // namespace

std::string FormatSeed(const Seed& seed) {
  std::string text =
      SeedHeader(seed) + EarlierLines(seed.earlier) + ConfigLines(seed.test_case.config);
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
