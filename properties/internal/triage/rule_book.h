// Finds the words of docs/rules.md that a failure goes against.

#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "model/grid/policy.h"
#include "model/state/verdict.h"

namespace gridcheck {

extern const std::string_view kRulesText;  // docs/rules.md, as it was built.

struct QuotedRule {
  std::string section;
  std::string text;
  bool contested = false;  // It is marked as odd, or as a choice.
};

// The table row, or so many sentences, that `words` first stand in. Nothing if there is none.
std::optional<QuotedRule> QuoteRule(std::string_view words, int sentences = 1);

// The rule for what the model does at this step. `difference` may be null.
std::optional<QuotedRule> RuleOfStep(const Case& test_case, int step, const Difference* difference,
                                     const Policy& policy);

// For the tests: the rows of the book that cannot be used, such as those that quote nothing.
std::vector<std::string> BrokenRuleRows();

}  // namespace gridcheck
