#include "tools/internal/upkeep/python_random.h"

namespace gridcheck {
namespace {

// The Mersenne Twister's seeding from an array, for an array of one word. The standard library has
// only the seeding from a number.
struct ArraySeeding {
  using result_type = uint32_t;

  template <typename Iterator>
  void generate(Iterator state, Iterator end) const {
    const auto size = static_cast<uint32_t>(end - state);
    const auto spread = [state](uint32_t index) -> uint32_t {
      return state[index] ^ (state[index] >> 30);
    };
    state[0] = 19650218;
    for (uint32_t i = 1; i < size; ++i) state[i] = 1812433253U * spread(i - 1) + i;
    uint32_t i = 1;
    for (uint32_t step = 0; step < 2 * size - 1; ++step) {
      const bool first_pass = step < size;
      state[i] ^= spread(i - 1) * (first_pass ? 1664525U : 1566083941U);
      state[i] += first_pass ? key : -i;
      if (++i == size) {
        state[0] = state[size - 1];
        i = 1;
      }
    }
    state[0] = 0x80000000;
  }

  uint32_t key;
};

}  // namespace

PythonRandom::PythonRandom(uint32_t seed) {
  ArraySeeding seeding = {seed};
  twister_.seed(seeding);
}

int PythonRandom::Between(int low, int high) {
  const uint64_t upper = twister_() >> 5;
  const uint64_t lower = twister_() >> 6;
  const double fraction = static_cast<double>(upper << 26 | lower) * 0x1p-53;
  return low + static_cast<int>(fraction * (high - low + 1));
}

}  // namespace gridcheck
