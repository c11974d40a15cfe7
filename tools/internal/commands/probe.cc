#include <filesystem>
#include <iostream>
#include <memory>

#include "absl/strings/str_format.h"
#include "model/base/cat.h"
#include "model/base/text.h"
#include "properties/internal/catalog/catalog.h"
#include "properties/internal/catalog/subject_edits.h"
#include "properties/internal/probes/conformance.h"
#include "properties/internal/probes/policies.h"
#include "reports/internal/reports.h"
#include "seeds/internal/files.h"
#include "tools/internal/commands/commands.h"

namespace gridcheck {
namespace {

struct ProbeArguments {
  std::string subject;
  std::string out;
  std::vector<std::string> command;
};

void PrintProbed(const ProbeResult& result) {
  constexpr std::pair<Probed, std::string_view> kWords[] = {
      {Probed::kOff, "off"},
      {Probed::kOn, "on"},
      {Probed::kUnseen, "off (cannot be seen)"},
      {Probed::kNeither, "off (neither setting matches)"}};
  for (size_t i = 0; i < result.answers.size(); ++i) {
    std::cout << absl::StrFormat("%-32s %s\n", ForAbseil(AllPolicies()[i].name),
                                 std::string(NameIn(kWords, result.answers[i])));
  }
}

absl::Status Admit(Subject& subject) {
  std::string findings;
  RETURN_IF_ERROR(RequireConformance(subject, &findings));
  std::cout << findings;
  return absl::OkStatus();
}

absl::StatusOr<int> Saved(const absl::Status& written, const std::string& path) {
  if (absl::IsAlreadyExists(written)) {
    return BadInput(Printable(path), " exists; to bring it up to date, give it as --subject");
  }
  if (!written.ok()) return written;
  std::cout << "\nWrote " << Printable(path) << ". Next:\n  gridcheck run --subject "
            << ShellQuote(path) << " --cases 1000\n";
  return kExitClean;
}

absl::StatusOr<int> ProbeCommandLine(const std::vector<std::string>& command, std::string path) {
  ASSIGN_OR_RETURN(const auto subject, AdapterSubject::Open({command}));
  RETURN_IF_ERROR(Admit(*subject));
  ASSIGN_OR_RETURN(const ProbeResult result, Probe(*subject));
  PrintProbed(result);
  if (path.empty()) path = FileStemOf(subject->info().name) + ".subject";
  return Saved(WriteNewFile(path, WithPolicy(NewSubjectText(path, command), result.policy)), path);
}

absl::StatusOr<int> ProbeFile(const std::string& name, const std::string& path,
                              const std::string& out) {
  ASSIGN_OR_RETURN(const OpenedSubject opened, OpenSubject(name));
  RETURN_IF_ERROR(Admit(*opened.subject));
  ASSIGN_OR_RETURN(const ProbeResult result, Probe(*opened.subject));
  PrintProbed(result);
  ASSIGN_OR_RETURN(const std::string text, ReadFile(path, kMaxSubjectFileBytes));
  const std::string updated = WithPolicy(text, result.policy);
  std::error_code ignored;
  if (!out.empty() && !std::filesystem::equivalent(out, path, ignored)) {
    ASSIGN_OR_RETURN(const SubjectFile file, ReadSubjectFile(path));
    return Saved(WriteNewFile(out, MovedTo(out, updated, file.launch.folder)), out);
  }
  if (result.policy != opened.policy) return Saved(WriteFileAtomically(path, updated), path);
  std::cout << '\n' << Printable(path) << " already has these policies.\n";
  return kExitClean;
}

absl::StatusOr<int> RunProbe(const ProbeArguments& args) {
  if (args.subject.empty() == args.command.empty()) {
    return BadInput("give either --subject, or an adapter's command after --");
  }
  if (!args.command.empty()) return ProbeCommandLine(args.command, args.out);
  ASSIGN_OR_RETURN(const SubjectSource source, FindSubject(args.subject));
  if (source.kind == SubjectSource::Kind::kFile) {
    return ProbeFile(args.subject, source.path, args.out);
  }
  if (source.kind == SubjectSource::Kind::kProgram) {
    const bool bare = args.subject.find('/') == std::string::npos;
    return ProbeCommandLine({(bare ? "./" : "") + args.subject}, args.out);
  }
  ASSIGN_OR_RETURN(const OpenedSubject opened, OpenSubject(args.subject));
  RETURN_IF_ERROR(Admit(*opened.subject));
  ASSIGN_OR_RETURN(const ProbeResult result, Probe(*opened.subject));
  PrintProbed(result);
  std::cout << '\n' << args.subject << " is built in, and has no subject file.\n";
  return kExitClean;
}

}  // namespace

Command ProbeCommand() {
  const auto args = std::make_shared<ProbeArguments>();
  return {"probe",
          "Work out a subject's policies with tiny cases, and write its subject file",
          "gridcheck probe --out mine.subject -- python3 my_adapter.py",
          {{"--subject", &args->subject, "A peer or a subject file to update, or an adapter"},
           {"--out", &args->out, "Write a new file here; by default, NAME.subject for an adapter"},
           {"COMMAND", &args->command, "In place of --subject: what starts an adapter"}},
          [args] { return RunProbe(*args); }};
}

}  // namespace gridcheck
