// Finds a subject by its name or by the path of its subject file.

#pragma once

#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "model/internal/policy.h"
#include "properties/internal/subjects/subject.h"
#include "properties/internal/subjects/waiver.h"

namespace gridcheck {

struct OpenedSubject {
  std::unique_ptr<Subject> subject;
  Policy policy;  // What makes the model follow it.
  std::vector<Waiver> waivers;
};

// Each call gives a subject of its own. A campaign calls it once in every worker process.
using SubjectOpener = std::function<absl::StatusOr<OpenedSubject>()>;

absl::StatusOr<OpenedSubject> OpenSubject(const std::string& name);

inline SubjectOpener OpenerOf(std::string name) {
  return [name = std::move(name)] { return OpenSubject(name); };
}

}  // namespace gridcheck
