#include "properties/internal/probes/tiny_case.h"

#include <algorithm>

#include "absl/strings/str_replace.h"
#include "model/base/cat.h"
#include "model/base/text.h"
#include "model/ops/op_table.h"
#include "model/reference/reference.h"
#include "seeds/internal/seed.h"

namespace gridcheck {

absl::StatusOr<Case> TinyCase(std::string_view lines) {
  const std::string text = Cat("gridcheck-seed 1\n", lines.starts_with("size") ? "" : "size 4x3\n",
                               absl::StrReplaceAll(ForAbseil(lines), {{" | ", "\n"}}));
  ASSIGN_OR_RETURN(Seed seed, ParseSeed(text, lines));
  return std::move(seed.test_case);
}

bool Takes(const Abilities& abilities, const Case& test_case) {
  const auto takes_bytes = [&](const Op& op) {
    return op.kind != OpKind::kBytes || abilities.wide || IsValidUtf8(op.text);
  };
  return abilities.Lack(test_case).empty() && std::ranges::all_of(test_case.steps, takes_bytes) &&
         (test_case.config.history_limit == kDefaultHistory || abilities.history_limit);
}

State EndState(const Case& test_case, const Policy& policy) {
  Reference model;
  model.Reset(test_case.config, policy);
  for (const Op& op : test_case.steps) model.Apply(op);
  return model.state();
}

absl::StatusOr<State> EndState(const Case& test_case, Subject& subject,
                               const std::vector<State>& likely, Scope scope) {
  Script script;
  script.Begin(test_case.config);
  for (const Op& op : test_case.steps) script.Add(op, 0);
  script.Read(0);
  State state;
  const RunResult run = subject.Run(script, [&](int /*step*/, Reading& reading) {
    const auto fitting = std::ranges::find_if(
        likely, [&](const State& one) { return reading.Matches(one, scope, SIZE_MAX); });
    state = fitting != likely.end() ? *fitting : reading.state();
    return true;
  });
  if (!run.ok()) return run.status();
  if (const std::optional<Breakdown>& breakdown = *run) {
    return absl::AbortedError(
        Cat(breakdown->hang ? "hung (" : "crashed (", breakdown->message, ")"));
  }
  return state;
}

}  // namespace gridcheck
