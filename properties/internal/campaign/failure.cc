#include "properties/internal/campaign/failure.h"

#include <algorithm>
#include <optional>
#include <utility>

#include "absl/strings/match.h"
#include "model/internal/cat.h"
#include "model/internal/decoder.h"
#include "model/internal/op_table.h"

namespace gridcheck {
namespace {

// What differs, wherever it is: "screen[1][2].text" and "history[0][0].width" are both "text".
std::string FamilyOf(const Difference& difference) {
  std::string shape = PathShape(difference.path);
  if (shape.starts_with("invariant.")) return "invariant";
  if (const size_t index = shape.rfind("]."); index != std::string::npos) shape.erase(0, index + 2);
  if (shape == "width") return "text";
  if (shape == "cursor.row" || shape == "cursor.col") return "cursor";
  std::erase_if(shape, [](char letter) { return letter == '[' || letter == ']'; });
  return shape;
}

std::optional<OpKind> CulpritOf(const Case& test_case, const Witness& witness) {
  if (witness.step < 0 || std::cmp_greater_equal(witness.step, test_case.steps.size())) {
    return std::nullopt;
  }
  return test_case.steps[witness.step].kind;
}

// State that a snapshot loses is another bug than a screen that it paints wrongly.
bool ShowsAfterRestore(const Case& test_case, const Witness& witness) {
  const std::optional<OpKind> culprit = CulpritOf(test_case, witness);
  const auto first = test_case.steps.begin();
  return culprit && culprit != OpKind::kSnapshot &&
         std::ranges::count(first, first + witness.step, OpKind::kSnapshot, &Op::kind) > 0;
}

bool Overlap(const Witness& one, const Witness& other) {
  std::vector<std::string> families;
  for (const Difference& difference : one.differences) {
    std::string family = FamilyOf(difference);
    if (std::ranges::find(families, family) == families.end()) families.push_back(family);
  }
  return std::ranges::any_of(other.differences, [&](const Difference& difference) {
    return std::ranges::find(families, FamilyOf(difference)) != families.end();
  });
}

// With what its raw bytes decode to.
OpSet KindsSent(const Case& test_case) {
  Decoder decoder;
  std::vector<Op> ops;
  for (const Op& op : test_case.steps) {
    if (op.kind == OpKind::kResize) ops.push_back(op);
    decoder.Feed(WireBytes(op), ops);
  }
  return OpSet::Of(ops);
}

bool BringsNewRules(const Case& candidate, const Case& known) {
  const OpSet kinds = KindsSent(known);
  return std::ranges::any_of(
      candidate.steps, [&](const Op& op) { return ChangesRules(op.kind) && !kinds.Has(op.kind); });
}

// Where no op is at fault, overlapping differences alone say little.
bool LooksUnrelated(const Failure& known, const Case& test_case, const Witness& witness) {
  const bool no_longer_later =
      ShowsAfterRestore(known.test_case, known.witness) && !ShowsAfterRestore(test_case, witness);
  return no_longer_later || BringsNewRules(test_case, known.test_case);
}

bool SameFailure(const Failure& known, const Case& test_case, const Witness& witness,
                 bool blames_step) {
  if (!blames_step && !IsBreakdown(known.witness) && LooksUnrelated(known, test_case, witness)) {
    return known.witness.differences == witness.differences;
  }
  const std::optional<OpKind> culprit = CulpritOf(known.test_case, known.witness);
  const std::optional<OpKind> new_culprit = CulpritOf(test_case, witness);
  if (!blames_step || culprit == new_culprit) return Overlap(known.witness, witness);
  if (IsBreakdown(known.witness) && culprit && new_culprit) {
    // All crashes look alike, so only the bytes can tell that it is the same one.
    const std::string bytes = WireBytes(known.test_case.steps[known.witness.step]);
    const std::string new_bytes = WireBytes(test_case.steps[witness.step]);
    return Overlap(known.witness, witness) && !bytes.empty() && !new_bytes.empty() &&
           (absl::StrContains(bytes, new_bytes) || absl::StrContains(new_bytes, bytes));
  }
  if (culprit == OpKind::kBytes) return Overlap(known.witness, witness);
  return known.witness.differences == witness.differences;
}

}  // namespace

bool IsHang(const Witness& witness) { return witness.differences.front().path == kHangPath; }

bool IsBreakdown(const Witness& witness) {
  return IsHang(witness) || witness.differences.front().path == kCrashPath;
}

std::string SignatureOf(const Failure& failure, bool blames_step) {
  const std::optional<OpKind> culprit = CulpritOf(failure.test_case, failure.witness);
  const std::string family = FamilyOf(failure.witness.differences.front());
  if (blames_step && culprit) return Cat(SpecOf(*culprit).name, "-", family);
  return ShowsAfterRestore(failure.test_case, failure.witness) ? "later-" + family : family;
}

absl::StatusOr<Failure> ShrinkFailure(Failure failure, bool blames_step, JudgeCase judge,
                                      ShrinkBudget budget) {
  absl::Status health;
  const auto still_fails = [&](const Case& candidate) {
    if (!health.ok()) return false;
    absl::StatusOr<Verdict> verdict = judge(candidate);
    health = verdict.status();
    if (!verdict.ok() || !verdict->violated() ||
        !SameFailure(failure, candidate, verdict->witness, blames_step)) {
      return false;
    }
    failure = {candidate, std::move(verdict->witness)};
    return true;
  };
  Case up_to_witness = failure.test_case;
  if (std::cmp_less(failure.witness.step + 1, up_to_witness.steps.size())) {
    up_to_witness.steps.resize(failure.witness.step + 1);
    still_fails(up_to_witness);
  }
  Shrink(failure.test_case, still_fails, budget);
  if (!health.ok()) return health;
  return failure;
}

}  // namespace gridcheck
