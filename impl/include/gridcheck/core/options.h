// What a terminal is created with, and the limits that it keeps to.

#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <string_view>

namespace gridcheck::core {

// An option past one of these is an error.
inline constexpr int kMaxCols = 4096;
inline constexpr int kMaxRows = 1024;
inline constexpr int kMaxHistoryRows = 10'000'000;
inline constexpr int kMaxClusterCodePoints = 16;
inline constexpr int kMaxVersionBytes = 100;

// A larger parameter saturates. A longer sequence is dropped without being stored.
inline constexpr int kMaxParameterValue = 65'535;
inline constexpr int kMaxParameters = 32;
inline constexpr int kMaxStringBytes = 4096;
// The limit of a string that is for Callbacks::clipboard or Callbacks::unknown.
inline constexpr int kMaxEventBytes = 1 << 20;

// A push onto a full stack drops its oldest entry.
inline constexpr int kMaxSavedTitles = 10;
inline constexpr int kMaxKeyboardFlags = 8;

// Distinct links in use. Near either limit the oldest history rows lose their links; if the screens
// alone reach it, text under a new link has none. Styles have no limit: each cell holds its own.
inline constexpr int kMaxLinks = 65'535;
inline constexpr int kMaxLinkBytes = 16 << 20;

// Tracked places whose text the terminal still has. At the limit the oldest quarter of them go.
inline constexpr int kMaxPlaces = 65'536;

// The engine without fast paths, which takes one byte at a time.
inline constexpr std::string_view kPlainEngine = "plain";

// The engines that this machine can run: one for each SIMD target, fastest first, and lastly
// kPlainEngine. All give the same results.
std::span<const std::string_view> Engines();

// The host's colours as 0xRRGGBB, which a program can ask for.
struct Theme {
  uint32_t foreground = 0xE5E5E5;
  uint32_t background = 0x000000;
  uint32_t cursor = 0xE5E5E5;
  // The palette's first 16, by default xterm's. The other 240 are always xterm's.
  std::array<uint32_t, 16> named = {0x000000, 0xCD0000, 0x00CD00, 0xCDCD00, 0x0000EE, 0xCD00CD,
                                    0x00CDCD, 0xE5E5E5, 0x7F7F7F, 0xFF0000, 0x00FF00, 0xFFFF00,
                                    0x5C5CFF, 0xFF00FF, 0x00FFFF, 0xFFFFFF};
};

struct Options {
  int cols = 80;
  int rows = 24;
  // The rows that a resize adds to the history come on top of these: see docs/embedding.md.
  int history_rows = 10'000;
  // Code points that a cluster keeps, its base included.
  int cluster_code_points = kMaxClusterCodePoints;
  // Answer DECRQCRA, which lets the stream read the screen.
  bool allow_checksums = false;
  // Let the stream resize the terminal, with CSI 8 t, DECCOLM and their like.
  bool allow_resize = false;
  // One of Engines(), or empty for the fastest.
  std::string_view engine;
  Theme theme = {};
  // The answer to XTVERSION, in printable ASCII. The terminal keeps a copy.
  std::string_view version = "gridcheck";
  // Take part in the kitty keyboard protocol. Otherwise its sequences are unknown, as in xterm.
  bool kitty_keyboard = false;
  // As in most terminals but xterm: EL and ED keep a pending wrap, and while one is pending,
  // erasing to the right leaves the cursor's row alone. Without it, grep's colours can cost a
  // character.
  bool erase_keeps_pending_wrap = true;
  // Erasing the whole of the cursor's row takes the soft wrap from the row above, so that a shell's
  // prompt does not join output that ended without a newline. docs/rules.md has the details.
  bool erase_ends_line_above = true;
};

}  // namespace gridcheck::core
