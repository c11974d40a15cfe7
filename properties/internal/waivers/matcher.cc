#include "properties/internal/waivers/matcher.h"

#include "model/base/text.h"
#include "model/ops/op_table.h"

namespace gridcheck {

std::vector<Match> Matcher::Find(const Case& test_case, int last_step, Wanted wanted) {
  model_.Reset(test_case.config, policy_);
  decoder_ = Decoder(policy_.lacking);
  matches_.clear();
  std::vector<Match> starts;
  for (int i = 0; i < std::ssize(waivers_); ++i) {
    if (const std::optional<int> first_step = wanted(waivers_[i])) {
      starts.push_back({i, *first_step});
    }
  }
  for (step_ = 0; step_ <= last_step && !starts.empty(); ++step_) {
    candidates_.clear();
    for (const Match& start : starts) {
      if (start.step <= step_) candidates_.push_back(start.waiver);
    }
    TryStep(step_ < std::ssize(test_case.steps) ? test_case.steps[step_]
                                                : Op::Of(OpKind::kSnapshot));
  }
  return matches_;
}

void Matcher::TryStep(const Op& step) {
  const bool unfinished = decoder_.InsideSequence() || decoder_.InsideCharacter();
  std::string bytes;
  if (step.kind == OpKind::kBytes || unfinished) AppendBytes(step, bytes);
  if (bytes.empty()) return TryDecoded(step);
  // In mid-sequence an op is no more than its bytes.
  Try(Op::WithText(OpKind::kBytes, bytes), [&] {
    Decoder next = decoder_;
    std::vector<Op> ops;
    next.Feed(bytes, ops);
    for (const Op& op : ops) TryDecoded(op);
    decoder_ = std::move(next);
  });
}

void Matcher::TryDecoded(const Op& op) {
  if (op.kind != OpKind::kPrint || candidates_.empty()) return Try(op, [&] { model_.Apply(op); });
  for (const char32_t code_point : ToCodePoints(op.text)) {
    const Op one = Op::Print(ToUtf8({&code_point, 1}));
    Try(one, [&] { model_.Apply(one); });
  }
}

void Matcher::Try(const Op& op, absl::FunctionRef<void()> apply) {
  struct Trial {
    int waiver;
    const Condition* condition;
    Condition::Values values;
  };
  std::vector<Trial> trials;
  for (const int waiver : candidates_) {
    for (const Condition& condition : waivers_[waiver].conditions) {
      if (condition.IsAbout(op.kind)) {
        trials.push_back({waiver, &condition, condition.Begin(Now(op))});
      }
    }
  }
  apply();
  for (Trial& trial : trials) {
    if (!trial.condition->Holds(std::move(trial.values), Now(op))) continue;
    matches_.push_back({trial.waiver, step_});
    std::erase(candidates_, trial.waiver);
  }
}

Moment Matcher::Now(const Op& op) const {
  return {op, model_.state(), model_.situations(), decoder_.InsideSequence(),
          decoder_.InsideCharacter()};
}

}  // namespace gridcheck
