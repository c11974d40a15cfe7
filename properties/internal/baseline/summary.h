// What a baseline came to, and how sure it is.

#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "properties/internal/baseline/learner.h"

namespace gridcheck {

struct BaselineOutcome {
  std::string subject;
  int policies = 0;
  std::vector<std::string> unimplemented;
  Learning learning;
  // Names of waivers.
  std::vector<std::string> added;
  std::vector<std::string> dropped;
  std::vector<std::string> commented_out;
  std::vector<std::string> raised;
  // What has become of the steps of an earlier record.
  std::string mended;
  int regressed = 0;
  int changed = 0;
  size_t recorded_steps = 0;
  size_t recorded_departures = 0;
  double seconds = 0;
};

std::string InWords(const BaselineOutcome& outcome);

}  // namespace gridcheck
