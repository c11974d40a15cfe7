// What a terminal's host hears of the operating system commands that have no op.

#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "model/ops/op_table.h"

namespace gridcheck {

class Announcements {
 public:
  // The palette's 256 colours, and then the foreground, the background and the cursor's.
  static constexpr int kColors = 259;
  using Colors = std::array<uint32_t, kColors>;

  // Only the host's first 16 and last 3 count. The others are xterm's cube and greys.
  explicit Announcements(const Colors& of_host);

  // Appends a colour's answer as its bytes, and an event as "mark D 1" or "directory HOST|PATH".
  // Returns whether the op is such a command, and all of it is known.
  bool Apply(const Op& op, std::vector<std::string>& heard);
  const Colors& colors() const { return colors_; }

 private:
  bool ColorCommand(int command, std::span<const std::string> fields, const std::string& end,
                    std::vector<std::string>& heard);

  Colors first_;
  Colors colors_;
};

}  // namespace gridcheck
