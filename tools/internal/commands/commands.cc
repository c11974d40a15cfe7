#include "tools/internal/commands/commands.h"

namespace gridcheck {

std::vector<Command> AllCommands() {
  // clang-format off
  return {
      RunCommand(),
      ReplayCommand(),
      ShrinkCommand(),
      RenderCommand(),
      SnapshotCommand(),
      LogCommand(),
      CheckCommand(),
      ExecCommand(),
      ReportCommand(),
      SubjectsCommand(), ProbeCommand(), FindingsCommand(),
      ExploreCommand(),
      BenchCommand(),
      FaultsCommand(),
  };
  // clang-format on
}

}  // namespace gridcheck
