// A run with one finding, for the tests of the reports.

#pragma once

#include <string>

#include "model/reference/reference.h"
#include "reports/internal/run_record.h"

namespace gridcheck {

// Text that would be markup in each kind of report.
inline constexpr std::string_view kMarkupText = "</script><b>&\"```|";

// The subject ignores the last step.
inline Finding SampleFinding(Size size, std::vector<Op> steps) {
  Finding finding = {.count = 2,
                     .original_steps = 40,
                     .seed_path = "out/seeds/a.seed",
                     .replay_command = "gridcheck replay out/seeds/a.seed"};
  finding.seed.test_case = {{size}, std::move(steps)};
  const Case& test_case = finding.seed.test_case;
  Reference reference;
  reference.Reset(test_case.config);
  Frame frame = {.step = static_cast<int>(test_case.steps.size()) - 1};
  for (const Op& step : test_case.steps) {
    frame.actual = reference.state();
    reference.Apply(step);
  }
  frame.expected = reference.state();
  frame.differences = Diff(frame.expected, frame.actual, Scope::All());
  finding.witness = {frame.step, frame.differences};
  finding.trace = {Scope::All(), "model", "toy", {frame}};
  return finding;
}

inline RunRecord SampleRun(uint64_t start = 0, uint64_t cases = 1000) {
  return {.property = "grid",
          .subject = {"toy", "1.0"},
          .seed = UINT64_MAX,
          .start = start,
          .cases = cases,
          .finished = cases,
          .commit = "abc",
          .unicode = "15.0.0",
          .scope = {"text", "cursor"},
          .status = RunStatus::kViolated,
          .judged = cases,
          .ops = 50 * cases,
          .ops_judged = 50 * cases,
          .coverage = {{"wrap", 7}, {"repeat", 0}},
          .waived = {{"old_bug", "known", 3, 0.5}},
          .findings = {SampleFinding({30, 2}, {Op::Print(std::string(kMarkupText))})},
          .digest = 0xF000'0000'0000'0001};
}

}  // namespace gridcheck
