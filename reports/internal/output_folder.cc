#include "reports/internal/output_folder.h"

#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

#include <cerrno>
#include <chrono>
#include <filesystem>
#include <thread>

#include "model/base/cat.h"
#include "model/base/text.h"
#include "reports/internal/phrases.h"
#include "reports/internal/reports.h"

namespace gridcheck {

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
  return folder;
}

// Forks that outlive this object share the descriptor, so closing it would not unlock.
OutputFolder::~OutputFolder() {
  flock(fd_, LOCK_UN);
  close(fd_);
}

absl::Status OutputFolder::Withdraw(const RunRecord* unfinished) const {
  absl::Status status;
  for (const char* name : {"junit.xml", "summary.md", "report.html"})
    status.Update(WithdrawFile(Cat(path_, "/", name)));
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
