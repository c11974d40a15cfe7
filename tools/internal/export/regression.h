// A seed as a regression test that stands alone: bytes to send, and what they should lead to.

#pragma once

#include <optional>
#include <string>
#include <vector>

#include "properties/internal/triage/safe_judge.h"

namespace gridcheck {

struct ExportedTest {
  std::string name;                // Lower-case letters, digits and `_`.
  std::vector<std::string> notes;  // Sentences without control bytes.
  Case test_case;                  // Of bytes, and steps that have none.
  Policy policy;

  // Each of these is checked only if it is there.
  std::optional<std::vector<std::string>> screen;
  std::optional<std::vector<std::string>> history;
  std::optional<Position> cursor;
  std::optional<std::string> last_reply;
  std::vector<Difference> details;  // The rest of what is at fault.

  // Both are set where the subject did not fail, and so it is not known.
  bool screen_at_fault = false;
  bool cursor_at_fault = false;
};

// `verdict` is of the seed on the judge's subject. If that fails, the test checks what it got
// wrong. What is expected is always the model's, never the subject's own.
absl::StatusOr<ExportedTest> ExportTest(const Seed& seed, const Verdict& verdict, SafeJudge& judge);

}  // namespace gridcheck
