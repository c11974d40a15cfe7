// Judges, shrinks and traces single cases, and survives whatever the subject does.

#pragma once

#include <memory>

#include "absl/cleanup/cleanup.h"
#include "properties/internal/checks/judge.h"
#include "properties/internal/process/worker.h"
#include "properties/internal/triage/failure_key.h"

namespace gridcheck {

// A service for a Worker, which opens a Judge of its own on the first request.
Worker::Service JudgeService(JudgeOptions options,
                             std::string (*perform)(Judge& judge, std::string_view request));

class SafeJudge {
 public:
  static absl::StatusOr<std::unique_ptr<SafeJudge>> Open(const JudgeOptions& options);

  // For its facts and its generator. Judging through it is not safe.
  Judge& judge() { return *judge_; }

  absl::StatusOr<Verdict> Rule(const Case& test_case);
  // The same, in a process that has seen nothing but the `earlier` cases.
  absl::StatusOr<Verdict> Confirm(const Case& test_case, const std::vector<Case>& earlier = {});
  absl::StatusOr<Verdict> Once(const Case& test_case, int settled);
  // What the subject shows after the last step; nothing if it breaks down.
  absl::StatusOr<std::optional<State>> EndStateOf(const Case& test_case);
  // The waivers that the case needs, by their indices.
  absl::StatusOr<std::vector<int>> WaiversUsedBy(const Case& test_case);
  // The seed's property, then its `expect` lines. Declined if it has some and none can be judged.
  absl::StatusOr<Verdict> Replay(const Seed& seed);

  // The result fails in a fresh terminal. Aborted if no case near `failure` does so every time.
  // A result that `is_known` accepts is taken on trust, which saves starting the subject again.
  absl::StatusOr<Failure> Shrink(const Failure& failure,
                                 const std::function<bool(const Failure&)>& is_known = nullptr);

  // The states up to `verdict`'s witness, or short of it if the subject broke down there.
  absl::StatusOr<Trace> TraceOf(Case test_case, const Verdict& verdict,
                                const std::vector<Case>& earlier = {});

 private:
  // What follows each, after the earlier cases, in a request, and what the packed result holds.
  enum class Task : uint8_t {
    kRule,     // Case: Verdict
    kOnce,     // Case, settled steps: Verdict
    kWaivers,  // Case: indices
    kMeets,    // Case, expectations: Verdict
    kEnd,      // Case: State
    kTrace,    // Case: Trace
    kShrink,   // Failure, ShrinkBudget: Failure
  };
  static std::string Perform(Judge& judge, std::string_view request);

  SafeJudge(std::unique_ptr<Judge> judge, const JudgeOptions& options)
      : options_(options), judge_(std::move(judge)), worker_(JudgeService(options, Perform)) {}

  absl::StatusOr<std::variant<std::string, Death>> Ask(Task task, std::string_view arguments,
                                                       int patience_ms,
                                                       const std::vector<Case>& earlier = {});
  absl::StatusOr<Verdict> AskVerdict(Task task, std::string_view arguments, int patience_ms,
                                     const std::vector<Case>& earlier = {});
  absl::StatusOr<Failure> ShrinkUnconfirmed(const Failure& failure);
  absl::StatusOr<Verdict> ConfirmAside(const Case& test_case);

  JudgeOptions options_;
  std::unique_ptr<Judge> judge_;
  std::unique_ptr<SafeJudge> confirmer_;
  Worker worker_;  // Used only for a subject in this process.
};

// Until the result goes out of scope. While a failure that is no hang is shrunk, a candidate that
// hangs is refused, and so is not worth the full wait.
inline auto ShortWaitForHangs(Judge& judge, const Witness& shrinking) {
  judge.SetShortWait(!shrinking.IsHang());
  return absl::Cleanup([&judge] { judge.SetShortWait(false); });
}

}  // namespace gridcheck
