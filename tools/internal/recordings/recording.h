// Reads what people record terminals with, as a stream. See docs/recordings.md.

#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "absl/status/statusor.h"
#include "gridcheck/case.h"
#include "tools/internal/recordings/byte_source.h"

namespace gridcheck {

struct RecordingRequest {
  std::string path = "-";
  std::string format = "auto";  // One of RecordingFormats().
  std::string timing_path;      // Of `script`; may be empty.
  // Each replaces that dimension in the file's size and in all of its resizes.
  std::optional<int> cols;
  std::optional<int> rows;
};

// An error ends the playback.
class RecordingSink {
 public:
  virtual ~RecordingSink() = default;
  // Called once, before the others. Sizes are within the limits.
  virtual absl::Status Begin(Size size) = 0;
  // One write as it was recorded, or a block of a file that does not record them.
  virtual absl::Status Write(std::string_view bytes) = 0;
  virtual absl::Status Resize(Size size) = 0;
  // The recording is still being made: for a moment there has been nothing to read.
  virtual absl::Status Idle() { return absl::OkStatus(); }
};

using FileOpener =
    std::function<absl::StatusOr<std::unique_ptr<ByteSource>>(const std::string& path)>;

std::vector<std::string> RecordingFormats();

// Returns the warnings, such as that the file was cut off. Messages start with the file's name.
absl::StatusOr<std::vector<std::string>> PlayRecording(const RecordingRequest& request,
                                                       RecordingSink& sink,
                                                       const FileOpener& open = ByteSource::Open);

// The size that --cols and --rows ask for; 80 and 24 where they are not given.
absl::StatusOr<Size> RequestedSize(const RecordingRequest& request);

}  // namespace gridcheck
