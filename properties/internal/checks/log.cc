// log: the subject's stream log is the model's, and its snapshot log is exact wherever two
// snapshots determine the shift. A snapshot is taken at each cut.

#include <algorithm>
#include <utility>

#include "model/base/cat.h"
#include "model/extensions/log.h"
#include "model/ops/op_table.h"
#include "model/reference/reference.h"
#include "properties/internal/checks/log_text.h"
#include "properties/internal/checks/property.h"
#include "properties/internal/subject/core_extras.h"

namespace gridcheck {
namespace {

// What the model knows of one snapshot.
struct Poll {
  int step = 0;
  uint64_t shift = 0;  // Rows that scrolled off since the one before.
};

// Without the blank rows that end it.
ScreenText TextOfScreen(const State& state) {
  ScreenText rows;
  for (const Row& row : state.screen) rows.push_back(RowText(row));
  while (!rows.empty() && rows.back().empty()) rows.pop_back();
  return rows;
}

// Spaces that end a row must make no difference.
std::vector<ScreenText> WithSomePadding(std::vector<ScreenText> screens) {
  for (size_t frame = 1; frame < screens.size(); frame += 2) {
    for (std::string& row : screens[frame]) row += "  ";
  }
  return screens;
}

std::string FirstRows(const ScreenText& rows, size_t count) {
  std::string text;
  for (size_t row = 0; row < count; ++row) text += rows[row] + '\n';
  return text;
}

enum class Support : uint8_t { kNone, kBlankRowsOnly, kText };

// What speaks for `shift`, if no row but the previous bottom one speaks against it.
Support SupportFor(size_t shift, const ScreenText& previous, const ScreenText& current) {
  Support support = Support::kNone;
  for (size_t row = shift; row < previous.size(); ++row) {
    const size_t moved = row - shift;
    if (moved < current.size() ? previous[row] == current[moved] : previous[row].empty()) {
      if (support != Support::kText)
        support = previous[row].empty() ? Support::kBlankRowsOnly : Support::kText;
    } else if (row + 1 < previous.size()) {
      return Support::kNone;
    }
  }
  return support;
}

class LogComparison final : public Property {
 public:
  explicit LogComparison(Pairing pairing) : pairing_(std::move(pairing)) {}

  Scope scope() const override { return {Field::kText, Field::kSoftWrap}; }

  absl::StatusOr<Verdict> Judge(const Case& test_case, Evidence& evidence) override {
    RunModel(test_case);
    evidence.situations.Add(reference_.situations());
    evidence.ops_judged = static_cast<int>(test_case.steps.size());
    const int last_step = evidence.ops_judged - 1;

    ASSIGN_OR_RETURN(const std::string log, pairing_.subject->extras()->Log(script_));
    row_log_.OnCleared(reference_.state().main_screen());
    const std::string& truth = row_log_.text();
    if (log != truth) return LogsDiffer(last_step, "stream_log", truth, log);
    if (screens_.empty()) return Verdict();

    ASSIGN_OR_RETURN(const std::vector<std::string> pieces,
                     pairing_.subject->extras()->SnapshotLog(WithSomePadding(screens_)));
    if (pieces.size() != screens_.size() + 1) {
      return absl::InternalError("the snapshot log must give one piece more than it was given");
    }
    return JudgePieces(pieces, evidence.situations);
  }

 private:
  void RunModel(const Case& test_case) {
    // Rows that a resize brings back from the history are for `transcript` to judge.
    Config config = test_case.config;
    if (std::ranges::count(test_case.steps, OpKind::kResize, &Op::kind) > 0) {
      config.history_limit = 0;
    }
    row_log_ = {};
    reference_.Reset(config, LogPolicy(pairing_.policy), &row_log_);
    script_.Begin(config);
    screens_.clear();
    polls_.clear();
    uint64_t scrolled = 0;
    for (int step = 0; const Op& op : test_case.steps) {
      reference_.Apply(op);
      script_.Add(op, step);
      if (op.kind == OpKind::kCut) {
        const uint64_t before = std::exchange(scrolled, reference_.rows_scrolled_off());
        screens_.push_back(TextOfScreen(reference_.state()));
        polls_.push_back({step, scrolled - before});
      }
      ++step;
    }
  }

  Verdict JudgePieces(const std::vector<std::string>& pieces, Situations& situations) const {
    if (!pieces[0].empty()) return LogsDiffer(polls_[0].step, "snapshot_log.extra", "", pieces[0]);
    bool after_gap = false;  // Then the writer may give rows that it had delayed.
    for (size_t frame = 1; frame < screens_.size(); ++frame) {
      const ScreenText& previous = screens_[frame - 1];
      const auto [step, shift] = polls_[frame];
      int candidates = 0;
      for (size_t k = 0; k < previous.size(); ++k) {
        candidates += SupportFor(k, previous, screens_[frame]) == Support::kNone ? 0 : 1;
      }
      const bool shown = SupportFor(shift, previous, screens_[frame]) == Support::kText;
      const bool repaint = candidates == 0 && !after_gap;
      const bool determined = shown ? candidates == 1 : repaint && shift == 0;
      situations.Note(determined ? Situation::kShiftDetermined : Situation::kShiftAmbiguous);
      after_gap = shown ? after_gap && pieces[frame].empty() : after_gap || previous.size() > 1;
      if (!shown && !repaint) continue;

      // Even where the shift is in doubt, a row that has not left must not be written.
      const std::string left = FirstRows(previous, shown ? shift : 0);
      const std::string& written = pieces[frame];
      if (!left.starts_with(written)) return LogsDiffer(step, "snapshot_log.extra", left, written);
      if (determined && written != left) {
        return LogsDiffer(step, "snapshot_log.lost", left, written);
      }
    }
    const std::string last = FirstRows(screens_.back(), screens_.back().size());
    if (pieces.back() == last) return {};
    return LogsDiffer(polls_.back().step, "snapshot_log.end", last, pieces.back());
  }

  Pairing pairing_;
  Reference reference_;
  RowLog row_log_;
  Script script_;
  std::vector<ScreenText> screens_;
  std::vector<Poll> polls_;
};

absl::StatusOr<std::unique_ptr<Property>> MakeLog(const Pairing& pairing) {
  if (pairing.subject->extras() == nullptr) return Unfit(pairing, "log", "it keeps no log");
  return std::make_unique<LogComparison>(pairing);
}

}  // namespace

PropertySpec LogProperty() {
  return {
      .name = "log",
      .make = MakeLog,
      .recipe = {.sources = {{"polled", 450},
                             {"mixed", 370},
                             {"reflow", 130},
                             {"bytes", 30},
                             {"runs", 18},
                             {"tui", 2}}},
      .situations = {Situation::kShiftDetermined, Situation::kShiftAmbiguous, Situation::kWrap,
                     Situation::kWideWrapsEarly, Situation::kPartialScrollIntoHistory,
                     Situation::kScreenSwitch, Situation::kReflowSplits},

  };
}

}  // namespace gridcheck
