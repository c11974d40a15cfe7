// What a guided campaign needs of libFuzzer and of the core's instruments. libfuzzer_main.cc has
// the real one, so that no other program needs their libraries.

#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "absl/functional/function_ref.h"

namespace gridcheck::check {

// The mutator keeps to it, and a longer case is judged without the fuzzer.
inline constexpr size_t kLargestFuzzInput = size_t{1} << 14U;

class Fuzzer {
 public:
  // From one of the inputs that the fuzzer has kept, and maybe a second to cross it with.
  using Mutate = absl::FunctionRef<std::string(std::string_view input, std::string_view other)>;
  // Leaves the input's coverage in counters(), and returns whether to go on.
  using Test = absl::FunctionRef<bool(std::string_view input)>;

  // Can be called once. The first input to be tested is none of `mutate`'s.
  virtual void Loop(uint64_t seed, Mutate mutate, Test test) = 0;
  // Only within Loop().
  virtual void MutateBytes(std::string& bytes) = 0;

  // One for each edge between the core's blocks of code, in this process.
  virtual std::span<uint8_t> counters() = 0;
  // Adds this process's counts of lines and branches to a file in `folder`, and clears them.
  virtual void SaveProfile(const std::string& folder) = 0;

  std::vector<std::string> seed_folders;  // The program's arguments.
  std::string llvm_profdata;
  std::string llvm_cov;
  std::string not_core;  // A regular expression for the files whose lines do not count.

 protected:
  ~Fuzzer() = default;
};

}  // namespace gridcheck::check
