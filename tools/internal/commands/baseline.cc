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
#include "properties/internal/campaign/campaign.h"
#include "properties/internal/catalog/subject_edits.h"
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

// A copy shares no record with its original, so that each can be updated.
absl::Status StartFromFile(const std::string& name, const std::string& path,
                           BaselineOptions& options) {
  options.subject = OpenerOf(name);
  if (options.path.empty()) options.path = path;
  ASSIGN_OR_RETURN(const std::string text, ReadFile(path, kMaxSubjectFileBytes));
  ASSIGN_OR_RETURN(const SubjectFile file, LoadSubjectFile(text, path));
  options.text = WithLines(MovedTo(options.path, text, file.launch.folder), "record", "");
  for (const std::string& learned : file.learned)
    options.text = WithoutWaiver(options.text, learned);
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
  options.jobs = AvailableCores();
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
  options.on_progress = [&](const std::string& doing) {
    if (on_terminal) std::cerr << "\r" << doing << "\x1b[K";
    return !Interrupted();
  };
  const absl::StatusOr<std::string> summary = WriteBaseline(options);
  if (on_terminal) std::cerr << "\r\x1b[K";
  RETURN_IF_ERROR(summary.status());
  std::cout << *summary << "\nWrote " << Printable(options.path)
            << ". Next:\n  gridcheck run --subject " << ShellQuote(options.path) << "\n";
  return kExitClean;
}

}  // namespace

Command BaselineCommand() {
  const auto args = std::make_shared<BaselineArguments>();
  return {
      "baseline",
      "Record what a core does, so that a run fails only when it gets worse",
      "gridcheck baseline --subject ./my_adapter.py --out mine.subject",
      {{"--subject", &args->subject, "An adapter, a subject file or a peer"},
       {"--out", &args->out, "The file to write; by default the subject's own, or NAME.subject"},
       {"--update", &args->update, "Record the same cases again, and say what has changed"},
       {"--for", &args->duration, "Take no longer than this, such as 90s or 10m"},
       {"--cases", &args->options.cases,
        "How many cases to add (0 for 3000, or with --update none)"},
       {"--property", &args->options.property, "Add only cases of this property"},
       {"--seed", &args->options.seed, "The base seed of the cases to add"},
       {"COMMAND", &args->command, "In place of --subject: what starts an adapter"}},
      [args] { return RunBaseline(*args); }};
}

}  // namespace gridcheck
