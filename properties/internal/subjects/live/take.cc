#include "properties/internal/subjects/live/take.h"

#include <string_view>
#include <utility>

#include "model/base/cat.h"
#include "model/ops/decoder.h"
#include "model/ops/sequence.h"
#include "model/reference/reference.h"
#include "properties/internal/subjects/live/reply_stream.h"

namespace gridcheck {
namespace {

bool StartsWithRepeat(std::string_view bytes) {
  const size_t final = bytes.find_first_not_of("0123456789;", 2);
  return bytes.starts_with("\x1b[") && final != std::string_view::npos && bytes[final] == 'b';
}

class TakePlanner {
 public:
  TakePlanner(const Script& script, const Habits& habits, const OpSet& ops)
      : script_(script), habits_(habits), ops_(ops) {
    guide_.Reset({.size = script.config().size, .history_limit = 0});
  }

  absl::StatusOr<Take> Plan(size_t reads_done, bool every_write) && {
    const ActionIterator end = script_.actions().end();
    size_t reads = 0;
    for (ActionIterator at = script_.actions().begin(); at != end;) {
      const Action action = *at;
      ++at;
      if (action.kind == Action::Kind::kWrite) {
        if (every_write && !unsent_.empty() && IsHarmlessBefore(script_.BytesOf(action))) Fence();
        step_ = action.step;
        RETURN_IF_ERROR(Write(script_.BytesOf(action)));
      } else if (action.kind != Action::Kind::kRead) {
        return BadInput("a live terminal can be neither resized nor restored");
      } else if (reads++ < reads_done) {
        continue;
      } else if (action.recent) {
        Glance(action.step, NextBytes(at));
      } else {
        Whole(action.step);
        take_.last = at == end;
        return std::move(take_);
      }
    }
    Whole(step_);
    take_.beats.back().read = Beat::Read::kNone;
    return std::move(take_);
  }

 private:
  std::string_view NextBytes(ActionIterator at) const {
    for (; at != script_.actions().end(); ++at) {
      if ((*at).kind == Action::Kind::kWrite) return script_.BytesOf(*at);
    }
    return {};
  }

  bool IsUnfinished() const { return guide_.InsideSequence() || guide_.InsideCharacter(); }

  // A sequence of ours must not come between a character and what joins, repeats or shifts it.
  bool IsHarmlessBefore(std::string_view next) const {
    const bool may_join = !next.empty() && static_cast<uint8_t>(next[0]) >= 0x7F;
    return !IsUnfinished() && guide_.state().single_shift == 0 && !StartsWithRepeat(next) &&
           !may_join;
  }

  absl::Status Write(std::string_view bytes) {
    if (habits_.borrowed) return WriteHarmlessly(bytes);
    const bool paints = habits_.screen == Habits::Screen::kXterm;
    while (!bytes.empty()) {
      const std::string_view piece = bytes.substr(0, paints ? bytes.find('\x1b', 1) : bytes.size());
      if (paints && IsHarmlessBefore(piece)) unsent_ += kMakeXtermPaint;
      Apply(piece);
      bytes.remove_prefix(piece.size());
    }
    return absl::OkStatus();
  }

  // Only whole, known ops go out, whatever a seed or a recording holds.
  absl::Status WriteHarmlessly(std::string_view bytes) {
    std::vector<Op> decoded;
    decoder_.Feed(bytes, decoded);
    for (const Op& op : decoded) {
      if (!ops_.Has(op.kind)) {
        return BadInput("the op ", NameOf(op.kind), " is not sent to a terminal that is in use");
      }
      // ED 3 would empty the user's scrollback, which is not compared anyway.
      const bool empties_history = op.kind == OpKind::kEd && NumberAt(op, 0) == 3;
      Apply(empties_history ? "\x1b[9J" : WireBytes(op));
    }
    return absl::OkStatus();
  }

  void Apply(std::string_view bytes) {
    unsent_ += bytes;
    guide_.Apply(Op::WithText(OpKind::kBytes, std::string(bytes)));
  }

  Beat& Fence() {
    unsent_ += kFence;
    return take_.beats.emplace_back(Beat{std::exchange(unsent_, ""), step_});
  }

  void MarkRead(Beat& beat, Beat::Read read, int step) const {
    const State& state = guide_.state();
    beat.read = read;
    beat.step = step;
    beat.guide.size = state.size;
    beat.guide.cursor = state.cursor;
    beat.guide.modes = state.modes;
    beat.guide.margins = state.margins;
    if (read == Beat::Read::kWhole) beat.guide.tab_stops = state.tab_stops;
  }

  void Glance(int step, std::string_view next) {
    if (IsHarmlessBefore(next)) return MarkRead(Fence(), Beat::Read::kGlance, step);
    MarkRead(take_.beats.emplace_back(), Beat::Read::kBlind, step);
  }

  void Whole(int step) {
    if (IsUnfinished()) unsent_ += kEndAnySequence;
    Beat& beat = Fence();
    MarkRead(beat, Beat::Read::kWhole, step);
    beat.unfinished = IsUnfinished();
  }

  const Script& script_;
  const Habits& habits_;
  const OpSet& ops_;
  Reference guide_;
  Decoder decoder_;
  std::string unsent_;
  int step_ = -1;
  Take take_;
};

}  // namespace

absl::StatusOr<Take> PlanTake(const Script& script, size_t reads_done, bool every_write,
                              const Habits& habits, const OpSet& ops) {
  return TakePlanner(script, habits, ops).Plan(reads_done, every_write);
}

}  // namespace gridcheck
