#include "properties/internal/waivers/leave_out.h"

#include <algorithm>
#include <utility>

#include "model/base/status.h"
#include "properties/internal/waivers/pieces.h"

namespace gridcheck {
namespace {

bool MayHavePieces(const Case& test_case) {
  return (KindsOf(test_case.steps) & OpSet{OpKind::kBytes, OpKind::kSnapshot}) != OpSet();
}

}  // namespace

absl::StatusOr<Verdict> LeaveOutLoop::Run(const Round& round) {
  settled_ = 0;
  covers_ = {};
  while (true) {
    Spare(round);
    const Case& attempt = Steps(round.joined);
    ASSIGN_OR_RETURN(Verdict verdict, round.judge(attempt, settled_));
    const Witness& witness = verdict.witness;
    if (witness.differences.empty()) return verdict;
    const std::vector<Match> matches =
        waivers_.empty() ? std::vector<Match>()
                         : CoverOf(round.joined).Explain(attempt, round.oracle, witness);
    if (!matches.empty()) {
      settled_ = std::max(witness.step, 0);
      if (!Waive(matches, settled_)) return Verdict();
    } else if (settled_ > 0 && !waivers_.empty() && round.oracle == Oracle::kModel) {
      settled_ = 0;  // The waivers speak of steps that are sent one by one.
    } else if (verdict.violated() && round.excuse && round.excuse(witness) && witness.step >= 0) {
      settled_ = witness.step;
      Drop(witness.step, round.joined);
      if (settled_ == std::ssize(rest().steps)) return Verdict();
    } else {
      return verdict;
    }
  }
}

absl::StatusOr<Verdict> LeaveOutLoop::Run(const Round& round, JudgeOnce beside_model,
                                          bool keeps_to_model) {
  if (round.oracle == Oracle::kModel || (waivers_.empty() && !keeps_to_model)) return Run(round);
  // A wrong result is the same however it is written, so most cases can be judged whole.
  if (round.oracle == Oracle::kOneWrite && !keeps_to_model) {
    Spare(round);
    ASSIGN_OR_RETURN(Verdict whole, round.judge(Steps(round.joined), 0));
    if (whole.outcome == Outcome::kHeld) return whole;
  }
  const auto excuse = [&](const Witness& /*any*/) { return keeps_to_model; };
  while (true) {
    RETURN_IF_ERROR(
        Run({Oracle::kModel, beside_model, excuse, /*joined=*/true, round.unspared}).status());
    const int waived = ops_waived_;
    ASSIGN_OR_RETURN(Verdict verdict, Run(round));
    // Without a step that the property's own waivers took, the rest may meet a fault of `grid`.
    if (!verdict.violated() || ops_waived_ == waived) return verdict;
  }
}

const Case& LeaveOutLoop::Steps(bool joined) {
  if (!joined || !MayHavePieces(given_)) return rest();
  if (!joined_) joined_ = WithPiecesJoined(rest(), policy_.lacking);
  return *joined_;
}

Cover& LeaveOutLoop::CoverOf(bool joined) {
  std::optional<Cover>& cover = covers_[joined && MayHavePieces(given_) ? 1 : 0];
  return cover ? *cover : cover.emplace(waivers_, policy_);
}

void LeaveOutLoop::Spare(const Round& round) {
  while (waivers_.size() > round.unspared) {
    const std::optional<Match> match =
        CoverOf(true).NextBreakdown(Steps(true), round.oracle, round.unspared);
    if (!match) return;
    Waive({&*match, 1}, match->step);
  }
}

bool LeaveOutLoop::Waive(std::span<const Match> matches, int shown_at) {
  for (const Match& match : matches) {
    if (std::ranges::count(waivers_used_, match.waiver, &Match::waiver) == 0)
      waivers_used_.push_back({match.waiver, OriginOf(shown_at, left_out_)});
  }
  if (matches[0].step >= std::ssize(rest().steps)) return false;
  ops_waived_ += Drop(matches[0].step, /*with_its_pieces=*/true);
  return true;
}

int LeaveOutLoop::Drop(int step, bool with_its_pieces) {
  const std::vector<int> pieces =
      with_its_pieces && MayHavePieces(given_) ? PiecesAround(rest(), step) : std::vector{step};
  if (!rest_) rest_ = given_;
  for (auto piece = pieces.rbegin(); piece != pieces.rend(); ++piece) {
    rest_->steps.erase(rest_->steps.begin() + *piece);
    const int origin = OriginOf(*piece, left_out_);
    left_out_.insert(std::ranges::upper_bound(left_out_, origin), origin);
  }
  joined_.reset();
  settled_ = std::min(settled_, pieces.front());
  for (std::optional<Cover>& cover : covers_) {
    if (cover) cover->ForgetFrom(pieces.front());
  }
  return static_cast<int>(pieces.size());
}

}  // namespace gridcheck
