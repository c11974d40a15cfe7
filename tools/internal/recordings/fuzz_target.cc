#include "tools/internal/recordings/fuzz_target.h"

#include <sys/mman.h>
#include <unistd.h>

#include <string>
#include <utility>

#include "model/base/cat.h"
#include "properties/internal/fuzz/targets.h"
#include "tools/internal/recordings/recording.h"

namespace gridcheck {
namespace {

// What a playback came to. Write boundaries are no part of it.
struct Playback : RecordingSink {
  absl::Status Begin(Size size) override {
    sound = sound && !std::exchange(begun, true);
    return Resize(size);
  }
  absl::Status Write(std::string_view bytes) override {
    sound = sound && begun && !bytes.empty();
    played += bytes;
    return absl::OkStatus();
  }
  absl::Status Resize(Size size) override {
    sound = sound && begun && size.cols >= 1 && size.cols <= kMaxCols && size.rows >= 1 &&
            size.rows <= kMaxRows;
    played += Cat("(", size.cols, "x", size.rows, ")");
    return absl::OkStatus();
  }

  bool begun = false;
  bool sound = true;
  std::string played;
  absl::StatusOr<std::vector<std::string>> warnings;
};

void PlayFuzzed(std::string_view input, size_t block_bytes, Playback& playback) {
  const size_t mark = input.find("\xffT");
  const bool timed = mark != std::string_view::npos;
  const auto open = [&](const std::string& path) -> absl::StatusOr<std::unique_ptr<ByteSource>> {
    if (path != "log" && !(timed && path == "timing")) return BadInput("no such file");
    const std::string_view bytes = path == "log" ? input.substr(0, mark) : input.substr(mark + 2);
    const int fd = memfd_create("recording", MFD_CLOEXEC);
    auto source = std::make_unique<ByteSource>(fd, path, block_bytes);
    if (pwrite(fd, bytes.data(), bytes.size(), 0) < 0)
      return absl::UnavailableError("no memory file");
    return source;
  };
  playback.warnings =
      PlayRecording({.path = "log", .timing_path = timed ? "timing" : ""}, playback, open);
}

}  // namespace

absl::Status FuzzRecording(std::string_view input) {
  Playback whole;
  Playback trickled;
  PlayFuzzed(input, 64 << 10, whole);
  PlayFuzzed(input, 7, trickled);
  if (!whole.sound || !trickled.sound || (whole.warnings.ok() && !whole.begun)) {
    return absl::InternalError("the sink was called out of order, or with a size past the limits");
  }
  // How much is played before an error does depend on it.
  if (whole.warnings.ok() != trickled.warnings.ok() ||
      (whole.warnings.ok() && whole.played != trickled.played)) {
    return absl::InternalError("the result depends on how much is read at a time");
  }
  if (!whole.warnings.ok()) return CheckRefusal(whole.warnings.status());
  for (const std::string& warning : *whole.warnings)
    RETURN_IF_ERROR(CheckRefusal(BadInput(warning)));
  return absl::OkStatus();
}

}  // namespace gridcheck
