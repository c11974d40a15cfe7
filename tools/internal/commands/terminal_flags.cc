#include "tools/internal/commands/terminal_flags.h"

#include "model/base/cat.h"

namespace gridcheck {

absl::StatusOr<Config> TerminalLimits::ToConfig() const {
  if (history > kMaxHistory) {
    return BadInput("--history must be at most ", kMaxHistory, ", not ", history);
  }
  if (max_marks >= kMaxClusterLength) {
    return BadInput("--max-marks must be at most ", kMaxClusterLength - 1, ", not ", max_marks);
  }
  return Config{.history_limit = history, .cluster_limit = max_marks + 1};
}

std::vector<Flag> SizeFlags(RecordingRequest& request) {
  return {{"--cols", &request.cols, "Columns; by default the recording's, or 80"},
          {"--rows", &request.rows, "Rows; by default the recording's, or 24"}};
}

std::vector<Flag> RecordingFlags(RecordingRequest& request) {
  return JoinFlags(
      {{{"FILE", &request.path, "Raw bytes, asciicast, script or ttyrec; - is standard input"}},
       SizeFlags(request),
       {{"--timing", &request.timing_path, "The timing file that `script` wrote beside FILE"},
        {"--input-format", &request.format, "Read FILE as this, whatever it looks like", false,
         RecordingFormats()}}});
}

std::vector<Flag> LimitFlags(TerminalLimits& limits) {
  return {{"--history", &limits.history, "History rows to keep"},
          {"--max-marks", &limits.max_marks,
           "Code points that a cell keeps after its first (xterm keeps 2)"}};
}

Flag EraseFlag(bool& erase_as_xterm) {
  return {"--erase-as-xterm", &erase_as_xterm,
          "Erase as xterm does, which can lose a character and join a prompt to output"};
}

std::vector<Flag> RenderFlags(RenderStyle& style) {
  return {{"--format", &style.format, "The screen's text, or the state", false, {"text", "json"}},
          {"--with-history", &style.with_history, "Print the history above the screen's text"},
          {"--with-styles", &style.with_styles, "Add the cells' styles to the JSON"}};
}

std::vector<Flag> JoinFlags(std::initializer_list<std::vector<Flag>> groups) {
  std::vector<Flag> flags;
  for (const std::vector<Flag>& group : groups) {
    flags.insert(flags.end(), group.begin(), group.end());
  }
  return flags;
}

}  // namespace gridcheck
