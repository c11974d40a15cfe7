// What a subject has answered to a script's requests.

#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "gridcheck/host.h"
#include "properties/internal/subject/script.h"

namespace gridcheck {

struct SubjectInfo;

// Each member is from the latest request for it.
struct HostView {
  std::vector<check::Damage> damage;
  std::vector<std::optional<check::Place>> places;
  int scrolled_back = 0;
  int64_t bytes = 0;
  bool bytes_are_resident = false;  // They are a process's pages, and so a coarse measure.
};

inline const HostView kNoAnswers;

// Puts a request to a core in this process.
void AskHost(check::HostCalls& core, const SubjectInfo& info, const Action& request,
             HostView& view);

}  // namespace gridcheck
