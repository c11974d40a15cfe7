#include "model/internal/reference.h"

#include "model/internal/op_table.h"
#include "model/internal/sequence.h"

namespace gridcheck {

void Reference::Reset(const Config& config, const Policy& policy) {
  grid_.Reset(config, policy);
  decoder_ = {};
}

void Reference::Apply(const Op& step) {
  if (step.kind == OpKind::kCut || step.kind == OpKind::kSnapshot) return;
  if (!NeedsDecoder(step)) {
    grid_.Apply(step);
    return;
  }
  std::vector<Op> ops;
  decoder_.Feed(WireBytes(step), ops);
  for (const Op& op : ops) grid_.Apply(op);
}

bool Reference::NeedsDecoder(const Op& step) const {
  if (InsideSequence() || InsideCharacter()) return step.kind != OpKind::kResize;
  // Only the decoder knows when a sequence is past a limit.
  const size_t length = step.text.size();
  return step.kind == OpKind::kBytes || (length >= kMaxParameters && step.kind == OpKind::kSgr) ||
         (length >= kMaxStringLength / 2 && step.kind == OpKind::kLink);
}

}  // namespace gridcheck
