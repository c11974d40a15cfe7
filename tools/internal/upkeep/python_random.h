// The numbers of Python's random.Random(seed).random(), in which the workloads were first defined.

#pragma once

#include <cstdint>
#include <iterator>
#include <random>

namespace gridcheck {

class PythonRandom {
 public:
  explicit PythonRandom(uint32_t seed);

  // From `low` to `high`, both included.
  int Between(int low, int high);

  template <typename Items>
  auto Pick(const Items& items) {
    return items[Between(0, static_cast<int>(std::size(items)) - 1)];
  }

 private:
  std::mt19937 twister_;
};

}  // namespace gridcheck
