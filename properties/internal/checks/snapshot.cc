// Two properties that hold a terminal restored from its snapshot against a twin that never was.
//
// snapshot: they agree right after each restore. The end of the case is one too.
// reveal: they agree after every step that follows a restore.

#include <utility>
#include <vector>

#include "model/base/status.h"
#include "model/ops/op_table.h"
#include "properties/internal/checks/frames.h"
#include "properties/internal/checks/lockstep.h"

namespace gridcheck {
namespace {

class RestoredTwin final : public Property {
 public:
  RestoredTwin(Pairing pairing, bool follow) : pairing_(std::move(pairing)), follow_(follow) {}

  // A cursor report is an answer that was sent, not state that the terminal keeps.
  Scope scope() const override { return pairing_.scope().Without({Field::kCursorReport}); }

  absl::StatusOr<Verdict> Judge(const Case& test_case, Evidence& evidence) override {
    NoteSituations(test_case, pairing_.policy, reference_, evidence.situations);
    BeginTrace(evidence.trace, scope(), "original", "restored from snapshot");
    ASSIGN_OR_RETURN(Verdict verdict, PlayBoth(test_case, Reads::kAfterRestores, evidence.trace));
    evidence.ops_judged = StepsJudged(verdict, test_case);
    if (evidence.trace != nullptr)
      RETURN_IF_ERROR(AddEarlierFrames(test_case, evidence.ops_judged - 1, *evidence.trace));
    return verdict;
  }

 private:
  enum class Reads : uint8_t { kAfterRestores, kAfterEveryStep };

  absl::StatusOr<Verdict> PlayBoth(const Case& test_case, Reads reads, Trace* trace) {
    WriteScript(test_case, reads, /*restore=*/false);
    absl::StatusOr<Verdict> verdict = twins_.Record(*pairing_.subject, script_);
    if (!Held(verdict)) return verdict;
    WriteScript(test_case, reads, /*restore=*/true);
    return twins_.Match(*pairing_.subject, script_, scope(), trace);
  }

  // Shows the steps before `last` for as long as the twins agree. It is a play of its own, so that
  // the extra reads cannot change the verdict. A long case would cost too many reads.
  absl::Status AddEarlierFrames(Case test_case, int last, Trace& trace) {
    if (last < 0 || last >= FramesKept(test_case.config)) return absl::OkStatus();
    test_case.steps.resize(last);
    Trace earlier;
    RETURN_IF_ERROR(PlayBoth(test_case, Reads::kAfterEveryStep, &earlier).status());
    std::erase_if(earlier.frames, [](const Frame& frame) { return !frame.differences.empty(); });
    if (earlier.frames.empty()) return absl::OkStatus();
    std::erase_if(trace.frames,
                  [&](const Frame& frame) { return frame.step <= earlier.frames.back().step; });
    trace.frames.insert(trace.frames.begin(), earlier.frames.begin(), earlier.frames.end());
    return absl::OkStatus();
  }

  void WriteScript(const Case& test_case, Reads reads, bool restore) {
    script_.Begin(test_case.config);
    const bool every_step = reads == Reads::kAfterEveryStep;
    bool reading = every_step;
    int step = -1;
    if (reading) script_.Read(step);
    for (const Op& op : test_case.steps) {
      const bool hides = op.kind == OpKind::kSnapshot;
      reading = hides || every_step || (reading && follow_);
      ++step;
      if (restore || !hides) script_.Add(op, step);
      if (reading) script_.Read(step);
    }
    if (reading) return;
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
      .gate_share = 7,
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
      .gate_share = 4,
      .takes_recordings = true,
      .situations = HardToRestore(),
  };
  spec.situations.push_back(Situation::kSnapshotInsideSequence);
  return spec;
}

}  // namespace gridcheck
