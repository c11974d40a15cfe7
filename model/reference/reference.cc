#include "model/reference/reference.h"

#include "model/extensions/modes.h"
#include "model/extensions/stacks.h"
#include "model/extensions/wrap_marks.h"
#include "model/ops/op_table.h"
#include "model/ops/sequence.h"

namespace gridcheck {

void Reference::Reset(const Config& config, const Policy& policy, ScreenWatcher* watcher) {
  grid_.config = config;
  grid_.policy = policy;
  grid_.size = config.size;
  grid_.rows_scrolled_off = 0;
  grid_.addressed = false;
  grid_.watcher = nullptr;
  grid_.FullReset();
  grid_.watcher = watcher;
  // A subject may answer a query that it does not claim to know.
  static const OpSet kQueries = KindsThat(kQuery);
  decoder_ = Decoder(policy.lacking.Without(kQueries));
  situations_ = {};
}

void Reference::Apply(const Op& step) {
  if (SpecOf(step.kind).Is(kUnsent) && step.kind != OpKind::kResize) return;
  if (!NeedsDecoder(step)) return ApplyDecoded(step);
  std::vector<Op> ops;
  const std::string bytes = WireBytes(step);
  // Ops take far more room than their bytes.
  constexpr size_t kBytesAtOnce = 1 << 16;
  for (size_t at = 0; at < bytes.size(); at += kBytesAtOnce) {
    ops.clear();
    decoder_.Feed(std::string_view(bytes).substr(at, kBytesAtOnce), ops);
    for (const Op& op : ops) ApplyDecoded(op);
  }
}

void Reference::ApplyDecoded(const Op& op) {
  const bool keeps_wrap = grid_.cursor.pending_wrap && PolicyKeepsWrap(op.kind);
  const OpObserver observer(op, grid_, situations_);
  const WrapMarkPolicies marks(grid_);
  if (LevelOf(op.kind) <= grid_.settings.level) ApplyRule(op);
  marks.After(op, grid_);
  grid_.settings.keyboard_flags = KeyboardFlags(grid_);
  observer.After();
  grid_.cursor.pending_wrap |= keeps_wrap;
  if (op.kind == OpKind::kCup) grid_.addressed = true;
  if (op.kind == OpKind::kPrint) grid_.addressed = false;
  // Every control function closes the open cluster.
  if (op.kind != OpKind::kPrint && op.kind != OpKind::kResize) grid_.repeatable = 0;
}

bool Reference::NeedsDecoder(const Op& step) const {
  if (InsideSequence() || InsideCharacter()) return step.kind != OpKind::kResize;
  // An older seed may call a sequence unknown that has an op by now.
  if (step.kind == OpKind::kBytes || step.kind == OpKind::kUnknown) return true;
  // Only the decoder knows when a sequence is past a limit.
  const size_t length = step.text.size();
  return (length >= kMaxParameters && step.kind == OpKind::kSgr) ||
         (length >= kMaxStringLength / 2 && step.kind != OpKind::kPrint);
}

}  // namespace gridcheck
