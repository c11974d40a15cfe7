// How to start a whole terminal, as a subject file says it. See docs/live-terminals.md.

#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

#include "gridcheck/case.h"

namespace gridcheck {

// One terminal of each size stays running.
inline constexpr size_t kMostTerminalSizes = 16;

struct TerminalLaunch {
  enum class Display : uint8_t { kX11, kWayland, kPty, kNone };
  enum class Dump : uint8_t { kAuto, kPrint, kAsk, kJoined, kXterm };

  std::vector<std::string> command;  // With its variables, such as ${agent}, unexpanded.
  Display display = Display::kNone;
  Dump dump = Dump::kAuto;
  std::vector<Size> sizes;
  std::vector<std::string> version_command;
};

}  // namespace gridcheck
