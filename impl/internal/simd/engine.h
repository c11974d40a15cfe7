// The inner loops, compiled for each SIMD target, and their plain twins.

#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>
#include <vector>

#include "gridcheck/core/row.h"

namespace gridcheck::core::internal {

// Kernels work on blocks of this many cells, so their buffers have a block to spare at the end.
inline constexpr int kBlockCells = 16;

// One call of Engine::decode_utf8 takes the characters that start in at most this many bytes.
inline constexpr int kDecodeBytes = 128;

// A shorter run of ASCII is not worth a call of Engine::copy_ascii.
inline constexpr int kShortRun = 8;

// The fast paths are given text of at least this many bytes, and read them without asking.
inline constexpr size_t kLookahead = 32;

// A character of a text. The code point is 0 for anything ill-formed.
struct Decoded {
  static constexpr int kEndBits = 8;

  char32_t code_point() const { return bits >> kEndBits; }
  // The offset of the byte after it.
  uint32_t end() const { return bits & ((1U << kEndBits) - 1); }

  uint32_t bits;
};

struct Engine {
  std::string_view name;
  // Copies printable ASCII from the start of `text`, at most `room` characters, and returns how
  // many. There must be kShortRun of them, and room for those.
  int (*copy_ascii)(std::string_view text, int room, Glyph* out);
  // Decodes the first characters of `text`, which starts with no continuation byte. They are sound
  // up to a control or a code point of 0, and one of those always comes.
  void (*decode_utf8)(std::string_view text, Decoded* out);
  // Writes a byte for each of `count` glyphs, which blanks follow. False if one does not fit.
  bool (*narrow)(const Glyph* glyphs, int count, uint8_t* out);

  // The plain engine has only `narrow`, and prints a character at a time.
  bool has_fast_paths() const { return copy_ascii != nullptr; }
};

// One for each SIMD target of this machine, fastest first.
std::vector<Engine> SimdEngines();

// The engine of that name, the fastest for an empty name, or null.
const Engine* FindEngine(std::string_view name);

}  // namespace gridcheck::core::internal
