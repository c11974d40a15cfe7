// A gate's result in a few lines, for a terminal and for a pull request's comment.

#pragma once

#include <string>
#include <vector>

#include "reports/internal/run_record.h"

namespace gridcheck {

inline constexpr std::string_view kPasteAdvice =
    "If you meant this, add these lines to the subject file:";

struct GateCause {
  const Finding* finding;
  std::string_view standing;
  bool fails;
};

struct GateCauses {
  std::vector<GateCause> shown;  // What fails comes first.
  std::string rest;              // A sentence that counts the others; empty if there are none.
};

GateCauses CausesOf(const RunRecord& run);

// Such as: size 2x1 | print "ab" | cuf 1
std::string StepsOnOneLine(const Case& test_case);

}  // namespace gridcheck
