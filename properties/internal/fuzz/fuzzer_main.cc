// libFuzzer's entry. The name of the executable, fuzz_NAME, picks the target.

#include <cstdint>
#include <cstdlib>
#include <iostream>

#include "model/base/cat.h"
#include "properties/internal/fuzz/targets.h"

namespace {
const gridcheck::FuzzTarget* chosen_target = nullptr;
}  // namespace

// NOLINTNEXTLINE(readability-non-const-parameter): libFuzzer declares it so.
extern "C" int LLVMFuzzerInitialize(int* /*argc*/, char*** argv) {
  const std::string_view program = (*argv)[0];
  for (const gridcheck::FuzzTarget& target : gridcheck::AllFuzzTargets()) {
    if (program.ends_with(gridcheck::Cat("fuzz_", target.name))) chosen_target = &target;
  }
  if (chosen_target != nullptr) return 0;
  std::cerr << program << ": no fuzz target has this name\n";
  std::exit(1);
}

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  const absl::Status status = chosen_target->check({reinterpret_cast<const char*>(data), size});
  if (status.ok()) return 0;
  std::cerr << "broken invariant: " << status.message() << '\n';
  std::abort();
}
