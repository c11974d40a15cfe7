#pragma once

#include <cstdint>

#include "gridcheck/case.h"
#include "model/base/rng.h"

namespace gridcheck {

// The same on every machine and in every run, which Abseil's hash is not.
inline uint64_t HashOf(const Case& test_case, uint64_t salt = 0) {
  uint64_t hash = Scramble(salt + 1);
  const auto mix = [&](uint64_t value) {
    hash = (hash ^ value) * 0x9E3779B97F4A7C15U;
    hash ^= hash >> 29U;
  };
  const Config& config = test_case.config;
  for (const int value :
       {config.size.cols, config.size.rows, config.history_limit, config.cluster_limit}) {
    mix(value);
  }
  for (const Op& op : test_case.steps) {
    for (const char letter : NameOf(op.kind)) mix(letter);
    mix(op.args.size() | op.text.size() << 8U);
    for (const Arg arg : op.args) mix(arg);
    for (const char byte : op.text) mix(static_cast<uint8_t>(byte));
  }
  return Scramble(hash);
}

}  // namespace gridcheck
