#include <unistd.h>

#include <iostream>
#include <memory>

#include "model/base/status.h"
#include "properties/internal/subjects/core/core_state.h"
#include "tools/internal/commands/commands.h"
#include "tools/internal/commands/own_inputs.h"
#include "tools/internal/commands/terminal_flags.h"
#include "tools/internal/playback/playback.h"
#include "tools/internal/playback/pty_session.h"

namespace gridcheck {
namespace {

struct ExecArguments {
  PtyRequest pty;
  RecordingRequest window;  // Only its size.
  TerminalLimits limits;
  RenderStyle style;
  bool allow_window_ops = false;
  bool erase_as_xterm = false;
};

absl::StatusOr<int> Exec(ExecArguments& args) {
  RETURN_IF_ERROR(args.style.Check());
  RETURN_IF_ERROR(CheckInputsAreSpared({"-"}, {"-"}));
  ASSIGN_OR_RETURN(Config config, args.limits.ToConfig());
  ASSIGN_OR_RETURN(const Size size, RequestedSize(args.window));
  config.size = size;
  core::Options options = OptionsFor(config, PlaybackPolicy(args.erase_as_xterm));
  options.kitty_keyboard = false;  // The input is typed as it comes.
  options.allow_checksums = options.allow_resize = args.allow_window_ops;
  ASSIGN_OR_RETURN(core::Terminal terminal, core::Terminal::Create(options));

  // A person cannot see the screen, so only piped input is typed.
  if (isatty(STDIN_FILENO) == 0) args.pty.input_fd = STDIN_FILENO;
  absl::StatusOr<int> status = RunOnPty(args.pty, terminal);
  if (status.ok()) std::cout << Format(RenderingOf(terminal, args.style.with_styles), args.style);
  return status;
}

}  // namespace

Command ExecCommand() {
  const auto args = std::make_shared<ExecArguments>();
  return {"exec", "Run a program on the core, print its final screen and pass on its exit status",
          "gridcheck exec --cols 100 --rows 30 -- ls --color",
          JoinFlags({{{"PROGRAM", &args->pty.argv, "The program and its arguments", true},
                      {"--cols", &args->window.cols, "Columns; 80 by default"},
                      {"--rows", &args->window.rows, "Rows; 24 by default"},
                      {"--allow-window-ops", &args->allow_window_ops,
                       "Let the program read the screen (DECRQCRA) and resize it (CSI 8 t)"},
                      {"--term", &args->pty.term, "The program's TERM"},
                      {"--timeout", &args->pty.timeout_seconds,
                       "End the program after this many seconds, with status 124"},
                      EraseFlag(args->erase_as_xterm)},
                     RenderFlags(args->style),
                     LimitFlags(args->limits)}),
          [args] { return Exec(*args); }};
}

}  // namespace gridcheck
