// The subcommands, one file each.

#pragma once

#include <vector>

#include "tools/internal/command_line.h"

namespace gridcheck {

// In the order of --help.
std::vector<Command> AllCommands();

}  // namespace gridcheck
