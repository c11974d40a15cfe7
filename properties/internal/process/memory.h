// How much memory a process holds.

#pragma once

#include <sys/types.h>

#include <cstdint>

namespace gridcheck {

// What this process has allocated and not freed.
int64_t HeapBytes();

// The pages in memory of a process and its descendants.
int64_t ResidentBytesOfFamily(pid_t ancestor);

}  // namespace gridcheck
