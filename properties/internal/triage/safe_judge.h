// Judges, shrinks and traces single cases, and survives whatever the subject does.

#pragma once

#include <memory>

#include "absl/cleanup/cleanup.h"
#include "properties/internal/checks/judge.h"
#include "properties/internal/triage/failure_key.h"

namespace gridcheck {

class SafeJudge {
 public:
  static absl::StatusOr<std::unique_ptr<SafeJudge>> Open(const JudgeOptions& options);
  explicit SafeJudge(std::unique_ptr<Judge> judge) : judge_(std::move(judge)) {}

  Judge& judge() { return *judge_; }

  absl::StatusOr<Verdict> Rule(const Case& test_case);
  // The same, in a process that has seen nothing but the `earlier` cases.
  absl::StatusOr<Verdict> Confirm(const Case& test_case, const std::vector<Case>& earlier = {});
  // With no step left out.
  absl::StatusOr<Verdict> Once(const Case& test_case, Shift sought = Shift::kNone);
  // What the subject shows after the last step; nothing if it breaks down.
  absl::StatusOr<std::optional<State>> EndStateOf(const Case& test_case);
  // The seed's property, then its `expect` lines. Declined if it has some and none can be judged.
  absl::StatusOr<Verdict> Replay(const Seed& seed);

  // The result fails in a fresh terminal. Aborted if no case near `failure` does so every time.
  // It ends at a case that `is_known` accepts and takes that on trust, which saves a new process.
  absl::StatusOr<Failure> Shrink(const Failure& failure, const Enough& is_known = nullptr);
  // As far as `judge` still finds the failure, in at most so many evaluations if that is not 0.
  absl::StatusOr<Failure> ShrinkBy(const Failure& failure, JudgeCase judge, int evaluations = 0,
                                   const Enough& enough = nullptr);

  // The states up to `verdict`'s witness, or short of it if the subject broke down there.
  absl::StatusOr<Trace> TraceOf(Case test_case, const Verdict& verdict,
                                const std::vector<Case>& earlier = {});

 private:
  absl::Status PlayEarlier(const std::vector<Case>& earlier);
  absl::StatusOr<Verdict> ConfirmAside(const Case& test_case);

  std::unique_ptr<Judge> judge_;
  std::unique_ptr<SafeJudge> confirmer_;
};

// Until the result goes out of scope.
inline auto Waiting(const Judge& judge, Wait wait) {
  TestedSubjects& subjects = judge.subjects();
  return absl::Cleanup([&subjects, was = subjects.SetWait(wait)] { subjects.SetWait(was); });
}

// While a failure that is no hang is shrunk, a candidate that hangs is refused, and so is not worth
// the full wait.
inline auto ShortWaitForHangs(const Judge& judge, const Witness& shrinking) {
  return Waiting(judge, shrinking.IsHang() ? Wait::kHangKnown : Wait::kShort);
}

// The failure's case with its settled steps in as few writes as they were sent in.
Case AsItWasSent(const Failure& failure);

}  // namespace gridcheck
