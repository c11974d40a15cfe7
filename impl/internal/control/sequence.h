// An escape or control sequence, as the parser hands it over.

#pragma once

#include <array>
#include <cstdint>
#include <string>

#include "gridcheck/core/options.h"

namespace gridcheck::core::internal {

struct Sequence {
  static constexpr int kMissing = -1;

  char prefix = 0;        // One of <=>? before the parameters.
  char intermediate = 0;  // No known sequence has two.
  char final = 0;
  int count = 0;          // Of values, sub-parameters included.
  uint32_t sub_mask = 0;  // Bit i: a colon stands before value i.
  std::array<int, kMaxParameters> values = {};

  void Clear() {
    prefix = intermediate = 0;
    count = 0;
    sub_mask = 0;
  }

  // A parameter, with 0 for a missing one.
  int Value(int index) const { return index < count && values[index] > 0 ? values[index] : 0; }
  // A count or a 1-based coordinate, for which 0 means 1.
  int Count(int index) const { return index < count && values[index] > 0 ? values[index] : 1; }
  bool IsSub(int index) const { return index < count && (sub_mask >> index & 1) != 0; }
};

// The bytes between the introducer and the final byte. It is in parser/unfinished.cc.
std::string SequenceBody(const Sequence& sequence);

}  // namespace gridcheck::core::internal
