// gridcheck baseline: finds the text to start from, and shows progress.

#include "properties/internal/baseline/baseline.h"

#include <unistd.h>

#include <filesystem>
#include <iostream>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "model/base/cat.h"
#include "model/base/status.h"
#include "model/base/text.h"
#include "properties/internal/catalog/subject_edits.h"
#include "reports/internal/phrases.h"
#include "reports/internal/reports.h"
#include "seeds/internal/files.h"
#include "tools/internal/commands/commands.h"
#include "tools/internal/commands/judging.h"
#include "tools/internal/commands/run_plan.h"

namespace gridcheck {
namespace {

struct BaselineArguments {
  std::string subject;
  std::vector<std::string> command;
  std::string out;
  bool update = false;
  std::string duration = "4m";
  BaselineOptions options;
};

// Sets the subject, the path, and the text for a path that has none yet.
absl::Status StartFromAdapter(const std::vector<std::string>& command, BaselineOptions& options) {
  options.subject = [command]() -> absl::StatusOr<OpenedSubject> {
    ASSIGN_OR_RETURN(auto subject, AdapterSubject::Open({command}));
    return OpenedSubject{std::move(subject)};
  };
  if (options.path.empty()) {
    ASSIGN_OR_RETURN(const OpenedSubject opened, options.subject());
    options.path = FileStemOf(opened.subject->info().name) + ".subject";
  }
  options.text = NewSubjectText(options.path, command);
  return absl::OkStatus();
}

// A copy shares no learned waiver and no record with its original, so that each can be updated.
absl::Status StartFromFile(const std::string& name, const std::string& path,
                           BaselineOptions& options) {
  options.subject = OpenerOf(name);
  if (options.path.empty()) options.path = path;
  ASSIGN_OR_RETURN(const std::string text, ReadFile(path, kMaxSubjectFileBytes));
  ASSIGN_OR_RETURN(const SubjectFile file, LoadSubjectFile(text, path));
  options.text = WithLines(MovedTo(options.path, text, file.launch.folder), "record", "");
  for (const Waiver& waiver : file.waivers) {
    if (waiver.learned) options.text = WithoutWaiver(options.text, waiver.name);
  }
  return absl::OkStatus();
}

absl::Status Start(const BaselineArguments& args, BaselineOptions& options) {
  if (args.subject.empty() == args.command.empty()) {
    return BadInput("give either --subject, or an adapter's command after --");
  }
  options.path = args.out;
  if (!args.command.empty()) return StartFromAdapter(args.command, options);
  ASSIGN_OR_RETURN(const SubjectSource source, FindSubject(args.subject));
  if (source.kind == SubjectSource::Kind::kBuiltIn) {
    return BadInput(args.subject, " is built in, and has no subject file");
  }
  if (source.kind == SubjectSource::Kind::kFile) {
    return StartFromFile(args.subject, source.path, options);
  }
  const bool bare = args.subject.find('/') == std::string::npos;
  return StartFromAdapter({(bare ? "./" : "") + args.subject}, options);
}

absl::StatusOr<int> RunBaseline(const BaselineArguments& args) {
  BaselineOptions options = args.options;
  ASSIGN_OR_RETURN(options.seconds, ParseSeconds(args.duration));
  if (options.quiet_cases == 0) return BadInput("--cases must be at least 1");
  RETURN_IF_ERROR(Start(args, options));
  std::error_code ignored;
  if (std::filesystem::exists(options.path, ignored)) {
    ASSIGN_OR_RETURN(options.text, ReadFile(options.path, kMaxSubjectFileBytes));
    ASSIGN_OR_RETURN(const SubjectFile file, ParseSubjectFile(options.text, options.path));
    // What `probe` wrote has nothing to lose.
    const bool only_probed = file.waivers.empty() && file.record.empty() &&
                             std::filesystem::equivalent(options.path, args.subject, ignored);
    if (!args.update && !only_probed) {
      return BadInput(Printable(options.path), " exists; to bring it up to date, give --update");
    }
  }
  CatchInterrupts();
  const bool on_terminal = isatty(STDERR_FILENO) != 0;
  options.on_progress = [&](const Learning& so_far) {
    if (on_terminal && so_far.cases % 20 == 0) {
      std::cerr << Cat("\r", CountOf(so_far.cases, "case"), ", ", CountOf(so_far.waivers, "waiver"),
                       ", nothing new in the last ", WithCommas(so_far.QuietCases()), "\x1b[K");
    }
    return !Interrupted();
  };
  const absl::StatusOr<std::string> summary = WriteBaseline(options);
  if (on_terminal) std::cerr << "\r\x1b[K";
  RETURN_IF_ERROR(summary.status());
  std::cout << *summary << "\nWrote " << Printable(options.path)
            << ". Next:\n  gridcheck run --subject " << ShellQuote(options.path)
            << (options.property == "grid" ? "" : " --property " + options.property)
            << " --cases 1000\n";
  return kExitClean;
}

}  // namespace

Command BaselineCommand() {
  const auto args = std::make_shared<BaselineArguments>();
  return {
      "baseline",
      "Learn how a core differs from the model, and write a subject file that runs clean",
      "gridcheck baseline --subject ./my_adapter.py --out mine.subject",
      {{"--subject", &args->subject, "An adapter, a subject file or a peer"},
       {"--out", &args->out, "The file to write; by default the subject's own, or NAME.subject"},
       {"--update", &args->update, "Add what is new to the file, and drop what was mended"},
       {"--for", &args->duration, "Stop after about this long, such as 90s or 10m"},
       {"--cases", &args->options.quiet_cases, "Stop once so many in a row show nothing new"},
       {"--property", &args->options.property, "grid or reflow"},
       {"--seed", &args->options.seed, "The base seed (by default, it depends on the file)"},
       {"COMMAND", &args->command, "In place of --subject: what starts an adapter"}},
      [args] { return RunBaseline(*args); }};
}

}  // namespace gridcheck
