// A core behind the public interface of gridcheck/check.h, as a subject.

#pragma once

#include "gridcheck/check.h"
#include "properties/internal/subjects/catalog.h"

namespace gridcheck {

absl::StatusOr<OpenedSubject> OpenLinked(const check::Core& core);

}  // namespace gridcheck
