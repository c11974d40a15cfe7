#include "properties/internal/catalog/catalog.h"

#include <unistd.h>

#include <algorithm>
#include <cstdlib>
#include <filesystem>
#include <fstream>

#include "absl/strings/ascii.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/str_split.h"
#include "model/base/cat.h"
#include "model/base/text.h"
#include "properties/internal/catalog/subject_file.h"
#include "properties/internal/probes/policies.h"
#include "properties/internal/process/program_folder.h"
#include "properties/internal/subjects/core/core_subject.h"
#include "properties/internal/subjects/linked/linked_subject.h"
#include "properties/internal/subjects/live/live_subject.h"
#include "properties/internal/subjects/model/model_subject.h"
#include "properties/internal/subjects/planted/planted.h"

namespace gridcheck {
namespace {

namespace fs = std::filesystem;

constexpr const char* kAdaptersVariable = "${adapters}";
constexpr const char* kHere = "here";

std::string AdaptersFolder() {
  const char* chosen = std::getenv("GRIDCHECK_ADAPTERS");
  std::error_code ignored;
  if (chosen != nullptr && *chosen != '\0') return fs::absolute(chosen, ignored);
  return BesideProgram("libexec/gridcheck");
}

bool IsProgram(const std::string& path) {
  std::string start(4, '\0');
  std::ifstream(path).read(start.data(), std::ssize(start));
  return start.starts_with("#!") || start == "\177ELF";
}

bool IsOnPath(const std::string& program) {
  const char* path = std::getenv("PATH");
  const std::vector<std::string> folders = absl::StrSplit(path == nullptr ? "" : path, ':');
  return std::ranges::any_of(folders, [&](const std::string& folder) {
    return access((fs::path(folder) / program).c_str(), X_OK) == 0;
  });
}

// Fails with NotFound if a command names an adapter or a terminal that has not been installed.
absl::Status ExpandCommands(const std::string& name, SubjectFile& file) {
  bool installed = true;
  for (auto* command :
       {&file.launch.command, &file.terminal.command, &file.terminal.version_command}) {
    for (std::string& word : *command) {
      const bool ours = word.starts_with(kAdaptersVariable);
      word = absl::StrReplaceAll(word, {{kAdaptersVariable, AdaptersFolder()}});
      installed &= !ours || access(word.c_str(), F_OK) == 0;
    }
  }
  const std::vector<std::string>& terminal = file.terminal.command;
  const bool missing =
      !terminal.empty() && terminal[0].find('/') == std::string::npos && !IsOnPath(terminal[0]);
  if (installed && !missing) return absl::OkStatus();
  return absl::NotFoundError(Cat(Printable(missing && file.install.empty() ? terminal[0] : name),
                                 " is not installed", file.install.empty() ? "" : "; ",
                                 file.install));
}

absl::StatusOr<std::unique_ptr<Subject>> StartSubject(const std::string& name,
                                                      const SubjectFile& file) {
  if (file.terminal.command.empty()) return AdapterSubject::Open(file.launch);
  return OpenLiveTerminal(Printable(fs::path(name).stem().string()), file.terminal,
                          file.launch.folder, file.launch.hang_seconds);
}

OpenedSubject WithItsFile(std::unique_ptr<Subject> subject, SubjectFile file) {
  file.policy.lacking = subject->info().abilities.lacking();
  return {std::move(subject), file.policy,        std::move(file.waivers),
          file.min_judged,    file.unimplemented, file.record,
          file.unicode,       file.policy_off,    file.launch};
}

}  // namespace

std::string FileStemOf(std::string name) {
  std::ranges::replace_if(
      name, [](char c) { return !absl::ascii_isalnum(c) && c != '_'; }, '-');
  return name;
}

std::string DataFolder() { return BesideProgram("share/gridcheck"); }

std::vector<std::string> PeerNames() {
  std::vector<std::string> names;
  std::error_code ignored;
  for (const auto& entry : fs::directory_iterator(DataFolder() + "/subjects", ignored)) {
    if (entry.path().extension() == ".subject") names.push_back(entry.path().stem());
  }
  std::ranges::sort(names);
  return names;
}

absl::StatusOr<SubjectSource> FindSubject(const std::string& name) {
  if (name == "core" || name == "model" || name == kHere || name.starts_with(kFaultPrefix)) {
    return SubjectSource{SubjectSource::Kind::kBuiltIn};
  }
  std::vector<std::string> names = PeerNames();
  std::error_code ignored;
  if (std::ranges::find(names, name) != names.end()) {
    return SubjectSource{
        SubjectSource::Kind::kFile,
        fs::weakly_canonical(Cat(DataFolder(), "/subjects/", name, ".subject"), ignored)};
  }
  if (fs::is_regular_file(name, ignored) && IsProgram(name)) {
    return SubjectSource{SubjectSource::Kind::kProgram,
                         fs::absolute(name, ignored).lexically_normal()};
  }
  if (fs::exists(name, ignored) || name.find_first_of("/.") != std::string::npos) {
    return SubjectSource{SubjectSource::Kind::kFile, name};
  }
  names.insert(names.begin(), {"core", "model", kHere});
  const std::vector<std::string_view> known(names.begin(), names.end());
  return BadInput(UnknownWord("subject", {name}, known).message(), "\nA subject is one of ",
                  absl::StrJoin(names, ", "), ", or the path of a subject file or an adapter.");
}

absl::StatusOr<SubjectFile> DescribeSubject(const std::string& name) {
  ASSIGN_OR_RETURN(const SubjectSource source, FindSubject(name));
  if (source.kind == SubjectSource::Kind::kBuiltIn) {
    return BadInput(name, " is built in, and has no adapter");
  }
  if (source.kind == SubjectSource::Kind::kProgram) return SubjectFile{{{source.path}}};
  absl::StatusOr<SubjectFile> file = ReadSubjectFile(source.path);
  // NotFound is kept for a subject that is not installed.
  if (!file.ok()) return BadInput(file.status().message());
  if (file->launch.command.empty() && file->terminal.command.empty()) {
    return BadInput(Printable(source.path), ":1: the file has no `command` line, nor a `terminal`");
  }
  RETURN_IF_ERROR(ExpandCommands(name, *file));
  return file;
}

bool IsLiveTerminal(const std::string& name) {
  const absl::StatusOr<SubjectSource> source = FindSubject(name);
  if (!source.ok() || source->kind != SubjectSource::Kind::kFile) return name == kHere;
  const absl::StatusOr<SubjectFile> file = ReadSubjectFile(source->path);
  return file.ok() && !file->terminal.command.empty();
}

absl::StatusOr<SubjectFile> DescribeAdapter(const std::string& name) {
  if (IsLiveTerminal(name))
    return BadInput(Printable(name), " is a live terminal, with no adapter");
  return DescribeSubject(name);
}

absl::StatusOr<OpenedSubject> OpenSubject(const std::string& name) {
  if (name == "core") return OpenedSubject{MakeCoreSubject(), kCorePolicy};
  if (name == "model") return OpenedSubject{MakeModelSubject()};
  if (name.starts_with(kFaultPrefix)) {
    ASSIGN_OR_RETURN(auto faulty, OpenPlantedFault(name.substr(kFaultPrefix.size())));
    return OpenedSubject{std::move(faulty), kCorePolicy};
  }
  if (name == kHere) {
    ASSIGN_OR_RETURN(auto here, OpenThisTerminal());
    // It has no file to keep its policies in.
    ASSIGN_OR_RETURN(const ProbeResult probed, Probe(*here));
    return WithItsFile(std::move(here), {.policy = probed.policy});
  }
  ASSIGN_OR_RETURN(SubjectFile file, DescribeSubject(name));
  absl::StatusOr<std::unique_ptr<Subject>> subject = StartSubject(name, file);
  if (subject.ok()) {
    return WithItsFile(*std::move(subject), std::move(file));
  }
  if (file.install.empty()) return subject.status();
  return absl::UnavailableError(Cat(subject.status().message(), "\nTo install it, ", file.install));
}

absl::StatusOr<OpenedSubject> OpenLinked(const check::Core& core) {
  ASSIGN_OR_RETURN(auto subject, MakeLinkedSubject(core));
  absl::StatusOr<SubjectFile> file =
      core.subject_file.empty() ? SubjectFile() : ReadSubjectFile(core.subject_file);
  if (!file.ok()) return file.status();
  return WithItsFile(std::move(subject), *std::move(file));
}

}  // namespace gridcheck
