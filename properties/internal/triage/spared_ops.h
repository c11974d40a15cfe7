// Ops that a subject cannot take at all. One of them would cost a long wait, or make every later
// step of its case fail, so it is convicted on a case of its own and then taken out. No answer
// depends on which cases came before.

#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "properties/internal/triage/safe_judge.h"

namespace gridcheck {

class SparedOps {
 public:
  explicit SparedOps(SafeJudge& judge);

  // Each takes such ops out of the case, and adds their failures.
  absl::Status SpareHugeCounts(Case& test_case, std::vector<Failure>& failures);
  absl::Status SpareMisread(Case& test_case, std::vector<Failure>& failures);

  bool applies() const { return applies_; }

 private:
  struct HugeCount {
    bool spared = false;
    std::optional<Failure> failure;
  };

  absl::StatusOr<HugeCount> TryHugeCount(OpKind kind);
  absl::StatusOr<std::optional<Failure>> TryReading(const Op& op);

  SafeJudge& judge_;
  bool applies_;
  Config config_;
  std::map<OpKind, HugeCount> huge_counts_;
  std::map<std::string, std::optional<Failure>> misread_;  // By the bytes that were tried.
};

}  // namespace gridcheck
