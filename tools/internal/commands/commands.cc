#include "tools/internal/commands/commands.h"

namespace gridcheck {

std::vector<Command> AllCommands() {
  return {
      RenderCommand(),
      SnapshotCommand(),
      LogCommand(),
      ExecCommand(),
  };
}

}  // namespace gridcheck
