// The inner loops, compiled for each SIMD target, and their plain twins.

#ifndef GRIDCHECK_IMPL_INTERNAL_SIMD_ENGINE_H_
#define GRIDCHECK_IMPL_INTERNAL_SIMD_ENGINE_H_

#include <cstddef>
#include <cstdint>
#include <string_view>
#include <vector>

#include "gridcheck/core/row.h"

namespace gridcheck::core::internal {

// Kernels work on blocks of this many cells, so their buffers have a block to spare at the end.
inline constexpr int kBlockCells = 16;

struct Engine {
  std::string_view name;
  // Copies the printable ASCII that starts `text`, at most `room` characters, and returns how many.
  // Null in the plain engine, which prints a character at a time.
  int (*copy_ascii)(std::string_view text, int room, Glyph* out);
  // Writes a byte for each of `count` glyphs, which blanks follow, and returns the union of their
  // bits. The bytes mean something only if that is below 256.
  uint32_t (*narrow)(const Glyph* glyphs, int count, uint8_t* out);

  bool has_fast_paths() const { return copy_ascii != nullptr; }
};

// One for each SIMD target of this machine, fastest first.
std::vector<Engine> SimdEngines();

// The engine of that name, the fastest for an empty name, or null.
const Engine* FindEngine(std::string_view name);

}  // namespace gridcheck::core::internal

#endif  // GRIDCHECK_IMPL_INTERNAL_SIMD_ENGINE_H_
