// Bytes to control functions: the DEC state machine, with UTF-8 in its ground state.

#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "gridcheck/core/callbacks.h"
#include "impl/internal/control/sequence.h"
#include "impl/internal/unicode/utf8.h"

namespace gridcheck::core::internal {

class Emulator;

inline constexpr uint8_t kEsc = 0x1B;

constexpr bool IsFinalByte(uint8_t byte) { return byte >= 0x40 && byte < 0x7F; }

class Parser {
 public:
  void Reset() { mode_ = Mode::kGround; }

  // feed.cc
  void Feed(std::string_view bytes, Emulator& emulator);

  // unfinished.cc. The shortest bytes that take a parser from the ground state to this one.
  std::string Unfinished() const;

 private:
  enum class Mode : uint8_t { kGround, kUtf8, kEscape, kCsi, kString, kStringEscape };

  // feed.cc: the fast twins of Step(). This one returns the bytes that it left, which are at most
  // kLookahead.
  std::string_view TakeMost(std::string_view bytes, Emulator& emulator);
  // These return how many they took, which may be none.
  size_t TakeWhole(std::string_view bytes, Emulator& emulator);
  size_t TakeCsi(std::string_view bytes, Emulator& emulator);
  size_t TakeParameters(std::string_view bytes, Emulator& emulator);

  // parser.cc: the state machine.
  void Step(uint8_t byte, Emulator& emulator);
  void StepGround(uint8_t byte, Emulator& emulator);
  void StepUtf8(uint8_t byte, Emulator& emulator);
  void StepSequence(uint8_t byte, Emulator& emulator);
  void StepEscape(uint8_t byte, Emulator& emulator);
  void StepCsi(uint8_t byte, Emulator& emulator);
  void StepString(uint8_t byte, Emulator& emulator);
  void CollectIntermediate(uint8_t byte);
  void CollectParameter(uint8_t byte);
  void Begin(Mode mode) {
    mode_ = mode;
    ignoring_ = false;
    sequence_.Clear();
  }
  void Abandon(Emulator& emulator);
  bool HostWantsMore(const Callbacks& callbacks) const;
  void EndString(std::string_view terminator, Emulator& emulator);

  Mode mode_ = Mode::kGround;
  // The sequence is malformed, too long or of no interest: it is read to its end and dropped.
  bool ignoring_ = false;
  char introducer_ = 0;  // Of the string: ] P X ^ or _.
  Utf8Decoder utf8_;
  Sequence sequence_;
  std::string string_;
};

}  // namespace gridcheck::core::internal
