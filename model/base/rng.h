// SplitMix64: the same numbers with every compiler and standard library.
//
// Draw at most once in an expression: compilers evaluate operands in different orders.

#pragma once

#include <cstdint>
#include <initializer_list>
#include <iterator>

namespace gridcheck {

constexpr uint64_t Scramble(uint64_t value) {
  value = (value ^ (value >> 30U)) * 0xBF58476D1CE4E5B9U;
  value = (value ^ (value >> 27U)) * 0x94D049BB133111EBU;
  return value ^ (value >> 31U);
}

class Rng {
 public:
  explicit Rng(uint64_t seed) : state_(seed) {}

  uint64_t Next() { return Scramble(state_ += 0x9E3779B97F4A7C15U); }
  // From 0 to `bound` - 1.
  int Below(size_t bound) { return static_cast<int>(((Next() >> 32U) * bound) >> 32U); }
  // Both ends included.
  int Between(int low, int high) { return low + Below(high - low + 1); }
  bool OneIn(int chances) { return Below(chances) == 0; }
  bool Percent(int percent) { return Below(100) < percent; }

  template <typename Items>
  const auto& Pick(const Items& items) {
    return std::begin(items)[Below(std::size(items))];
  }
  template <typename Item>
  Item OneOf(std::initializer_list<Item> items) {
    return Pick(items);
  }

 private:
  uint64_t state_;
};

}  // namespace gridcheck
