// Stands between a format's reader and the sink: settles sizes, and keeps warnings and the error.

#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "tools/internal/recordings/recording.h"

namespace gridcheck {

// One event may be this large, so that a damaged file cannot ask for any amount of memory.
inline constexpr size_t kMaxEventBytes = 64 << 20;

// After the first error every call does nothing, so a reader need only stop when ok() is false.
class Player {
 public:
  Player(const RecordingRequest& request, RecordingSink& sink) : request_(request), sink_(sink) {}

  // The size at the start, or a resize once there has been output. A dimension of 0 or less is
  // unknown and stays as it is. `place` is for the error.
  void SetSize(int64_t cols, int64_t rows, std::string_view place);
  void Write(std::string_view bytes);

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
