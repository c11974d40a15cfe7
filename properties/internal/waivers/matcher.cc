#include "properties/internal/waivers/matcher.h"

#include <algorithm>

#include "absl/container/inlined_vector.h"
#include "model/base/text.h"
#include "model/ops/op_table.h"
#include "properties/internal/waivers/row_count_memo.h"

namespace gridcheck {
namespace {

bool IsAbout(const Waiver& waiver, OpKind kind) {
  return std::ranges::any_of(waiver.conditions,
                             [&](const Condition& one) { return one.IsAbout(kind); });
}

}  // namespace

std::vector<Match> Matcher::Find(const Case& test_case, int last_step, Wanted wanted, int settled) {
  if (bookmark_.step > settled) bookmark_.step = -1;
  matches_.clear();
  std::vector<Match> starts;
  for (int i = 0; i < std::ssize(waivers_); ++i) {
    if (const std::optional<int> first_step = wanted(waivers_[i])) {
      starts.push_back({i, std::max(*first_step, 0)});
    }
  }
  if (starts.empty()) return {};
  const int first_step = std::ranges::min(starts, {}, &Match::step).step;
  const auto is_asked_of = [&](OpKind kind) {
    return std::ranges::any_of(starts,
                               [&](Match one) { return IsAbout(waivers_[one.waiver], kind); });
  };
  // The model need not play steps that nothing can match. Raw bytes may make any op of later ones.
  const std::vector<Op>& steps = test_case.steps;
  const auto raw = std::ranges::find(steps, OpKind::kBytes, &Op::kind) - steps.begin();
  while (last_step >= first_step && last_step < raw && !is_asked_of(steps[last_step].kind))
    --last_step;
  if (first_step > last_step) return {};
  for (PlayTo(first_step, test_case); at_.step <= last_step && !Done(); ++at_.step) {
    candidates_.clear();
    for (const Match& start : starts) {
      if (start.step <= at_.step) candidates_.push_back(start.waiver);
    }
    TryStep(at_.step < std::ssize(test_case.steps) ? test_case.steps[at_.step]
                                                   : Op::Of(OpKind::kSnapshot));
  }
  return matches_;
}

std::optional<Match> Matcher::FindFirst(const Case& test_case, int last_step, Wanted wanted,
                                        int settled) {
  only_first_ = true;
  const std::vector<Match> matches = Find(test_case, last_step, wanted, settled);
  only_first_ = false;
  return matches.empty() ? std::nullopt : std::optional(matches[0]);
}

void Matcher::PlayTo(int step, const Case& test_case) {
  if (bookmark_.step >= 0 && bookmark_.step <= step) {
    at_ = bookmark_;
  } else {
    at_.model.Reset(test_case.config, policy_);
    at_.decoder = Decoder(policy_.lacking);
    at_.step = 0;
  }
  if (at_.step == step) return;
  candidates_.clear();
  for (; at_.step < step; ++at_.step) TryStep(test_case.steps[at_.step]);
  bookmark_ = at_;
}

void Matcher::TryStep(const Op& step) {
  const RowCountMemo memo(step);
  const bool unfinished = at_.decoder.InsideSequence() || at_.decoder.InsideCharacter();
  std::string bytes;
  if (step.kind == OpKind::kBytes || unfinished) AppendBytes(step, bytes);
  if (bytes.empty()) return TryDecoded(step);
  // In mid-sequence an op is no more than its bytes.
  Try(Op::WithText(OpKind::kBytes, bytes), [&] {
    Decoder next = at_.decoder;
    std::vector<Op> ops;
    constexpr size_t kBytesAtOnce = 4096;
    for (size_t at = 0; at < bytes.size() && !Done(); at += kBytesAtOnce) {
      ops.clear();
      next.Feed(std::string_view(bytes).substr(at, kBytesAtOnce), ops);
      for (const Op& op : ops) TryDecoded(op);
    }
    at_.decoder = std::move(next);
  });
}

void Matcher::TryDecoded(const Op& op) {
  const auto asks_of_text = [&](int waiver) { return IsAbout(waivers_[waiver], OpKind::kPrint); };
  if (op.kind != OpKind::kPrint || std::ranges::none_of(candidates_, asks_of_text)) {
    RowCountMemo::BeforePiece(op);
    return Try(op, [&] { at_.model.Apply(op); });
  }
  Op one = Op::Print("");
  for (std::string_view text = op.text; !text.empty();) {
    one.text.clear();
    AppendUtf8(PopCodePoint(text), one.text);
    RowCountMemo::BeforePiece(one);
    Try(one, [&] { at_.model.Apply(one); });
  }
}

void Matcher::Try(const Op& op, absl::FunctionRef<void()> apply) {
  struct Trial {
    int waiver;
    const Condition* condition;
    Condition::Values values;
  };
  absl::InlinedVector<Trial, 8> trials;
  const Moment before = Now(op);
  for (const int waiver : candidates_) {
    for (const Condition& condition : waivers_[waiver].conditions) {
      if (!condition.IsAbout(op.kind)) continue;
      if (std::optional<Condition::Values> values = condition.Begin(before))
        trials.push_back({waiver, &condition, *std::move(values)});
    }
  }
  apply();
  for (Trial& trial : trials) {
    if (!trial.condition->Holds(std::move(trial.values), Now(op))) continue;
    matches_.push_back({trial.waiver, at_.step});
    std::erase(candidates_, trial.waiver);
  }
}

Moment Matcher::Now(const Op& op) const {
  return {op, at_.model.state(), at_.model.situations(), at_.decoder.InsideSequence(),
          at_.decoder.InsideCharacter()};
}

}  // namespace gridcheck
