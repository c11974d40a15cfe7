#pragma once

#include <memory>
#include <string_view>

#include "properties/internal/subjects/subject.h"

namespace gridcheck {

// Our own core, on one of its engines; by default the fastest.
std::unique_ptr<Subject> MakeCoreSubject(std::string_view engine = {});

}  // namespace gridcheck
