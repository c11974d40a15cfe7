// libFuzzer's entry for the readers of recordings.

#include <cstdint>
#include <cstdlib>
#include <iostream>

#include "tools/internal/recordings/fuzz_target.h"

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  const absl::Status status = gridcheck::FuzzRecording({reinterpret_cast<const char*>(data), size});
  if (status.ok()) return 0;
  std::cerr << "broken invariant: " << status.message() << '\n';
  std::abort();
}
