#include "properties/internal/gate/intentions.h"

#include <algorithm>
#include <utility>

#include "absl/strings/str_format.h"
#include "model/base/cat.h"
#include "properties/internal/probes/tiny_case.h"
#include "properties/internal/triage/diagnosis.h"
#include "properties/internal/waivers/cover.h"

namespace gridcheck {
namespace {

Finding WayBack(const Judge& judge, const Case& test_case, const std::string& name) {
  Witness witness = {static_cast<int>(test_case.steps.size()) - 1,
                     {{.flaw = Flaw::kDropped, .actual = Cat("does not do as ", name, " says")}},
                     Shift::kRegression};
  Finding finding = {.seed = {.property = std::string(judge.spec().name),
                              .test_case = test_case,
                              .finding = "regression-" + FileStemOf(name)},
                     .witness = std::move(witness)};
  Diagnose(finding, judge);
  return finding;
}

// A record cannot show the way back from a policy that came after it, but the policy's probe can.
absl::Status CheckNewPolicies(SafeJudge& safe, const Policy& recorded, Intentions& intentions) {
  const Judge& judge = safe.judge();
  for (const PolicySpec& spec : AllPolicies()) {
    ASSIGN_OR_RETURN(const Case probe, TinyCase(spec.probe));
    Policy old = judge.policy();
    old.*spec.member = recorded.*spec.member;
    if (old == judge.policy() || !Takes(judge.abilities(), probe)) continue;
    ASSIGN_OR_RETURN(const std::optional<State> actual, safe.EndStateOf(probe));
    if (actual && Same(EndState(probe, old), *actual, judge.scope()) &&
        !Same(EndState(probe, judge.policy()), *actual, judge.scope())) {
      intentions.broken.push_back(WayBack(judge, probe, Cat("the policy ", spec.name)));
    }
  }
  return absl::OkStatus();
}

}  // namespace

absl::StatusOr<Intentions> CheckIntentions(const JudgeSet& judges) {
  Intentions intentions;
  const Record* record = judges.subjects().options().record.get();
  if (record != nullptr && record->policy) {
    RETURN_IF_ERROR(CheckNewPolicies(judges.at(0), *record->policy, intentions));
  }
  for (const Waiver& waiver : judges.subjects().tested().waivers) {
    SafeJudge* const judge = judges.For(waiver.property);
    if (waiver.intended.empty()) continue;
    bool is_new = record == nullptr ||
                  std::ranges::count(record->tapes, waiver.pinned, &Tape::test_case) == 0;
    if (judge != nullptr) {
      ASSIGN_OR_RETURN(const std::string result, ResultOn(*judge, waiver.pinned));
      if (result != waiver.intended) {
        intentions.broken.push_back(
            WayBack(judge->judge(), waiver.pinned, "the waiver " + waiver.name));
        continue;
      }
    }
    if (judge != nullptr && judges.subjects().has_base()) {
      ASSIGN_OR_RETURN(const Verdict since_base, judge->Once(waiver.pinned));
      is_new = since_base.violated();
    }
    if (is_new) intentions.new_ones.push_back(waiver);
  }
  return intentions;
}

bool IsCovered(const Failure& failure, Oracle oracle, std::span<const Waiver> waivers,
               const Policy& policy) {
  return !waivers.empty() &&
         !Cover(waivers, policy).Explain(failure.test_case, oracle, failure.witness).empty();
}

// By the end state where the model can be asked, since `grid` is silent after some resizes.
absl::StatusOr<std::string> ResultOn(SafeJudge& judge, const Case& test_case) {
  ASSIGN_OR_RETURN(Verdict verdict, judge.judge().Alone(test_case));
  if (judge.judge().spec().blames_step) {
    ASSIGN_OR_RETURN(const std::optional<State> actual, judge.EndStateOf(test_case));
    if (actual) {
      verdict.witness.differences =
          Diff(EndState(test_case, judge.judge().policy()), *actual, judge.judge().scope());
    }
  }
  std::string text;
  for (const auto& [shape, value] : DepartureOf(verdict.witness).values) text += Cat(shape, value);
  uint64_t hash = 0;
  for (const char byte : text) hash = Scramble(hash + static_cast<uint8_t>(byte));
  return absl::StrFormat("%08x", hash >> 32U);
}

}  // namespace gridcheck
