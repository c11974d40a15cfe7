// The subcommands, one file each.

#pragma once

#include "tools/internal/command_line.h"

namespace gridcheck {

Command RunCommand();
Command ReplayCommand();
Command ShrinkCommand();
Command CompareCommand();
Command ExportCommand();
Command RenderCommand();
Command SnapshotCommand();
Command LogCommand();
Command CheckCommand();
Command ExecCommand();
Command ReportCommand();
Command SubjectsCommand();
Command ProbeCommand();
Command BaselineCommand();
Command FindingsCommand();
Command ExploreCommand();
Command BenchCommand();
Command FaultsCommand();

}  // namespace gridcheck
