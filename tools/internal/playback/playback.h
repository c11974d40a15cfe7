// Plays a recording into a terminal. Warnings go to standard error.

#pragma once

#include <ostream>
#include <string>

#include "absl/status/statusor.h"
#include "gridcheck/core/terminal.h"
#include "model/grid/policy.h"
#include "tools/internal/playback/rendering.h"
#include "tools/internal/recordings/recording.h"

namespace gridcheck {

struct LogStyle {
  bool drop_repainted = false;
  bool erase_as_xterm = false;
};

// What the core does with its default options, or else when it erases as xterm does.
Policy PlaybackPolicy(bool erase_as_xterm);

// In each, `config` gives the limits and the recording gives the size.
absl::StatusOr<core::Terminal> PlayOnCore(const RecordingRequest& request, const Config& config,
                                          const Policy& policy);
absl::Status PlayIntoLog(const RecordingRequest& request, const LogStyle& style, std::ostream& out);

// Keeps the whole recording: a kBytes step for each write, and a kResize step for each resize.
// Refuses more than `max_bytes` of output.
absl::StatusOr<Case> ReadAsCase(const RecordingRequest& request, const Config& config,
                                size_t max_bytes = 64 << 20);

struct Played {
  Rendering rendering;
  std::string breakdown;  // If not empty, the subject crashed or hung, and there is no rendering.
};
// Streams for `core` and `model`, which follow `policy`; for any other subject it keeps the whole
// recording.
absl::StatusOr<Played> PlayOnSubject(const std::string& subject, const RecordingRequest& request,
                                     const Config& config, const Policy& policy,
                                     bool with_styles = false);

}  // namespace gridcheck
