// Finds the words of docs/rules.md that a failure goes against.

#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "model/grid/policy.h"
#include "reports/internal/verdict.h"

namespace gridcheck {

extern const std::string_view kRulesText;  // docs/rules.md, as it was built.

// Which of the failures that break a rule are likely to be one bug.
enum class Spread : uint8_t {
  kUnknown,
  kOneOp,
  kOneForm,  // A core dispatches controls, escape sequences, CSI and strings in a place each.
  kAllOps,
};

struct QuotedRule {
  std::string id;  // Of its anchor.
  std::string section;
  std::string text;
  bool contested = false;  // It is marked as odd, or as a choice.
  Spread spread = Spread::kUnknown;

  // Equal for the ops that break it through one bug; empty if that is not known.
  std::string BugOf(const Op& op) const;
};

// Empty if no anchor has that id.
QuotedRule QuoteRule(std::string_view id);

// The rule for what the model does at this step to the thing that differs.
QuotedRule RuleOfStep(const Case& test_case, int step, const Difference& difference,
                      const Policy& policy);

// For the test that each has its anchor.
std::vector<std::string_view> RuleIdsInUse();

}  // namespace gridcheck
