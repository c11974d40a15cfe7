// A folder for results, which tells the truth at every moment: one process writes to it at a time,
// and no earlier verdict is in it while the work goes on. Seeds in it are never removed.
#pragma once

#include <memory>
#include <span>
#include <string>

#include "absl/status/statusor.h"
#include "reports/internal/run_record.h"

namespace gridcheck {

class OutputFolder {
 public:
  // Creates the folder, and holds it until this object or its process ends. Refuses one that cannot
  // be written, or where a result would replace a file of someone else's.
  static absl::StatusOr<std::unique_ptr<OutputFolder>> Lock(const std::string& path);
  OutputFolder(const OutputFolder&) = delete;
  OutputFolder& operator=(const OutputFolder&) = delete;
  ~OutputFolder();

  const std::string& path() const { return path_; }
  std::string seeds() const { return path_ + "/seeds"; }

  // Removes the reports and the manifest, or puts `unfinished` in the manifest's place.
  absl::Status Withdraw(const RunRecord* unfinished = nullptr) const;

  // Writes the reports of `runs`, and `manifest` if there is one. If one of them cannot be written,
  // no clean one is left.
  absl::Status Publish(std::span<const RunRecord> runs, const RunRecord* manifest) const;

 private:
  OutputFolder(std::string path, int fd) : path_(std::move(path)), fd_(fd) {}

  std::string path_;
  int fd_;
};

// Whether a file could be written at `path`, so that no work is done in vain. It leaves nothing
// behind. An empty path, of an output that was not asked for, is fine.
absl::Status CheckWritable(const std::string& path);

// Removes a result, or empties it if it is a link. A device or a folder is left alone.
absl::Status WithdrawFile(const std::string& path);

}  // namespace gridcheck
