// All that a run judges with: its subjects, its source of cases, and a judge for each property.

#pragma once

#include <memory>
#include <vector>

#include "properties/internal/checks/case_source.h"
#include "properties/internal/triage/safe_judge.h"
#include "properties/internal/triage/spared_ops.h"

namespace gridcheck {

class JudgeSet {
 public:
  // Settles what `options` leave open, so that subjects().options() open the same set at once in
  // another process: the record, the ops that the core ignores, and an empty property, which is
  // all of them for a gate and otherwise `grid`.
  static absl::StatusOr<JudgeSet> Open(JudgeOptions options, bool isolated);

  TestedSubjects& subjects() const { return *subjects_; }
  const CaseSource& source() const { return source_; }
  const std::vector<std::unique_ptr<SafeJudge>>& judges() const { return judges_; }
  SafeJudge& at(size_t property) const { return *judges_[property]; }
  SparedOps& SparedBy(size_t property) const { return *spared_[property]; }
  // Nothing, and null, for a property that is not among them.
  std::optional<size_t> PlaceOf(std::string_view property) const;
  SafeJudge* For(std::string_view property) const;
  const std::vector<std::string>& unfit() const { return unfit_; }  // Of all properties.

  bool is_gate() const { return subjects_->has_base() || subjects_->options().record; }
  // Those that a campaign reports on; none unless the subject is held to the model by `grid`.
  Pairs ReachablePairs() const;
  // Changes with the abilities, the policies and the waivers.
  uint64_t Setup() const;

 private:
  absl::Status OpenJudges();

  std::shared_ptr<TestedSubjects> subjects_;
  CaseSource source_;
  std::vector<std::unique_ptr<SafeJudge>> judges_;
  std::vector<std::unique_ptr<SparedOps>> spared_;
  std::vector<std::string> unfit_;
};

}  // namespace gridcheck
