// footprint: on a full history, a cycle of ops that is repeated does not keep growing the subject's
// memory.
//
// A leak grows twice as much in twice as many rounds. A cache that fills up does not, and neither
// does a store that is swept now and then. So memory is sampled in windows that double.

#include <algorithm>
#include <span>
#include <utility>

#include "absl/strings/str_format.h"
#include "model/base/status.h"
#include "properties/internal/checks/footprint_cycle.h"
#include "properties/internal/checks/frames.h"
#include "properties/internal/checks/lockstep.h"

namespace gridcheck {
namespace {

constexpr int kGlanceRounds = 1024;  // Most cycles are flat by then, and get no more.
constexpr int kFullRounds = 16'384;
constexpr int kWindows = 3;
constexpr int kSamplesInWindow = 4;
// Writes that grew with the windows would grow any input buffer as a leak does.
constexpr int kRoundsInWrite = 64;
constexpr double kLeastBytesInRound = 0.75;
// A process's pages are coarser than a count, so they get more rounds and have to grow more.
constexpr int kCoarseRounds = 4;
constexpr int kCoarseBytes = 8;
// A string that never ends may be kept up to a generous limit, as xterm.js keeps 10 MB of it.
constexpr size_t kLongestString = size_t{32} << 20U;

// The rounds after which memory is sampled. They are uneven, so that no sweep keeps time with them.
std::vector<int> SampledRounds(int last) {
  std::vector<int> rounds = {last >> kWindows};
  for (int start = rounds[0]; start < last; start *= 2) {
    const int gap = start / kSamplesInWindow;
    for (int i = 1; i < kSamplesInWindow; ++i) {
      rounds.push_back(start + i * gap - static_cast<int>(Scramble(start + i) % (gap / 2)));
    }
    rounds.push_back(2 * start);
  }
  return rounds;
}

enum class Trend : uint8_t { kFlat, kNoisy, kGrowing };

Trend TrendOf(std::span<const int64_t> bytes, double least_in_last_window) {
  int64_t noise = 0;  // The deepest fall.
  for (int64_t peak = 0; const int64_t sample : bytes) {
    peak = std::max(peak, sample);
    noise = std::max(noise, peak - sample);
  }
  const auto growth = [&](size_t window) {
    return static_cast<double>(bytes[(window + 1) * kSamplesInWindow] -
                               bytes[window * kSamplesInWindow]);
  };
  const double least = static_cast<double>(noise) + least_in_last_window;
  if (growth(kWindows - 1) < least) return Trend::kFlat;
  if (growth(0) <= static_cast<double>(noise)) return Trend::kNoisy;
  for (size_t window = 1; window < kWindows; ++window) {
    const double ratio = growth(window) / growth(window - 1);
    if (ratio < 1.4 || ratio > 4.5) return Trend::kNoisy;
  }
  return Trend::kGrowing;
}

Verdict Unclear(std::string_view why) {
  return Verdict::Declined(std::string(kUnclearGrowth).append(why));
}

class RepeatedCycle final : public Property {
 public:
  explicit RepeatedCycle(Pairing pairing) : pairing_(std::move(pairing)) {}

  Scope scope() const override { return pairing_.subject->info().scope & Scope{Field::kText}; }

  absl::StatusOr<Verdict> Judge(const Case& test_case, Evidence& evidence) override {
    case_ = &test_case;
    cycle_start_ = CycleStartOf(test_case);
    trace_ = evidence.trace;
    ASSIGN_OR_RETURN(Verdict verdict, Weigh());
    evidence.ops_judged = StepsJudged(verdict, test_case);
    return verdict;
  }

 private:
  std::span<const Op> cycle() const { return std::span(case_->steps).subspan(cycle_start_); }
  int last_step() const { return static_cast<int>(case_->steps.size()) - 1; }

  absl::StatusOr<Verdict> Weigh() {
    if (cycle().empty()) return Verdict();
    if (ResizesStretchHistory()) return Unclear("resizes rightly stretch its history");
    const bool was_coarse = coarse_;
    const int glance = kGlanceRounds * (coarse_ ? kCoarseRounds : 1);
    ASSIGN_OR_RETURN(Verdict verdict, Sample({glance / 2, glance}, 1));
    if (coarse_ != was_coarse) return Weigh();
    const double least = kLeastBytesInRound * (coarse_ ? kCoarseBytes : 1) / 2;
    if (verdict.violated() || static_cast<double>(bytes_[1] - bytes_[0]) < least * glance) {
      return verdict;
    }

    const int rounds = glance / kGlanceRounds * kFullRounds;
    int repeats = 1;
    ASSIGN_OR_RETURN(verdict, Sample(SampledRounds(rounds), repeats));
    if (verdict.violated()) return verdict;
    if (TrendOf(bytes_, least * rounds) == Trend::kGrowing && StaysInOneString()) {
      size_t length = 0;
      for (const Op& op : cycle()) length += op.text.size();
      repeats += static_cast<int>(kLongestString / rounds / std::max<size_t>(length, 1));
      ASSIGN_OR_RETURN(verdict, Sample(SampledRounds(rounds), repeats));
    }
    return verdict.violated() ? verdict : Conclude(rounds, repeats, least * rounds * repeats);
  }

  Verdict Conclude(int rounds, int repeats, double least_in_last_window) {
    const Trend trend = TrendOf(bytes_, least_in_last_window);
    if (trend == Trend::kFlat) return {};
    if (trend == Trend::kNoisy) return Unclear("not steadily");
    if (!HistorySettlesWithin(rounds / 2)) {
      return Unclear("its history could still be filling");
    }
    const double lost = static_cast<double>(bytes_.back() - bytes_.end()[-1 - kSamplesInWindow]) /
                        (rounds / 2.0 * repeats);
    // The figure varies from play to play, and `actual` must not.
    return Verdict::Violated(last_step(),
                             {{.flaw = Flaw::kLeak,
                               .expected = absl::StrFormat("none (it is %.0f bytes a round)", lost),
                               .actual = "steady growth"}});
  }

  // Fills `bytes_`. Each round sends each op `repeats` times.
  absl::StatusOr<Verdict> Sample(const std::vector<int>& rounds, int repeats) {
    // What an earlier terminal has freed would hide the growth.
    if (coarse_ || pairing_.subject->info().in_process)
      RETURN_IF_ERROR(pairing_.subject->Restart());
    WriteScript(rounds, repeats);
    bytes_.clear();
    bytes_.reserve(rounds.size());
    BeginTrace(trace_, scope(), "warmed up", "at the end");
    State warm;
    return Play(*pairing_.subject, script_, [&](int step, Reading& reading) {
      bytes_.push_back(reading.host().bytes);
      coarse_ = reading.host().bytes_are_resident;
      if (trace_ != nullptr && bytes_.size() == 1) warm = reading.state();
      if (trace_ != nullptr && bytes_.size() == rounds.size()) {
        AddFrame(step, warm, reading.state(), {}, *trace_);
      }
      return std::optional<Witness>();
    });
  }

  void WriteScript(const std::vector<int>& rounds, int repeats) {
    const Config& config = case_->config;
    script_.Begin(config);
    std::string lines;
    for (int row = 0; row < config.history_limit + config.size.rows; ++row) lines += "-\r\n";
    script_.Write(lines, -1);
    for (int step = 0; step < cycle_start_; ++step) script_.Add(case_->steps[step], step);
    for (int round = 0; const int sampled : rounds) {
      for (; round < sampled; ++round) {
        bool joins = round % kRoundsInWrite != 0;
        for (int step = cycle_start_; step <= last_step(); ++step) {
          if (!IsSentInCycle(case_->steps[step])) continue;
          Op op = InRound(case_->steps[step], round);
          const size_t length = op.text.size();
          for (int i = 1; i < repeats; ++i) op.text.append(op.text, 0, length);
          std::exchange(joins, true) ? script_.Extend(op, step) : script_.Add(op, step);
        }
      }
      script_.Ask(Request::kFootprint, last_step());
      script_.Read(last_step(), /*recent=*/true);
    }
  }

  // The model after the steps that are sent once, and so many rounds.
  const Reference& ModelAfter(int rounds) {
    reference_.Reset(case_->config, pairing_.policy);
    for (int step = 0; step < cycle_start_; ++step) reference_.Apply(case_->steps[step]);
    for (int round = 0; round < rounds; ++round) {
      for (const Op& op : cycle()) reference_.Apply(op);
    }
    return reference_;
  }

  bool StaysInOneString() {
    return KindsOf(cycle()) == OpSet{OpKind::kPrint} && ModelAfter(2).InsideSequence();
  }

  // A narrowing loses no text, so a cycle can add rows faster than its scrolling takes them. That
  // ends only at a million cells, and each resize wraps them all again.
  bool ResizesStretchHistory() {
    constexpr int kTrialRounds = 64;
    if (!KindsOf(cycle()).Has(OpKind::kResize)) return false;
    const size_t early = ModelAfter(kTrialRounds).state().history.size();
    const size_t late = ModelAfter(2 * kTrialRounds).state().history.size();
    return std::cmp_greater(early, case_->config.history_limit) && late >= early + kTrialRounds / 4;
  }

  // A history rightly grows until it is full, and while the cycle's rows push out plainer ones.
  bool HistorySettlesWithin(int rounds) {
    constexpr int kTrialRounds = 256;
    const Reference early = ModelAfter(kTrialRounds);
    const Reference& late = ModelAfter(2 * kTrialRounds);
    const uint64_t pushed = late.rows_scrolled_off() - early.rows_scrolled_off();
    const size_t kept = late.state().history.size();
    const int limit = case_->config.history_limit;
    const bool erased = kept <= early.state().history.size() && std::cmp_less(kept, limit);
    return pushed == 0 || erased ||
           (pairing_.subject->info().abilities.history_limit &&
            std::cmp_greater(pushed * rounds / kTrialRounds, limit));
  }

  Pairing pairing_;
  Script script_;
  Reference reference_;
  bool coarse_ = false;
  std::vector<int64_t> bytes_;
  // Of the case that is being judged.
  const Case* case_ = nullptr;
  int cycle_start_ = 0;
  Trace* trace_ = nullptr;
};

absl::StatusOr<std::unique_ptr<Property>> MakeFootprint(const Pairing& pairing) {
  if (!pairing.subject->info().abilities.footprint) {
    return Unfit(pairing, "footprint", "it does not offer its memory to be measured");
  }
  return std::make_unique<RepeatedCycle>(pairing);
}

}  // namespace

PropertySpec FootprintProperty() {
  return {
      .name = "footprint",
      .make = MakeFootprint,
      .oracle = Oracle::kSteadyMemory,
      .recipe = {.sources = {{"cycle"}}},
      .smoke_cases = 150,
      .slow = true,
  };
}

}  // namespace gridcheck
