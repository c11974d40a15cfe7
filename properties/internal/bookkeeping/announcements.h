// What a terminal's host hears of a stream: the answers about colours, and the shell's marks.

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

  // Appends a colour's answer as its bytes, and a mark as "mark A" or "mark D 1".
  void Apply(const Op& op, std::vector<std::string>& heard);
  const Colors& colors() const { return colors_; }

 private:
  void ColorCommand(int command, std::span<const std::string> fields, const std::string& end,
                    std::vector<std::string>& heard);

  Colors first_;
  Colors colors_;
};

}  // namespace gridcheck
