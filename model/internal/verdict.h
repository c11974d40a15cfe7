// What a property says of a case.

#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "model/internal/diff.h"

namespace gridcheck {

enum class Outcome : uint8_t { kHeld, kViolated, kDeclined };

// The paths of the one difference that stands for a subject that gave no state.
inline constexpr std::string_view kCrashPath = "crash";
inline constexpr std::string_view kHangPath = "hang";

struct Witness {
  int step = -1;                        // Index of the step after which it showed; -1 before any.
  std::vector<Difference> differences;  // Never empty. The first one names the failure.
};

struct Verdict {
  Outcome outcome = Outcome::kHeld;
  Witness witness;     // If violated.
  std::string reason;  // If declined.

  static Verdict Violated(int step, std::vector<Difference> differences) {
    return {Outcome::kViolated, {step, std::move(differences)}, {}};
  }
  static Verdict Declined(std::string reason) {
    return {Outcome::kDeclined, {}, std::move(reason)};
  }
  bool violated() const { return outcome == Outcome::kViolated; }
};

// The two states that a property holds against each other after one step, for people to look at.
struct Frame {
  int step = -1;  // -1 is the fresh terminal.
  State expected;
  State actual;
  std::vector<Difference> differences;
};

inline constexpr std::string_view kByteByByteLabel = "byte by byte";

struct Trace {
  Scope scope;
  std::string expected_label;  // Such as "model" or "written whole".
  std::string actual_label;
  std::vector<Frame> frames;  // Ascending; may leave steps out.
};

}  // namespace gridcheck
