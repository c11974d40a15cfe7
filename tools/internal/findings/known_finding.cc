#include "tools/internal/findings/known_finding.h"

#include <algorithm>
#include <filesystem>

#include "absl/strings/ascii.h"
#include "absl/strings/strip.h"
#include "model/base/cat.h"
#include "model/base/text.h"
#include "properties/internal/catalog/catalog.h"

namespace gridcheck {

absl::StatusOr<KnownFinding> ReadFinding(const std::string& path) {
  ASSIGN_OR_RETURN(Seed seed, ReadSeed(path));
  KnownFinding finding = {path, std::move(seed)};
  for (const std::string& comment : finding.seed.comments) {
    absl::string_view text = absl::StripAsciiWhitespace(comment);
    std::string& part = absl::ConsumePrefix(&text, "xterm: ")     ? finding.xterm
                        : absl::ConsumePrefix(&text, "class: ")   ? finding.standing
                        : absl::ConsumePrefix(&text, "version: ") ? finding.version
                                                                  : finding.sentence;
    part += Cat(part.empty() ? "" : " ", Printable(std::string(text)));
  }
  return finding;
}

absl::StatusOr<std::vector<KnownFinding>> ShippedFindings(const std::string& subject) {
  const std::filesystem::path folder = DataFolder() + "/findings";
  std::vector<std::string> paths;
  std::error_code ignored;
  for (const auto& entry : std::filesystem::recursive_directory_iterator(folder, ignored)) {
    const bool wanted = subject.empty() || entry.path().parent_path().filename() == subject;
    if (wanted && entry.path().extension() == ".seed") paths.push_back(entry.path());
  }
  if (paths.empty()) {
    return BadInput("there are no findings in ", Printable((folder / subject).string()));
  }
  std::ranges::sort(paths);
  std::vector<KnownFinding> findings;
  for (const std::string& path : paths) {
    ASSIGN_OR_RETURN(KnownFinding finding, ReadFinding(path));
    findings.push_back(std::move(finding));
  }
  return findings;
}

}  // namespace gridcheck
