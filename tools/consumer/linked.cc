// Runs a campaign on a linked terminal.

#include <iostream>

#include "my_core.h"

int main() {
  const gridcheck::check::Result result = gridcheck::check::Run(MyCore());
  std::cout << result.summary;
  return result.status;
}
