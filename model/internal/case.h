#pragma once

#include <vector>

#include "model/internal/op.h"

namespace gridcheck {

inline constexpr int kMaxCols = 4096;
inline constexpr int kMaxRows = 1024;
inline constexpr int kMaxHistory = 1'000'000;
inline constexpr int kDefaultHistory = 10'000;
inline constexpr int kMaxClusterLength = 16;

struct Size {
  int cols = 80;
  int rows = 24;

  bool operator==(const Size&) const = default;
};

// What a fresh terminal is made with.
struct Config {
  Size size;
  int history_limit = kDefaultHistory;
  int cluster_limit = kMaxClusterLength;  // Code points that a cell keeps.

  bool operator==(const Config&) const = default;
};

struct Case {
  Config config;
  std::vector<Op> steps;

  bool operator==(const Case&) const = default;
};

}  // namespace gridcheck
