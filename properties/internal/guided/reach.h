// How much of the core's source a corpus reaches, as llvm-cov counts it.

#pragma once

#include <span>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "properties/internal/guided/fuzzer.h"
#include "properties/internal/triage/judge_set.h"

namespace gridcheck {

// Plays the corpus. Returns the shares of lines and branches that it reaches, and the largest
// functions that it does not, in words.
absl::StatusOr<std::vector<std::string>> ReachOfCorpus(const JudgeSet& judges, const Course& course,
                                                       check::Fuzzer& fuzzer,
                                                       std::span<const Seed> corpus);

}  // namespace gridcheck
