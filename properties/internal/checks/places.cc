// places: a tracked place, and the viewport, stay on their text or say that it is gone.
// subject/place_watch.cc has the rules.

#include <utility>

#include "model/base/status.h"
#include "properties/internal/checks/frames.h"
#include "properties/internal/checks/lockstep.h"
#include "properties/internal/subject/place_watch.h"

namespace gridcheck {
namespace {

// For people: the state with these cells, or rows, in inverse video.
State WithPlacesLit(State state, const std::vector<check::Place>& places) {
  for (const check::Place& place : places) {
    if (place.row < -std::ssize(state.history) || place.row >= std::ssize(state.screen)) continue;
    Row& row = place.row < 0 ? state.history.end()[place.row] : state.screen[place.row];
    for (int col = 0; Cell & cell : row.cells) {
      if (place.col.value_or(col) == col) cell.style.attributes |= kInverse;
      ++col;
    }
  }
  return state;
}

class PlacesOnText final : public Property {
 public:
  explicit PlacesOnText(Pairing pairing) : pairing_(std::move(pairing)) {}

  Scope scope() const override {
    return pairing_.subject->info().scope &
           Scope{Field::kText, Field::kWidth, Field::kHistory, Field::kAlternateScreen};
  }

  absl::StatusOr<Verdict> Judge(const Case& test_case, Evidence& evidence) override {
    NoteSituations(test_case, pairing_.policy, reference_, evidence.situations);
    Scope lit = scope();
    lit.Set(Field::kInverse);
    BeginTrace(evidence.trace, lit, "its text", "the place");
    WritePlacesScript(test_case, script_);
    PlaceWatch watch(test_case, pairing_.policy, scope());
    const auto check = [&](int step, Reading& reading) -> std::optional<Witness> {
      const State& state = reading.state();
      const std::optional<Difference> flaw = watch.Check(step, state, reading.host());
      const std::vector<Difference> flaws(flaw ? 1 : 0, flaw.value_or(Difference()));
      if (evidence.trace != nullptr) {
        AddFrame(step, WithPlacesLit(state, watch.texts()), WithPlacesLit(state, watch.places()),
                 flaws, *evidence.trace);
      }
      if (!flaw) return std::nullopt;
      return Witness{step, flaws};
    };
    ASSIGN_OR_RETURN(Verdict verdict, Play(*pairing_.subject, script_, check));
    evidence.ops_judged = StepsJudged(verdict, test_case);
    return verdict;
  }

 private:
  Pairing pairing_;
  Script script_;
  Reference reference_;
};

absl::StatusOr<std::unique_ptr<Property>> MakePlaces(const Pairing& pairing) {
  const SubjectInfo& info = pairing.subject->info();
  const OpSet& ops = info.abilities.ops;
  if (!ops.Has(OpKind::kPlace) && !ops.Has(OpKind::kScrollBack)) {
    return Unfit(pairing, "places", "it tracks no places and has no viewport");
  }
  constexpr OpSet kSwitches = {OpKind::kAlt47, OpKind::kAlt1047, OpKind::kAlt1049};
  if ((ops & kSwitches) != OpSet() && !info.scope.Has(Field::kAlternateScreen)) {
    return Unfit(pairing, "places",
                 "it has an alternate screen, but does not show alternate_screen");
  }
  return std::make_unique<PlacesOnText>(pairing);
}

}  // namespace

PropertySpec PlacesProperty() {
  return {
      .name = "places",
      .make = MakePlaces,
      .oracle = Oracle::kOwnText,
      .recipe = {.sources = {{"places"}}},
      .smoke_cases = 3'000,
      .gate_share = 3,
      .situations = {Situation::kScrollIntoHistory, Situation::kHistoryOverflow,
                     Situation::kScreenSwitch, Situation::kReflowJoins, Situation::kReflowSplits,
                     Situation::kReflowPullsHistory},
  };
}

}  // namespace gridcheck
