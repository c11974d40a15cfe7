// The processes that descend from one, wherever they have put their groups and sessions.

#pragma once

#include <sys/types.h>

#include <vector>

namespace gridcheck {

std::vector<pid_t> DescendantsOf(pid_t ancestor);

}  // namespace gridcheck
