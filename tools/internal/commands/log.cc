#include <iostream>
#include <memory>

#include "gridcheck/core/snapshot_log.h"
#include "model/base/cat.h"
#include "tools/internal/commands/commands.h"
#include "tools/internal/commands/own_inputs.h"
#include "tools/internal/commands/terminal_flags.h"
#include "tools/internal/playback/playback.h"
#include "tools/internal/recordings/screen_series.h"

namespace gridcheck {
namespace {

struct LogArguments {
  RecordingRequest recording;
  std::vector<std::string> more_paths;
  LogStyle style;
  bool from_snapshots = false;
  bool keep_replaced = false;
};

absl::StatusOr<int> PrintSnapshotLog(const LogArguments& args) {
  const std::optional<int> rows = args.recording.rows;
  if (rows && (*rows < 1 || *rows > kMaxRows)) {
    return BadInput("--rows must be from 1 to ", kMaxRows);
  }
  using Replaced = core::SnapshotLog::Replaced;
  core::SnapshotLog log([](std::string_view row) { std::cout << row; },
                        args.keep_replaced ? Replaced::kKeep : Replaced::kDrop);
  uint64_t snapshots = 0;
  uint64_t gaps = 0;
  const auto add = [&](std::vector<std::string> screen) {
    ++snapshots;
    gaps += log.Add(std::move(screen)) ? 0 : 1;
    std::cout.flush();
  };
  absl::Status status = ReadScreenSeries(args.recording.path, rows, add);
  for (const std::string& path : args.more_paths) {
    if (status.ok()) status = ReadScreenSeries(path, rows, add);
  }
  log.Finish();
  if (!status.ok()) return status;
  if (gaps > 0) {
    std::cerr << "gridcheck: warning: " << gaps << " of " << snapshots
              << " snapshots did not follow from the one before, so rows may be missing\n";
  }
  return kExitClean;
}

absl::StatusOr<int> PrintStreamLog(const LogArguments& args) {
  if (!args.more_paths.empty()) return BadInput("more than one file needs --from-snapshots");
  if (args.keep_replaced) return BadInput("--keep-replaced needs --from-snapshots");
  RETURN_IF_ERROR(PlayIntoLog(args.recording, args.style, std::cout));
  return kExitClean;
}

absl::StatusOr<int> PrintLog(const LogArguments& args) {
  if (args.from_snapshots && (args.style.drop_repainted || args.style.erase_as_xterm)) {
    return BadInput("--drop-repainted and --erase-as-xterm are for a stream, not for snapshots");
  }
  RETURN_IF_ERROR(CheckInputsAreSpared({args.recording.path, args.recording.timing_path}, {"-"}));
  RETURN_IF_ERROR(CheckInputsAreSpared(args.more_paths, {"-"}));
  ByteSource::EndOnSignals();
  absl::StatusOr<int> status = args.from_snapshots ? PrintSnapshotLog(args) : PrintStreamLog(args);
  std::cout.flush();
  ByteSource::RaiseCaughtSignal();
  return status;
}

}  // namespace

Command LogCommand() {
  const auto args = std::make_shared<LogArguments>();
  const std::vector<Flag> own_flags = {
      {"--drop-repainted", &args->style.drop_repainted,
       "Leave out what a clear replaces if it erases the history too (ED 3)"},
      EraseFlag(args->style.erase_as_xterm),
      {"MORE", &args->more_paths, "Further files of snapshots, in order"},
      {"--from-snapshots", &args->from_snapshots,
       "Read screens, not a stream: one a file, or split by form feeds, by --rows or as JSON "
       "Lines"},
      {"--keep-replaced", &args->keep_replaced,
       "Also write a screen of which the next snapshot shows nothing"}};
  return {"log", "Turn a recording into plain text in which each line stands once",
          "gridcheck log build.cast > build.log",
          JoinFlags({RecordingFlags(args->recording), own_flags}),
          [args] { return PrintLog(*args); }};
}

}  // namespace gridcheck
