// transcript: however a stream redraws in place or is resized, with no clear its log is the history
// and the screen of a terminal that forgets nothing. A log that does not hold its rows back may
// repeat lines that changed after a resize brought them back, but loses none.

#include <algorithm>
#include <utility>

#include "model/base/status.h"
#include "model/extensions/log.h"
#include "model/ops/op_table.h"
#include "model/reference/reference.h"
#include "properties/internal/checks/log_text.h"
#include "properties/internal/checks/property.h"
#include "properties/internal/subject/core_extras.h"

namespace gridcheck {
namespace {

struct ClearSpotter final : ScreenWatcher {
  void OnScrolledOff(const Row& /*row*/) override {}
  void OnCleared(const std::vector<Row>& /*screen*/) override { cleared = true; }
  void OnLineEnded() override {}

  bool cleared = false;
};

// Those that nearly always clear. They are left out, so that the rest of a case counts.
bool IsClearingOp(const Op& op) {
  return op.kind == OpKind::kRis ||
         ((op.kind == OpKind::kEd || op.kind == OpKind::kDecsed) && op.args[0] >= 2);
}

// Whether the lines of `wanted` stand in `text` in their order.
bool HasEveryLine(std::string_view text, std::string_view wanted) {
  while (!text.empty() && !wanted.empty()) {
    const std::string_view line = text.substr(0, std::min(text.find('\n'), text.size() - 1) + 1);
    text.remove_prefix(line.size());
    if (line.ends_with('\n') && wanted.starts_with(line)) wanted.remove_prefix(line.size());
  }
  return wanted.empty();
}

class TranscriptComparison final : public Property {
 public:
  explicit TranscriptComparison(Pairing pairing) : pairing_(std::move(pairing)) {}

  Scope scope() const override { return {Field::kText, Field::kSoftWrap}; }

  absl::StatusOr<Verdict> Judge(const Case& test_case, Evidence& evidence) override {
    const int all = static_cast<int>(test_case.steps.size());
    const int steps = RunModel(test_case, all);
    if (steps < all) RunModel(test_case, steps);
    evidence.situations.Add(reference_.situations());
    evidence.ops_judged = steps;

    RowLog whole;
    for (const Row& row : reference_.state().history) whole.OnScrolledOff(row);
    whole.OnCleared(reference_.state().main_screen());
    const std::string& truth = whole.text();

    ASSIGN_OR_RETURN(const std::string held, pairing_.subject->extras()->HeldLog(script_));
    if (held != truth) return LogsDiffer(steps - 1, "held_log", truth, held);
    ASSIGN_OR_RETURN(const std::string prompt, pairing_.subject->extras()->Log(script_));
    if (rows_may_return_ ? HasEveryLine(prompt, truth) : prompt == truth) return Verdict();
    return LogsDiffer(steps - 1, "stream_log", truth, prompt);
  }

 private:
  // Plays up to `limit` steps, and gives the number of those before the first that cleared.
  int RunModel(const Case& test_case, int limit) {
    Config config = test_case.config;
    config.history_limit = kMaxHistory;
    ClearSpotter spotter;
    reference_.Reset(config, LogPolicy(pairing_.policy), &spotter);
    script_.Begin(config);
    rows_may_return_ = false;
    const auto forgotten = [this] {
      return reference_.rows_scrolled_off() - reference_.state().history.size();
    };
    for (int step = 0; step < limit; ++step) {
      const Op& op = test_case.steps[step];
      if (IsClearingOp(op)) continue;
      const uint64_t before = forgotten();
      const bool resizes = op.kind == OpKind::kResize;
      if (resizes && !reference_.state().history.empty()) rows_may_return_ = true;
      reference_.Apply(op);
      if (spotter.cleared || (!resizes && forgotten() != before)) return step;
      script_.Add(op, step);
    }
    return limit;
  }

  Pairing pairing_;
  Reference reference_;
  Script script_;
  bool rows_may_return_ = false;  // There was a history at a resize.
};

absl::StatusOr<std::unique_ptr<Property>> MakeTranscript(const Pairing& pairing) {
  if (pairing.subject->extras() == nullptr) return Unfit(pairing, "transcript", "it keeps no log");
  return std::make_unique<TranscriptComparison>(pairing);
}

}  // namespace

PropertySpec TranscriptProperty() {
  return {
      .name = "transcript",
      .make = MakeTranscript,
      .recipe = {.sources = {{"reflow", 45}, {"mixed", 35}, {"polled", 17}, {"bytes", 3}},
                 .resizes = true},
      .smoke_cases = 3'000,
      .situations = {Situation::kWrap, Situation::kWideWrapsEarly, Situation::kReflowSplits},
  };
}

}  // namespace gridcheck
