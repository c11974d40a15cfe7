// Visits, breadth first, every state that an alphabet of ops reaches on a tiny grid, and compares a
// subject with the model on every transition. See docs/evidence.md.

#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>

#include "properties/internal/catalog/catalog.h"
#include "properties/internal/explore/alphabet.h"
#include "properties/internal/triage/failure_key.h"

namespace gridcheck {

inline constexpr int kMaxExploredExtent = 16;
inline constexpr int kMaxExploredDepth = 1000;
inline constexpr int kMaxExploreJobs = 256;

enum class SearchEnd : uint8_t {
  kRunning,
  kClosed,
  kCounterexample,
  kDepthBound,
  kStateBound,
  kMemoryBound,
  kInterrupted,
};

// Of a sound subject, the same for any number of jobs.
struct SearchCounts {
  uint64_t states = 0;
  uint64_t transitions = 0;
  int depth = 0;  // The most ops that any state found so far needs.
  // Differences that a fresh terminal did not repeat, so the subject's reset leaves something.
  uint64_t unconfirmed = 0;
  size_t ops = 0;  // In the alphabet.
};

struct ExploreOptions {
  SubjectOpener subject = OpenerOf("core");
  Config config = {.size = {3, 2}, .history_limit = 1};
  std::string features = std::string(kDefaultFeatures);
  bool exact = false;
  int max_depth = kMaxExploredDepth;
  std::optional<uint64_t> max_states;
  int jobs = 1;
  // Called several times a second. Returns false to interrupt the search.
  std::function<bool(const SearchCounts&)> on_progress;
};

struct Exploration {
  SearchEnd end = SearchEnd::kRunning;
  SearchCounts counts;
  std::optional<Failure> counterexample;  // No shorter one exists among the states' paths.
};

// Searches in a child process, so a subject's crash or hang is a counterexample like any other.
absl::StatusOr<Exploration> Explore(const ExploreOptions& options);

}  // namespace gridcheck
