#pragma once

#include <memory>
#include <string_view>

#include "properties/internal/subject/subject.h"

namespace gridcheck {

// Our own core, on its fastest engine.
std::unique_ptr<Subject> MakeCoreSubject(std::string_view name = "core");

}  // namespace gridcheck
