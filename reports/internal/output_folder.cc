#include "reports/internal/output_folder.h"

#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

#include <cerrno>
#include <chrono>
#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <string_view>
#include <thread>
#include <utility>

#include "model/base/cat.h"
#include "model/base/status.h"
#include "model/base/text.h"
#include "reports/internal/phrases.h"
#include "reports/internal/reports.h"

namespace gridcheck {
namespace {

// Each report, and the words near its start by which it is known as gridcheck's.
constexpr std::pair<const char*, std::string_view> kReportMarks[] = {
    {"junit.xml", "<testsuites name=\"gridcheck\""},
    {"summary.md", "## gridcheck: "},
    {"report.html", "<title>gridcheck</title>"}};

// Empty unless `path` is a regular file.
std::string StartOfFile(const std::string& path) {
  std::error_code ignored;
  if (!std::filesystem::is_regular_file(path, ignored)) return "";
  std::string start(2048, '\0');
  start.resize(std::ifstream(path).read(start.data(), std::ssize(start)).gcount());
  return start;
}

// Whether all results can be written to `folder`, and would replace only earlier results.
absl::Status CheckResultFiles(const std::string& folder) {
  const auto check = [&](const char* name, const auto& is_ours) -> absl::Status {
    const std::string path = Cat(folder, "/", name);
    const std::string start = StartOfFile(path);
    if (start.empty() || is_ours(start)) return CheckWritable(path);
    return BadInput(Printable(path), ": is not a result of gridcheck's, and would be replaced; ",
                    "move it, or give another folder");
  };
  RETURN_IF_ERROR(check("manifest.json", [&](auto&) { return ReadManifest(folder).ok(); }));
  for (const auto& report : kReportMarks) {
    RETURN_IF_ERROR(check(report.first, [&](const std::string& start) {
      return start.find(report.second) != std::string::npos;
    }));
  }
  return CheckWritable(folder + "/seeds/a.seed");
}

}  // namespace

absl::Status CheckWritable(const std::string& path) {
  namespace fs = std::filesystem;
  if (path.empty()) return absl::OkStatus();
  const auto refusal = [&](int error) {
    return absl::ErrnoToStatus(error, Printable(path) + ": cannot write");
  };
  std::error_code ignored;
  if (fs::is_directory(path, ignored)) return refusal(EISDIR);
  if (fs::exists(path, ignored) && !fs::is_regular_file(fs::symlink_status(path, ignored))) {
    return access(path.c_str(), W_OK) == 0 ? absl::OkStatus() : refusal(errno);
  }
  fs::path folder = fs::absolute(path, ignored).parent_path();
  while (folder.has_relative_path() && !fs::exists(fs::symlink_status(folder, ignored))) {
    folder = folder.parent_path();
  }
  // Only trying tells: permissions say yes to root, even where no file can be made.
  std::string trial = folder / ".gridcheck-XXXXXX";
  const int fd = mkstemp(trial.data());
  if (fd < 0) return refusal(errno);
  close(fd);
  unlink(trial.c_str());
  return absl::OkStatus();
}

absl::StatusOr<std::unique_ptr<OutputFolder>> OutputFolder::Lock(const std::string& path) {
  std::error_code error;
  std::filesystem::create_directories(path, error);
  const int fd = error ? -1 : open(path.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC);
  if (fd < 0)
    return absl::ErrnoToStatus(error ? error.value() : errno,
                               Printable(path) + ": cannot create the folder");
  std::unique_ptr<OutputFolder> folder(new OutputFolder(path, fd));
  // The workers of a run that was just killed hold its lock a moment longer.
  for (int tries = 20; flock(fd, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK; --tries) {
    if (tries == 0) {
      return absl::AbortedError(
          Printable(path) + ": another run is using this folder; wait for it, or give another one");
    }
    std::this_thread::sleep_for(std::chrono::milliseconds(10));
  }
  RETURN_IF_ERROR(CheckResultFiles(path));
  return folder;
}

// Forks that outlive this object share the descriptor, so closing it would not unlock.
OutputFolder::~OutputFolder() {
  flock(fd_, LOCK_UN);
  close(fd_);
}

absl::Status OutputFolder::Withdraw(const RunRecord* unfinished) const {
  absl::Status status;
  for (const auto& [name, mark] : kReportMarks) status.Update(WithdrawFile(Cat(path_, "/", name)));
  const absl::Status replaced =
      unfinished != nullptr ? WriteManifest(*unfinished, path_) : absl::OkStatus();
  if (unfinished == nullptr || !replaced.ok())
    status.Update(WithdrawFile(path_ + "/manifest.json"));
  return status;
}

absl::Status OutputFolder::Publish(std::span<const RunRecord> runs,
                                   const RunRecord* manifest) const {
  absl::Status status = manifest != nullptr ? WriteManifest(*manifest, path_) : absl::OkStatus();
  const bool clean = OverallStatus(runs) == RunStatus::kClean;
  if (status.ok() || !clean) status.Update(WriteReports(runs, path_));
  if (!status.ok() && clean) Withdraw().IgnoreError();
  return status;
}

absl::Status WithdrawFile(const std::string& path) {
  std::error_code error;
  if (!std::filesystem::is_regular_file(path, error)) return absl::OkStatus();
  const bool link = std::filesystem::is_symlink(path, error);
  if ((!link && unlink(path.c_str()) == 0) || truncate(path.c_str(), 0) == 0)
    return absl::OkStatus();
  return absl::ErrnoToStatus(errno, Printable(path) + ": cannot remove an earlier result");
}

}  // namespace gridcheck
