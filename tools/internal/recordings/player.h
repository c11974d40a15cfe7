// Stands between a format's reader and the sink: settles sizes, and keeps warnings and the error.

#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "tools/internal/recordings/byte_source.h"
#include "tools/internal/recordings/recording.h"

namespace gridcheck {

// One event may be this large, so that a damaged file cannot ask for any amount of memory.
inline constexpr size_t kMaxEventBytes = 64 << 20;

inline constexpr std::string_view kSizeSequenceStart = "\x1b[8;";

// After the first error every call does nothing, so a reader need only stop when ok() is false.
class Player {
 public:
  Player(const RecordingRequest& request, RecordingSink& sink) : request_(request), sink_(sink) {}

  // The size at the start, or a resize once there has been output. A dimension of 0 or less is
  // unknown and stays as it is. `place` is for the error.
  void SetSize(int64_t cols, int64_t rows, std::string_view place);
  // Takes the size at the start from a `CSI 8 ; ROWS ; COLS t` that begins the first output. That
  // is how asciinema writes it to a format that has no header.
  void SetSizeFromOutput(std::string_view output);
  void Write(std::string_view bytes);
  // Plays the next `length` bytes of `source`, or skips them. False if that has ended the playback.
  bool TakeRecord(ByteSource& source, uint64_t length, bool is_output);
  void Idle();

  void Warn(std::string message) { warnings_.push_back(std::move(message)); }
  void WarnCutOff(std::string_view place);
  void Fail(const absl::Status& error) { status_.Update(error); }
  bool ok() const { return status_.ok(); }
  bool warned() const { return !warnings_.empty(); }

  absl::StatusOr<std::vector<std::string>> Finish();

 private:
  void Begin();

  const RecordingRequest& request_;
  RecordingSink& sink_;
  Size size_ = {request_.cols.value_or(Size().cols), request_.rows.value_or(Size().rows)};
  bool begun_ = false;
  std::vector<std::string> warnings_;
  absl::Status status_;
};

}  // namespace gridcheck
