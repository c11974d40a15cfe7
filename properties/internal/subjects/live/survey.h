// Finds out what a terminal answers, by trying each query where the right answer is known.

#pragma once

#include "absl/status/statusor.h"
#include "properties/internal/subject/subject.h"
#include "properties/internal/subjects/live/habits.h"
#include "properties/internal/subjects/live/tty_link.h"

namespace gridcheck {

inline constexpr Size kLeastSurveySize = {8, 4};

// `habits` come with what is known ahead. Sets the version, the scope and the ops of `info`.
absl::Status Survey(TtyLink& link, Size size, Habits& habits, SubjectInfo& info);

}  // namespace gridcheck
