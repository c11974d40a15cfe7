// The flags that the commands which play bytes into a terminal share.

#pragma once

#include <initializer_list>
#include <vector>

#include "tools/internal/command_line.h"
#include "tools/internal/playback/rendering.h"
#include "tools/internal/recordings/recording.h"

namespace gridcheck {

struct TerminalLimits {
  int history = kDefaultHistory;
  int max_marks = kMaxClusterLength - 1;

  absl::StatusOr<Config> ToConfig() const;
};

std::vector<Flag> SizeFlags(RecordingRequest& request);
// FILE, the size and the flags that say how to read it.
std::vector<Flag> RecordingFlags(RecordingRequest& request);
std::vector<Flag> LimitFlags(TerminalLimits& limits);
Flag EraseFlag(bool& erase_as_xterm);
std::vector<Flag> RenderFlags(RenderStyle& style);

std::vector<Flag> JoinFlags(std::initializer_list<std::vector<Flag>> groups);

}  // namespace gridcheck
