// What a terminal is created with, and the limits that it keeps to.

#pragma once

#include <span>
#include <string_view>

namespace gridcheck::core {

// An option past one of these is an error.
inline constexpr int kMaxCols = 4096;
inline constexpr int kMaxRows = 1024;
inline constexpr int kMaxHistoryRows = 10'000'000;
inline constexpr int kMaxClusterCodePoints = 16;

// A larger parameter saturates. A longer sequence is dropped without being stored.
inline constexpr int kMaxParameterValue = 65'535;
inline constexpr int kMaxParameters = 32;
inline constexpr int kMaxStringBytes = 4096;

// Distinct links in use. Near either limit the oldest history rows lose their links; if the screens
// alone reach it, text under a new link has none. Styles have no limit: each cell holds its own.
inline constexpr int kMaxLinks = 65'535;
inline constexpr int kMaxLinkBytes = 16 << 20;

// The engine without fast paths, which takes one byte at a time.
inline constexpr std::string_view kPlainEngine = "plain";

// The engines that this machine can run: one for each SIMD target, fastest first, and lastly
// kPlainEngine. All give the same results.
std::span<const std::string_view> Engines();

struct Options {
  int cols = 80;
  int rows = 24;
  int history_rows = 10'000;
  // Code points that a cluster keeps, its base included.
  int cluster_code_points = kMaxClusterCodePoints;
  // Answer DECRQCRA, which lets the stream read the screen.
  bool allow_checksums = false;
  // Obey CSI 8 t, which lets the stream resize the terminal.
  bool allow_resize = false;
  // One of Engines(), or empty for the fastest.
  std::string_view engine;
};

}  // namespace gridcheck::core
