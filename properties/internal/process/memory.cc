#include "properties/internal/process/memory.h"

#include <malloc.h>
#include <unistd.h>

#include <fstream>
#include <vector>

#include "model/base/cat.h"
#include "properties/internal/process/family.h"

// A sanitizer replaces the allocator, and then only it can tell.
// NOLINTNEXTLINE(bugprone-reserved-identifier,readability-identifier-naming)
extern "C" [[gnu::weak]] size_t __sanitizer_get_current_allocated_bytes();

namespace gridcheck {

int64_t HeapBytes() {
  if (__sanitizer_get_current_allocated_bytes != nullptr) {
    return static_cast<int64_t>(__sanitizer_get_current_allocated_bytes());
  }
  const struct mallinfo2 heap = mallinfo2();
  return static_cast<int64_t>(heap.uordblks + heap.hblkhd);
}

int64_t ResidentBytesOfFamily(pid_t ancestor) {
  std::vector<pid_t> family = DescendantsOf(ancestor);
  family.push_back(ancestor);
  int64_t total = 0;
  for (const pid_t pid : family) {
    int64_t pages = 0;
    std::ifstream(Cat("/proc/", pid, "/statm")) >> pages >> pages;  // The second is the resident.
    total += pages * sysconf(_SC_PAGESIZE);
  }
  return total;
}

}  // namespace gridcheck
