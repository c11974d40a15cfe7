// Embeds the core: hides a terminal behind its snapshot, and reads the restored one.

#include <gridcheck/core/snapshot.h>
#include <gridcheck/core/terminal.h>

#include <iostream>

int main() {
  gridcheck::core::Terminal terminal;
  terminal.Feed("hello\r\x1b[1mj");
  gridcheck::core::Terminal restored;
  restored.Feed(gridcheck::core::Snapshot(terminal));
  std::cout << restored.row(0).Text() << "\n";
  return restored.row(0).Text() == "jello" ? 0 : 1;
}
