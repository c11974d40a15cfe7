#include "reports/internal/gate_rule.h"

#include <algorithm>
#include <string>
#include <utility>
#include <vector>

#include "model/ops/decoder.h"

namespace gridcheck {
namespace {

bool IsWelcome(const Finding& finding) {
  return finding.witness.shift == Shift::kFix || finding.witness.shift == Shift::kMeant;
}

// Control sequences with the same intermediate byte, such as the `$` of DECERA and DECRQM, take one
// path through a parser. So do strings, and designations, that open with the same two bytes.
bool TakesPathOf(const Op& op, const Case& test_case) {
  const std::string wire = WireBytes(op);
  if (wire.size() < 3 || wire[0] != '\x1b') return false;
  const std::string opening = wire.substr(0, 2);
  const char intermediate = wire[wire.size() - 2];
  const bool is_csi = wire[1] == '[';
  if (is_csi && (intermediate < ' ' || intermediate > '/')) return false;
  return std::ranges::any_of(test_case.steps, [&](const Op& step) {
    const std::string bytes = WireBytes(step);
    const size_t at = bytes.find(opening);
    return (is_csi ? bytes.find(intermediate, at) : at) != std::string::npos;
  });
}

// A parser that overlooks an intermediate byte takes DECCARA for DECSTBM, and SL for ICH. All modes
// end alike too, but each has code of its own.
bool EndsLike(const Op& op, const Case& test_case) {
  const std::string wire = WireBytes(op);
  if (!wire.starts_with("\x1b[") || wire.ends_with('h') || wire.ends_with('l')) return false;
  return std::ranges::any_of(test_case.steps, [&](const Op& step) {
    const std::string bytes = WireBytes(step);
    return bytes.starts_with("\x1b[") && bytes.back() == wire.back();
  });
}

}  // namespace

bool PassesGate(const Finding& finding, const std::vector<Finding>& shifts) {
  if (IsWelcome(finding)) return true;
  uint64_t mended = 0;
  for (const Finding& fix : shifts) {
    if (IsWelcome(fix) && Explains(fix, finding)) mended += fix.count;
  }
  if (finding.witness.shift == Shift::kChange) return mended > 0 && !finding.witness.harms;
  // A regression mends a few steps by accident, and those must not excuse it.
  return finding.near_old_fault && mended >= finding.count;
}

OpSet KindsSent(const Case& test_case) {
  Decoder decoder;
  std::vector<Op> ops;
  for (const Op& op : test_case.steps) {
    if (op.kind == OpKind::kResize) ops.push_back(op);
    decoder.Feed(WireBytes(op), ops);
  }
  return KindsOf(ops);
}

OpSet OpsAtWork(const Finding& finding) {
  const Case& test_case = finding.seed.test_case;
  OpSet ops = KindsSent(test_case) & KindsThat(kSetsRules);
  if (test_case.steps.empty()) return OpSet::All();
  const Op& last = test_case.steps.back();
  // Nearly every case prints, if only to show what came before.
  if (last.kind == OpKind::kPrint && ops != OpSet()) return ops;
  const OpSet spelled = KindsSent({{}, {last}});
  return OpSet::Where(
      [&](OpKind kind) { return ops.Has(kind) || spelled.Has(kind) || kind == last.kind; });
}

bool Explains(const Finding& cause, const Finding& other) {
  // A parser or a serializer takes part in every case of its property.
  if (cause.oracle != Oracle::kModel) return cause.oracle == other.oracle;
  const OpSet at_work = OpsAtWork(cause);
  const Case& test_case = other.seed.test_case;
  return (at_work & KindsSent(test_case)) != OpSet() ||
         (at_work & KindsOf(test_case.steps)) != OpSet() ||
         std::ranges::any_of(cause.seed.test_case.steps, [&](const Op& op) {
           return TakesPathOf(op, test_case) || (at_work.Has(op.kind) && EndsLike(op, test_case));
         });
}

void SortShifts(RunRecord& run) {
  std::vector<Finding> shifts;
  for (std::vector<Finding>* list : {&run.findings, &run.listed}) {
    for (Finding& finding : std::exchange(*list, {})) {
      (finding.witness.shift == Shift::kNone ? *list : shifts).push_back(std::move(finding));
    }
  }
  for (const Finding& shift : shifts) {
    (PassesGate(shift, shifts) ? run.listed : run.findings).push_back(shift);
  }
}

}  // namespace gridcheck
