#include "tools/internal/commands/commands.h"

namespace gridcheck {

std::vector<Command> AllCommands() { return {}; }

}  // namespace gridcheck
