#include <iostream>
#include <memory>

#include "model/base/status.h"
#include "model/base/text.h"
#include "tools/internal/commands/commands.h"
#include "tools/internal/commands/terminal_flags.h"
#include "tools/internal/playback/playback.h"

namespace gridcheck {
namespace {

struct RenderArguments {
  RecordingRequest recording;
  TerminalLimits limits;
  RenderStyle style;
  std::string subject = "core";
};

absl::StatusOr<int> Render(const RenderArguments& args) {
  RETURN_IF_ERROR(args.style.Check());
  ASSIGN_OR_RETURN(const Config config, args.limits.ToConfig());
  ASSIGN_OR_RETURN(const Played played,
                   PlayOnSubject(args.subject, args.recording, config, args.style.with_styles));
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
                     {{"--subject", &args->subject, "core, model, a peer, or a subject file"}},
                     RenderFlags(args->style),
                     LimitFlags(args->limits)}),
          [args] { return Render(*args); }};
}

}  // namespace gridcheck
