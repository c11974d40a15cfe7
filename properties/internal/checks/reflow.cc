// reflow: through resizes the subject follows the model, and, whatever the model says, it keeps
// every grapheme in order, takes the size it was given and stays well formed.

#include <algorithm>

#include "model/base/cat.h"
#include "model/base/text.h"
#include "model/extensions/reflow.h"
#include "model/ops/op_table.h"
#include "properties/internal/checks/lockstep.h"

namespace gridcheck {
namespace {

// The text of the history and the main screen. Spaces are left out: a reflow may add and trim them.
std::u32string GraphemesOf(const State& state, Scope scope) {
  std::string text;
  if (scope.Has(Field::kHistory)) {
    for (const Row& row : state.history) text += RowText(row);
  }
  for (const Row& row : state.main_screen()) {
    text += RowText(row);
  }
  std::erase(text, ' ');
  return ToCodePoints(text);
}

Difference LostGraphemes(const std::u32string& before, const std::u32string& after) {
  constexpr size_t kShown = 24;
  const size_t same = std::ranges::mismatch(before, after).in1 - before.begin();
  return {.flaw = Flaw::kLostText,
          .part = "graphemes",
          .expected = Quote(ToUtf8(before.substr(same, kShown))),
          .actual = Quote(ToUtf8(after.substr(same, kShown)))};
}

class ReflowLockstep final : public Lockstep {
 public:
  using Lockstep::Lockstep;

  absl::StatusOr<Verdict> Judge(const Case& test_case, Evidence& evidence) override {
    absl::StatusOr<Verdict> verdict = Lockstep::Judge(test_case, evidence);
    return Held(verdict) ? JudgeAlone(test_case) : verdict;
  }

 private:
  absl::StatusOr<Verdict> JudgeAlone(const Case& test_case) {
    script_.Begin(test_case.config);
    for (int step = 0; const Op& op : test_case.steps) {
      if (op.kind == OpKind::kResize) script_.Read(step);
      script_.Extend(op, step);
      if (op.kind == OpKind::kResize) script_.Read(step);
      ++step;
    }
    std::optional<std::u32string> before;
    return Play(*pairing().subject, script_,
                [&](int step, Reading& reading) -> std::optional<Witness> {
                  const State& state = reading.state();
                  if (!before) {
                    before = GraphemesOf(state, scope());
                    return std::nullopt;
                  }
                  const std::optional<Difference> flaw =
                      FlawAfter(*before, state, test_case.steps[step], test_case.config);
                  before.reset();
                  if (!flaw) return std::nullopt;
                  return Witness{step, {*flaw}};
                });
  }

  std::optional<Difference> FlawAfter(const std::u32string& before, const State& state,
                                      const Op& resize, const Config& config) const {
    if (state.size != SizeOf(resize)) {
      return Difference{.area = Area::kSize,
                        .expected = Cat(resize.args[0], "x", resize.args[1]),
                        .actual = Cat(state.size.cols, "x", state.size.rows)};
    }
    if (std::optional<Difference> broken = Verify(state, scope())) return broken;

    const bool shows_main = scope().Has(Field::kAlternateScreen) &&
                            (!state.modes.alternate_screen || scope().Has(Field::kHiddenScreen));
    if (!shows_main || !scope().Has(Field::kHistory)) return std::nullopt;
    const std::u32string after = GraphemesOf(state, scope());
    const int extra =
        pairing().policy.resize_keeps_history ? MostExtraHistory(config, state.size) : 0;
    const bool history_full =
        std::cmp_greater_equal(state.history.size(), config.history_limit + extra);
    if (history_full ? before.ends_with(after) : before == after) return std::nullopt;
    return LostGraphemes(before, after);
  }

  Script script_;
};

absl::StatusOr<std::unique_ptr<Property>> MakeReflow(const Pairing& pairing) {
  const Abilities& abilities = pairing.subject->info().abilities;
  if (!abilities.ops.Has(OpKind::kResize) || !abilities.reflow) {
    return Unfit(pairing, "reflow", "it does not reflow");
  }
  return std::make_unique<ReflowLockstep>(pairing);
}

}  // namespace

PropertySpec ReflowProperty() {
  return {
      .name = "reflow",
      .make = MakeReflow,
      .oracle = Oracle::kModel,
      .recipe = {.rotas = {{"large", 51, 50}},
                 .sources = {{"reflow", 848}, {"mixed", 120}, {"runs", 30}, {"tui", 2}},
                 .resizes = true},
      .gate_share = 14,
      .blames_step = true,
      .situations = {Situation::kReflowJoins, Situation::kReflowSplits,
                     Situation::kReflowToOneColumn, Situation::kReflowPullsHistory,
                     Situation::kResizeOnAlternate, Situation::kWideWrapsEarly,
                     Situation::kHistoryOverflow},
  };
}

}  // namespace gridcheck
