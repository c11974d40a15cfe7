// Seed files: a case as text that a person can read, type and diff. See docs/formats.md.

#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "absl/status/statusor.h"
#include "gridcheck/case.h"
#include "model/state/diff.h"

namespace gridcheck {

// Version 2 adds `next-case`. A seed without one is written as version 1.
inline constexpr uint64_t kSeedVersion = 2;
inline constexpr size_t kMaxSeedBytes = size_t{16} << 20U;
inline constexpr size_t kMaxSeedLines = 1'000'000;

// An `expect` line.
struct Expectation {
  int after_steps = 0;  // How many steps come before it.
  std::string text;     // What follows `expect`, in canonical form.

  bool operator==(const Expectation&) const = default;
};

struct Seed {
  std::vector<std::string> comments;  // Without the `#`.
  std::string property = "grid";
  Case test_case;
  std::vector<Expectation> expectations;
  // Where a generated seed came from. Empty when it does not say.
  std::string subject;
  std::string against;
  std::optional<uint64_t> base_seed;
  std::optional<uint64_t> case_index;
  std::string finding;

  // What the same process has to be given first, each in a terminal of its own.
  std::vector<Case> earlier;
  bool operator==(const Seed&) const = default;
};

// Errors read `name:line: cause`.
absl::StatusOr<Seed> ParseSeed(std::string_view text, std::string_view name);
absl::StatusOr<Seed> ReadSeed(const std::string& path);
std::string FormatSeed(const Seed& seed);

// Writes `folder/stem.seed`, atomically. If a different file has that name, the stem gets a number;
// if an equal one has, nothing is written. Returns the path, and tells in `is_new` whether it
// wrote.
absl::StatusOr<std::string> SaveSeed(const Seed& seed, const std::string& folder,
                                     std::string_view stem, bool* is_new = nullptr);

// What a state must show for `expectation` to be judged, and how it fails, if it does.
Scope NeedsOf(const Expectation& expectation);
std::optional<Difference> Unmet(const Expectation& expectation, const State& state);

}  // namespace gridcheck
