// Finds a subject by its name or by the path of its subject file or its adapter.

#pragma once

#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "gridcheck/check.h"
#include "model/grid/policy.h"
#include "properties/internal/catalog/subject_file.h"
#include "properties/internal/subject/subject.h"
#include "properties/internal/waivers/waiver.h"

namespace gridcheck {

struct OpenedSubject {
  std::unique_ptr<Subject> subject;
  Policy policy;  // What makes the model follow it.
  std::vector<Waiver> waivers;
  std::optional<double> min_judged;  // See RunRecord.
  OpSet unimplemented;
  std::string record;
  int unicode = 0;  // If set, it replaces what the subject itself says.
  Policy policy_off;
  Launch launch;
};

// Each call gives a subject of its own. A campaign calls it once in every worker process.
using SubjectOpener = std::function<absl::StatusOr<OpenedSubject>()>;

// Fails with NotFound, saying how to get it, for a known subject that is not installed.
absl::StatusOr<OpenedSubject> OpenSubject(const std::string& name);

absl::StatusOr<OpenedSubject> OpenLinked(const check::Core& core);

inline SubjectOpener OpenerOf(std::string name) {
  return [name = std::move(name)] { return OpenSubject(name); };
}

// The subjects that have a subject file in the data folder, whether installed or not.
std::vector<std::string> PeerNames();

// Whether `name` is a whole terminal, which takes long to start.
bool IsLiveTerminal(const std::string& name);

// A subject's name, made safe as part of a file name.
std::string FileStemOf(std::string name);

// Where the shipped `subjects` and `findings` folders are.
std::string DataFolder();

struct SubjectSource {
  enum class Kind : uint8_t { kBuiltIn, kFile, kProgram };

  Kind kind;
  std::string path;
};
absl::StatusOr<SubjectSource> FindSubject(const std::string& name);

// What OpenSubject() would start, for a subject that is not built in.
absl::StatusOr<SubjectFile> DescribeSubject(const std::string& name);
// The same, but fails for a live terminal.
absl::StatusOr<SubjectFile> DescribeAdapter(const std::string& name);

}  // namespace gridcheck
