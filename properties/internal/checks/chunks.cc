// Two properties that feed the same bytes in different ways and want the same full state.
//
// chunks: written whole, cut where the case says, and a byte at a time.
// engines: on each of the subject's fast engines as on its plain one.

#include <utility>
#include "model/base/cat.h"
#include "model/ops/op_table.h"
#include "properties/internal/checks/lockstep.h"
#include "properties/internal/subject/core_extras.h"

namespace gridcheck {
namespace {

enum class Feeding : uint8_t { kWhole, kAtCuts, kByteByByte };

// Reads before each resize, which ends a write in any feeding, and at the end.
void WriteFeeding(const Case& test_case, Feeding feeding, Script& script) {
  script.Begin(test_case.config);
  std::string bytes;
  bool at_cut = false;
  int step = -1;
  for (const Op& op : test_case.steps) {
    if (op.kind == OpKind::kResize) script.Read(step);
    ++step;
    bytes.clear();
    if (feeding == Feeding::kByteByByte) AppendBytes(op, bytes);
    script.WriteByteByByte(bytes, step);
    if (!bytes.empty()) continue;
    if (at_cut) {
      script.Add(op, step);
    } else {
      script.Extend(op, step);
    }
    at_cut = feeding == Feeding::kAtCuts && op.kind == OpKind::kCut;
  }
  script.Read(step);
}

class SameBytes : public Property {
 public:
  struct Way {
    Subject* subject;
    Feeding feeding;
    std::string label;
  };

  // The first way is the one that the others are held against.
  SameBytes(Pairing pairing, std::vector<Way> ways,
            std::vector<std::unique_ptr<Subject>> owned = {})
      : pairing_(std::move(pairing)), ways_(std::move(ways)), owned_(std::move(owned)) {}

  Scope scope() const override { return pairing_.scope(); }

  absl::StatusOr<Verdict> Judge(const Case& test_case, Evidence& evidence) override {
    NoteSituations(test_case, pairing_.policy, reference_, evidence.situations);
    WriteFeeding(test_case, ways_[0].feeding, script_);
    absl::StatusOr<Verdict> verdict = twins_.Record(*ways_[0].subject, script_);
    for (size_t way = 1; way < ways_.size() && Held(verdict); ++way) {
      BeginTrace(evidence.trace, scope(), ways_[0].label, ways_[way].label);
      WriteFeeding(test_case, ways_[way].feeding, script_);
      verdict = twins_.Match(*ways_[way].subject, script_, scope(), evidence.trace);
    }
    if (verdict.ok()) evidence.ops_judged = StepsJudged(*verdict, test_case);
    return verdict;
  }

 private:
  Pairing pairing_;
  std::vector<Way> ways_;
  std::vector<std::unique_ptr<Subject>> owned_;
  Script script_;
  Reference reference_;
  Twins twins_;
};

absl::StatusOr<std::unique_ptr<Property>> MakeChunks(const Pairing& pairing) {
  if (!pairing.subject->info().costs.keeps_writes_apart)
    return Unfit(pairing, "chunks", "a tty keeps no write apart");
  return std::make_unique<SameBytes>(
      pairing, std::vector<SameBytes::Way>{
                   {pairing.subject, Feeding::kWhole, "written whole"},
                   {pairing.subject, Feeding::kByteByByte, std::string(kByteByByteLabel)},
                   {pairing.subject, Feeding::kAtCuts, "cut at the marks"}});
}

absl::StatusOr<std::unique_ptr<Property>> MakeEngines(const Pairing& pairing) {
  const CoreExtras* core = pairing.subject->extras();
  if (core == nullptr || core->Engines().size() < 2)
    return Unfit(pairing, "engines", "it has only one engine");
  std::vector<SameBytes::Way> ways;
  std::vector<std::unique_ptr<Subject>> owned;
  for (const std::string& engine : core->Engines()) {
    owned.push_back(core->OnEngine(engine));
    ways.insert(ways.begin(), {owned.back().get(), Feeding::kAtCuts, Cat("engine ", engine)});
  }
  return std::make_unique<SameBytes>(pairing, std::move(ways), std::move(owned));
}

}  // namespace

PropertySpec ChunksProperty() {
  return {
      .name = "chunks",
      .make = MakeChunks,
      .oracle = Oracle::kOneWrite,
      .recipe = {.sources = {{"mixed", 55}, {"bytes", 25}, {"runs", 14}, {"reflow", 5}, {"tui", 1}},
                 .brief = true,
                 .cuts = true},
      .gate_share = 10,
      .takes_recordings = true,
      .situations = {Situation::kCutInsideCharacter, Situation::kCutInsideSequence,
                     Situation::kInvalidUtf8, Situation::kClusterJoined, Situation::kClusterWidened,
                     Situation::kClusterWidenedAtMargin},
  };
}

PropertySpec EnginesProperty() {
  return {
      .name = "engines",
      .make = MakeEngines,
      .recipe = {.sources = {{"runs", 50}, {"mixed", 30}, {"bytes", 18}, {"tui", 2}},
                 .brief = true,
                 .cuts = true},
      .situations = {Situation::kWrap, Situation::kWideWrapsEarly, Situation::kWideCutByPrint,
                     Situation::kHistoryOverflow, Situation::kCutInsideCharacter,
                     Situation::kCutInsideSequence, Situation::kInvalidUtf8},
  };
}

}  // namespace gridcheck
