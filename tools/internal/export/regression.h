// A seed as a regression test that stands alone: bytes to send, and what they should lead to.

#pragma once

#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "properties/internal/triage/safe_judge.h"

namespace gridcheck {

struct ExportedTest {
  std::string name;                // Lower-case letters, digits and `_`.
  std::vector<std::string> notes;  // Sentences without control bytes.
  Case test_case;                  // Of bytes, resizes and snapshots alone.
  Policy policy;

  // Each of these is checked only if it is there.
  std::optional<std::vector<std::string>> screen;
  std::optional<std::vector<std::string>> history;
  std::optional<Position> cursor;
  std::optional<std::string> last_reply;
  // The rest of what is at fault: a path, and its value as a difference spells it.
  std::vector<std::pair<std::string, std::string>> details;

  // What is at fault; all are set where the subject did not fail, and so it is not known.
  bool screen_at_fault = true;
  bool cursor_at_fault = true;
};

// `verdict` is of the seed on the judge's subject. If that fails, the test checks what it got
// wrong.
absl::StatusOr<ExportedTest> ExportTest(const Seed& seed, const Verdict& verdict, SafeJudge& judge);

}  // namespace gridcheck
