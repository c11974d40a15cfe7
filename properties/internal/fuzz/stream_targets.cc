// The targets that drive a terminal.

#include <algorithm>

#include "model/base/cat.h"
#include "model/ops/decoder.h"
#include "model/ops/op_table.h"
#include "properties/internal/checks/judge.h"
#include "properties/internal/fuzz/stream_input.h"
#include "properties/internal/fuzz/targets.h"
#include "properties/internal/subjects/core/core_state.h"

namespace gridcheck {
namespace {

// The message ends with a seed file, ready for `gridcheck shrink`.
absl::Status BrokenOn(const Case& test_case, std::string property, const Difference& difference) {
  return absl::InternalError(
      Cat(difference.Path(), " is ", difference.actual, ", expected ", difference.expected, "\n",
          FormatSeed({.property = std::move(property), .test_case = test_case})));
}

absl::Status HoldsOnCore(const std::string& property, const Case& test_case) {
  ASSIGN_OR_RETURN(const auto judge, Judge::Open({.property = property}));
  Evidence evidence;
  ASSIGN_OR_RETURN(const Ruling ruling, judge->Rule(test_case, evidence));
  const Verdict& verdict = ruling.verdict;
  if (verdict.violated()) return BrokenOn(test_case, property, verdict.witness.differences[0]);
  return verdict.outcome == Outcome::kHeld ? absl::OkStatus() : absl::InternalError(verdict.reason);
}

struct StreamOutcome {
  State state;
  std::string replies;
  std::string unfinished;
};

// Either whole writes on the fastest engine, or single bytes on the plain one.
absl::StatusOr<StreamOutcome> FeedCore(const Case& test_case, bool plainly) {
  core::Options options = OptionsFor(test_case.config);
  // Rarely, since a grid of the largest size is slow to compare.
  options.allow_resize = test_case.config.history_limit == 7;
  options.engine = plainly ? core::kPlainEngine : "";
  ASSIGN_OR_RETURN(core::Terminal terminal, core::Terminal::Create(options));
  StreamOutcome outcome;
  terminal.SetCallbacks({.reply = [&](std::string_view reply) { outcome.replies += reply; }});
  absl::Status status;
  for (const Op& step : test_case.steps) {
    const size_t write_size = plainly ? 1 : step.text.size();
    for (size_t at = 0; at < step.text.size(); at += write_size) {
      terminal.Feed(std::string_view(step.text).substr(at, write_size));
    }
    if (step.kind != OpKind::kResize) continue;
    status.Update(terminal.Resize(static_cast<int>(step.args[0]), static_cast<int>(step.args[1])));
  }
  status.Update(terminal.CheckInvariants());
  if (!status.ok()) return status;
  outcome.unfinished = terminal.unfinished();
  CoreReader().Read(terminal, outcome.state);
  return outcome;
}

// The bytes of the ops that `bytes` decode to, when they are fed `write_size` at a time.
std::string Reencoded(std::string_view bytes, size_t write_size) {
  Decoder decoder;
  std::vector<Op> ops;
  for (size_t at = 0; at < bytes.size(); at += write_size) {
    decoder.Feed(bytes.substr(at, write_size), ops);
  }
  std::string again;
  for (const Op& op : ops) AppendBytes(op, again);
  return again;
}

}  // namespace

absl::Status FuzzCoreStream(std::string_view input) {
  const Case test_case = CaseFromFuzzInput(input);
  ASSIGN_OR_RETURN(const StreamOutcome fast, FeedCore(test_case, /*plainly=*/false));
  ASSIGN_OR_RETURN(const StreamOutcome plain, FeedCore(test_case, /*plainly=*/true));
  std::vector<Difference> found = Diff(plain.state, fast.state, Scope::All(), 1);
  if (std::optional<Difference> broken = Verify(fast.state, Scope::All())) {
    found.push_back(*broken);
  }
  if (!found.empty()) return BrokenOn(test_case, "chunks", found[0]);
  if (fast.replies != plain.replies || fast.unfinished != plain.unfinished) {
    return absl::InternalError("the replies or the unfinished tail depend on the writes");
  }
  // A reply goes to a program's input, where any other control could run a command.
  const auto is_safe = [](char byte) { return byte == '\x1b' || (byte >= ' ' && byte <= '~'); };
  if (std::ranges::all_of(fast.replies, is_safe)) return absl::OkStatus();
  return absl::InternalError("a reply holds a control byte");
}

absl::Status FuzzSnapshot(std::string_view input) {
  Case test_case = CaseFromFuzzInput(input);
  test_case.steps.push_back(Op::Of(OpKind::kSnapshot));
  return HoldsOnCore("reveal", test_case);
}

absl::Status FuzzDecoder(std::string_view input) {
  const std::string whole = Reencoded(input, input.size());
  if (Reencoded(input, 1) != whole) return absl::InternalError("the ops depend on the writes");
  if (Reencoded(whole, whole.size()) != whole) {
    return absl::InternalError("the bytes of an op decode to another op");
  }
  Case test_case = CaseFromFuzzInput(input);
  std::erase(test_case.steps, Op::Of(OpKind::kSnapshot));
  return HoldsOnCore("grid", test_case);
}

}  // namespace gridcheck
