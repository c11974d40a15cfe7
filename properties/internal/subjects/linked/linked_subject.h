// A core behind the public interface of gridcheck/check.h, as a subject.

#pragma once

#include "gridcheck/check.h"
#include "properties/internal/subject/subject.h"

namespace gridcheck {

absl::StatusOr<std::unique_ptr<Subject>> MakeLinkedSubject(const check::Core& core);

}  // namespace gridcheck
