// The search itself, and the memory through which it reports to the process that watches it.

#pragma once

#include <array>
#include <atomic>
#include <cstdint>

#include "properties/internal/explore/explore.h"

namespace gridcheck {

// Indices into the alphabet.
struct OpPath {
  std::array<uint16_t, kMaxExploredDepth + 1> ops = {};
  size_t length = 0;
};

struct alignas(64) SearchLane {
  OpPath path;                      // What a thread is judging.
  std::atomic<uint64_t> beats = 0;  // Odd while the subject runs.
};

// Plain values, since they live in memory that two processes share.
struct SearchBoard {
  std::atomic<uint64_t> states = 0;
  std::atomic<uint64_t> transitions = 0;
  std::atomic<uint64_t> unconfirmed = 0;
  std::atomic<int> depth = 0;
  std::atomic<SearchEnd> end = SearchEnd::kRunning;
  std::atomic<bool> stop = false;
  OpPath counterexample;
  std::array<char, 2048> error = {};
  std::array<SearchLane, kMaxExploreJobs> lanes;
};

// Sets `board.end` unless it fails.
absl::Status Search(const ExploreOptions& options, const Alphabet& alphabet, SearchBoard& board);

}  // namespace gridcheck
