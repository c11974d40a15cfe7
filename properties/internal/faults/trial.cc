#include "properties/internal/faults/trial.h"

#include <algorithm>

#include "model/base/cat.h"
#include "properties/internal/campaign/campaign.h"

namespace gridcheck {
namespace {

RunRecord RunToFirstFinding(const SubjectOpener& subject, const PropertySpec& spec, uint64_t seed,
                            const TrialOptions& options) {
  RunRecord run = {.seed = seed, .cases = options.cases.value_or(spec.smoke_cases)};
  RunCampaign({.judge = {std::string(spec.name), subject}, .stop_at_finding = true}, run);
  return run;
}

void Acquit(const SubjectOpener& subject, const PropertySpec& own, const RunRecord& run,
            const TrialOptions& options, Trial& trial) {
  const std::string where = Cat("base seed ", run.seed, ": ");
  const bool judged_nothing = run.judged == 0 && run.errors.empty();
  if (run.status != RunStatus::kClean) {
    trial.sentence = judged_nothing ? Sentence::kJudgedNothing : Sentence::kHarnessBroke;
    trial.message = judged_nothing ? Cat(where, "the run judged nothing")
                                   : Cat(where, "the harness broke: ", run.problems.back());
    return;
  }
  for (const PropertySpec& other : AllProperties()) {
    if (&other == &own || RunToFirstFinding(subject, other, run.seed, options).findings.empty()) {
      continue;
    }
    trial.sentence = Sentence::kOtherProperty;
    trial.message = Cat(where, "violates ", other.name, ", but not ", own.name, ", which it names");
    return;
  }
  trial.sentence = Sentence::kNotFound;
  trial.message = Cat(where, "no longer found in ", run.cases, " cases");
}

// A failure that the core shares says nothing of the fault.
bool CorePasses(const Seed& seed) {
  const auto judge = SafeJudge::Open({seed.property});
  if (!judge.ok()) return false;
  const absl::StatusOr<Verdict> verdict = (*judge)->Rule(seed.test_case);
  return verdict.ok() && verdict->outcome == Outcome::kHeld;
}

template <typename Measure>
std::vector<uint64_t> Measured(const std::vector<Conviction>& convictions, Measure measure) {
  std::vector<uint64_t> values(convictions.size());
  std::ranges::transform(convictions, values.begin(), measure);
  return values;
}

}  // namespace

uint64_t MedianOf(std::vector<uint64_t> values) {
  std::ranges::sort(values);
  return values.empty() ? 0 : values[values.size() / 2];
}

uint64_t Trial::MedianCases() const { return MedianOf(Measured(convictions, &Conviction::cases)); }

uint64_t Trial::MostCases() const {
  return convictions.empty() ? 0 : std::ranges::max(Measured(convictions, &Conviction::cases));
}

size_t Trial::MedianSteps() const {
  return MedianOf(Measured(
      convictions, [](const Conviction& one) { return one.shrunk.test_case.steps.size(); }));
}

size_t Trial::Agreeing() const {
  size_t most = 0;
  for (const Conviction& one : convictions) {
    most = std::max<size_t>(most, std::ranges::count_if(convictions, [&](const Conviction& other) {
                              return other.shrunk.test_case == one.shrunk.test_case;
                            }));
  }
  return most;
}

Trial TryFault(const SubjectOpener& subject, const std::string& property,
               const TrialOptions& options) {
  const absl::StatusOr<const PropertySpec*> spec = FindProperty(property);
  if (!spec.ok()) {
    return {Sentence::kHarnessBroke, Cat("the harness broke: ", spec.status().message())};
  }
  Trial trial;
  for (uint64_t i = 0; i < options.seeds; ++i) {
    const RunRecord run = RunToFirstFinding(subject, **spec, options.first_seed + i, options);
    if (run.status != RunStatus::kViolated) {
      Acquit(subject, **spec, run, options, trial);
      break;
    }
    const Seed& shrunk = run.findings.front().seed;
    if (!CorePasses(shrunk)) {
      trial.sentence = Sentence::kHarnessBroke;
      trial.message =
          Cat("base seed ", run.seed, ": the harness broke: the core fails without the fault");
      break;
    }
    trial.convictions.push_back({shrunk.case_index.value_or(0) + 1, shrunk});
  }
  return trial;
}

}  // namespace gridcheck
