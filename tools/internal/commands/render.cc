#include <iostream>
#include <memory>

#include "model/base/cat.h"
#include "model/base/status.h"
#include "model/base/text.h"
#include "tools/internal/commands/commands.h"
#include "tools/internal/commands/own_inputs.h"
#include "tools/internal/commands/terminal_flags.h"
#include "tools/internal/playback/playback.h"

namespace gridcheck {
namespace {

struct RenderArguments {
  RecordingRequest recording;
  TerminalLimits limits;
  RenderStyle style;
  std::string subject = "core";
  bool erase_as_xterm = false;
};

absl::StatusOr<int> Render(const RenderArguments& args) {
  RETURN_IF_ERROR(args.style.Check());
  RETURN_IF_ERROR(CheckInputsAreSpared({args.recording.path, args.recording.timing_path}, {"-"}));
  if (args.erase_as_xterm && args.subject != "core" && args.subject != "model") {
    return BadInput("--erase-as-xterm is for the subjects core and model");
  }
  ASSIGN_OR_RETURN(const Config config, args.limits.ToConfig());
  ASSIGN_OR_RETURN(const Played played,
                   PlayOnSubject(args.subject, args.recording, config,
                                 PlaybackPolicy(args.erase_as_xterm), args.style.with_styles));
  if (!played.breakdown.empty()) {
    std::cerr << "gridcheck: " << Printable(played.breakdown)
              << "\n`gridcheck check` shrinks the recording to the cause.\n";
    return kExitViolated;
  }
  std::cout << Format(played.rendering, args.style);
  return kExitClean;
}

}  // namespace

Command RenderCommand() {
  const auto args = std::make_shared<RenderArguments>();
  return {"render", "Print the screen that a recording ends with",
          "gridcheck render session.cast --subject model --format json",
          JoinFlags({RecordingFlags(args->recording),
                     {{"--subject", &args->subject, "core, model, a peer, or a subject file"},
                      EraseFlag(args->erase_as_xterm)},
                     RenderFlags(args->style),
                     LimitFlags(args->limits)}),
          [args] { return Render(*args); }};
}

}  // namespace gridcheck
