// Runs the benchmark.

#pragma once

#include <memory>
#include <span>

#include "tools/internal/bench/contender.h"
#include "tools/internal/bench/results.h"
#include "tools/internal/bench/workloads.h"

namespace gridcheck {

// The contenders take turns in each of the runs, so that a change in the machine's speed falls on
// all alike. The first must be our core. A peer that breaks down is noted, and the rest go on.
absl::StatusOr<BenchResults> Measure(std::span<const Workload> workloads,
                                     std::span<const std::unique_ptr<Contender>> contenders,
                                     int mib, int runs);

}  // namespace gridcheck
