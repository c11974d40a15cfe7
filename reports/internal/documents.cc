#include "reports/internal/documents.h"

#include <cstdlib>
#include <fstream>

#include "model/base/cat.h"
#include "model/base/text.h"
#include "reports/internal/phrases.h"
#include "reports/internal/reports.h"
#include "seeds/internal/files.h"

namespace gridcheck {
namespace {

absl::Status AppendToStepSummary(const std::string& markdown) {
  const char* path = std::getenv("GITHUB_STEP_SUMMARY");
  if (path == nullptr || *path == '\0') return absl::OkStatus();
  std::ofstream file(path, std::ios::app);
  if ((file << markdown << "\n").flush()) return absl::OkStatus();
  return absl::UnavailableError(Cat(Printable(path), ": cannot append to GITHUB_STEP_SUMMARY"));
}

}  // namespace

absl::Status WriteReports(std::span<const RunRecord> runs, const std::string& folder) {
  const std::string markdown = MarkdownSummary(runs);
  absl::Status status = WriteFileAtomically(folder + "/junit.xml", JunitXml(runs));
  status.Update(WriteFileAtomically(folder + "/summary.md", markdown));
  status.Update(WriteFileAtomically(folder + "/report.html", RunsPage(runs)));
  // It cannot be taken back, so it says clean only if all else was written.
  if (status.ok() || OverallStatus(runs) != RunStatus::kClean)
    status.Update(AppendToStepSummary(markdown));
  return status;
}

}  // namespace gridcheck
