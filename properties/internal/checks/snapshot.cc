// Two properties that hold a terminal restored from its snapshot against a twin that never was.
//
// snapshot: they agree right after each restore. The end of the case is one too.
// reveal: they agree after every step that follows a restore.

#include <utility>
#include "model/ops/op_table.h"
#include "properties/internal/checks/lockstep.h"

namespace gridcheck {
namespace {

class RestoredTwin final : public Property {
 public:
  RestoredTwin(Pairing pairing, bool follow) : pairing_(std::move(pairing)), follow_(follow) {}

  // A cursor report is an answer that was sent, not state that the terminal keeps.
  Scope scope() const override {
    return pairing_.subject->info().scope.Without({Field::kCursorReport});
  }

  absl::StatusOr<Verdict> Judge(const Case& test_case, Evidence& evidence) override {
    NoteSituations(test_case, pairing_.policy, reference_, evidence.situations);
    BeginTrace(evidence.trace, scope(), "never hidden", "restored");
    WriteScript(test_case, /*restore=*/false);
    absl::StatusOr<Verdict> verdict = twins_.Record(*pairing_.subject, script_);
    if (Held(verdict)) {
      WriteScript(test_case, /*restore=*/true);
      verdict = twins_.Match(*pairing_.subject, script_, scope(), evidence.trace);
    }
    if (verdict.ok()) evidence.ops_judged = StepsJudged(*verdict, test_case);
    return verdict;
  }

 private:
  void WriteScript(const Case& test_case, bool restore) {
    script_.Begin(test_case.config);
    bool hidden_once = false;
    bool just_hidden = false;
    int step = -1;
    for (const Op& op : test_case.steps) {
      just_hidden = op.kind == OpKind::kSnapshot;
      hidden_once |= just_hidden;
      ++step;
      if (restore || !just_hidden) script_.Add(op, step);
      if (follow_ ? hidden_once : just_hidden) script_.Read(step);
    }
    if (follow_ ? hidden_once : just_hidden) return;
    if (restore) script_.Add(Op::Of(OpKind::kSnapshot), step);
    script_.Read(step);
  }

  Pairing pairing_;
  bool follow_;
  Script script_;
  Reference reference_;
  Twins twins_;
};

template <bool kFollow>
absl::StatusOr<std::unique_ptr<Property>> MakeRestore(const Pairing& pairing) {
  if (!pairing.subject->info().abilities.ops.Has(OpKind::kSnapshot)) {
    return Unfit(pairing, kFollow ? "reveal" : "snapshot", "it takes no snapshots");
  }
  return std::make_unique<RestoredTwin>(pairing, kFollow);
}

std::vector<Situation> HardToRestore() {
  return {Situation::kWrap,           Situation::kWrapInsideMargins,
          Situation::kWideWrapsEarly, Situation::kScrollIntoHistory,
          Situation::kScreenSwitch,   Situation::kEraseWithBackground,
          Situation::kClusterWidened, Situation::kCursorRestored};
}

}  // namespace

PropertySpec SnapshotProperty() {
  return {
      .name = "snapshot",
      .make = MakeRestore<false>,
      .oracle = Oracle::kNeverRestored,
      .recipe = {.rotas = {{"large", 51, 50}, {"pairs", 4, 1}},
                 .sources = {{"mixed", 160}, {"reflow", 24}, {"bytes", 8}, {"runs", 7}, {"tui", 1}},
                 .hiding = Hiding::kBetweenOps},
      .takes_recordings = true,
      .situations = HardToRestore(),
  };
}

PropertySpec RevealProperty() {
  PropertySpec spec = {
      .name = "reveal",
      .make = MakeRestore<true>,
      .oracle = Oracle::kNeverRestored,
      .recipe =
          {.sources = {{"mixed", 750}, {"bytes", 150}, {"reflow", 80}, {"runs", 19}, {"tui", 1}},
           .hiding = Hiding::kAtAnyByte},
      .takes_recordings = true,
      .situations = HardToRestore(),
  };
  spec.situations.push_back(Situation::kSnapshotInsideSequence);
  return spec;
}

}  // namespace gridcheck
