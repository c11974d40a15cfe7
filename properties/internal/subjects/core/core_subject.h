#pragma once

#include <memory>
#include <string_view>

#include "model/grid/policy.h"
#include "properties/internal/subject/subject.h"

namespace gridcheck {

// What our core does when it is told to erase as xterm does.
inline constexpr Policy kCorePolicy = {.resize_keeps_history = true};

// Our own core, on its fastest engine, with the options that go by the names of `policy`'s
// switches.
std::unique_ptr<Subject> MakeCoreSubject(std::string_view name = "core",
                                         const Policy& policy = kCorePolicy);

}  // namespace gridcheck
