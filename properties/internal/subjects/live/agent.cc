#include "properties/internal/subjects/live/agent.h"

#include <sys/auxv.h>
#include <unistd.h>

#include <cstdio>
#include <filesystem>

namespace gridcheck {

void ServeIfAgent() {
  // A terminal may put anything in argv[0].
  // NOLINTNEXTLINE(performance-no-int-to-ptr)
  const std::filesystem::path path = reinterpret_cast<const char*>(getauxval(AT_EXECFN));
  if (path.filename() != kAgentName) return;
  const char* tty = ttyname(STDIN_FILENO);
  if (tty == nullptr || symlink(tty, (path.parent_path() / kAgentsTtyName).c_str()) != 0) {
    std::perror("gridcheck: the agent has no tty to hand over");
    _exit(1);
  }
  while (true) pause();
}

}  // namespace gridcheck
