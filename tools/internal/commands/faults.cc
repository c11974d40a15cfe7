// gridcheck faults: measures how well generated cases convict the planted faults.

#include <algorithm>
#include <iostream>
#include <memory>

#include "absl/strings/str_format.h"
#include "model/base/cat.h"
#include "model/base/text.h"
#include "model/base/words.h"
#include "properties/internal/faults/screening.h"
#include "properties/internal/faults/trial.h"
#include "properties/internal/subjects/planted/planted.h"
#include "tools/internal/commands/commands.h"

namespace gridcheck {
namespace {

struct FaultsFlags {
  std::vector<std::string> names;
  TrialOptions trial;
  bool sweep = false;
  bool show = false;
  bool screen = false;
  std::string corpus;
};

absl::StatusOr<std::vector<Fault>> ChosenFaults(const std::vector<std::string>& names) {
  absl::StatusOr<std::vector<Fault>> all = PlantedFaults();
  if (!all.ok() || names.empty()) return all;
  std::vector<std::string_view> known;
  for (const Fault& fault : *all) known.emplace_back(fault.name);
  std::vector<Fault> chosen;
  for (const std::string& name : names) {
    const auto fault = std::ranges::find(*all, name, &Fault::name);
    if (fault == all->end()) return UnknownWord("fault", {name}, known);
    chosen.push_back(*fault);
  }
  return chosen;
}

// The output is a Markdown table, so that the docs can take it as it is.
void PrintTrialRow(const Fault& fault, const Trial& trial, const FaultsFlags& flags) {
  std::cout << absl::StrFormat("| %-34s | %-8s | ", Printable(fault.name),
                               Printable(fault.property));
  if (trial.sentence != Sentence::kConvicted) {
    std::cout << "NO: " << trial.message << " |" << std::endl;
    return;
  }
  std::cout << absl::StrFormat("%-9s | %6d | %6d | %5d | %8d%% |", "yes", trial.MedianCases(),
                               trial.MostCases(), trial.MedianSteps(),
                               100 * trial.Agreeing() / trial.convictions.size());
  if (flags.sweep) {
    const auto soonest = std::ranges::min_element(trial.convictions, {}, &Conviction::cases);
    std::cout << " --seed " << soonest->shrunk.base_seed.value_or(0) << " --cases "
              << soonest->cases << " |";
  }
  std::cout << std::endl;
}

void PrintShrunkCases(const Trial& trial) {
  for (const Conviction& conviction : trial.convictions) {
    const Case& shrunk = conviction.shrunk.test_case;
    std::cout << "    " << shrunk.config.size.cols << "x" << shrunk.config.size.rows;
    if (shrunk.config.history_limit != kDefaultHistory) {
      std::cout << " history " << shrunk.config.history_limit;
    }
    for (const Op& op : shrunk.steps) std::cout << "; " << ToText(op);
    std::cout << '\n';
  }
}

// The base seed on which the slowest fault falls soonest.
void PrintBestSeed(const std::vector<Trial>& convicted, const TrialOptions& options) {
  std::vector<uint64_t> slowest(options.seeds);
  for (const Trial& trial : convicted) {
    for (size_t i = 0; i < slowest.size(); ++i) {
      slowest[i] = std::max(slowest[i], trial.convictions[i].cases);
    }
  }
  const auto best = std::ranges::min_element(slowest);
  std::cout << "Base seed " << options.first_seed + (best - slowest.begin())
            << " convicts them all within " << *best << " cases.\n";
}

void PrintTotals(const std::vector<Trial>& convicted, size_t tried, const FaultsFlags& flags) {
  std::cout << '\n'
            << convicted.size() << " of " << tried << " faults convicted on all "
            << flags.trial.seeds << " base seeds.\n";
  if (convicted.empty()) return;
  std::vector<uint64_t> cases;
  std::vector<uint64_t> steps;
  std::vector<uint64_t> dissent;
  for (const Trial& trial : convicted) {
    cases.push_back(trial.MedianCases());
    steps.push_back(trial.MedianSteps());
    dissent.push_back(flags.trial.seeds - trial.Agreeing());
  }
  std::cout << "The median fault falls in " << MedianOf(cases) << " cases and shrinks to "
            << MedianOf(steps) << " steps, the very same for "
            << 100 * (flags.trial.seeds - MedianOf(dissent)) / flags.trial.seeds
            << "% of base seeds.\n";
  if (flags.sweep) PrintBestSeed(convicted, flags.trial);
}

// The names need no fault files, so that tools/mutate.py can give its own module.
absl::StatusOr<int> ScreenFaults(const FaultsFlags& flags) {
  std::vector<SeedFile> corpus;
  if (!flags.corpus.empty()) {
    ASSIGN_OR_RETURN(corpus, ReadSeedFolder(flags.corpus));
  }
  std::vector<std::string> names = flags.names;
  if (names.empty()) {
    ASSIGN_OR_RETURN(const std::vector<Fault> faults, PlantedFaults());
    for (const Fault& fault : faults) names.push_back(fault.name);
  }
  int status = kExitClean;
  for (const std::string& name : names) {
    ASSIGN_OR_RETURN(const std::optional<std::string> first,
                     ScreenFault(OpenerOf(Cat(kFaultPrefix, name)), corpus, flags.trial.first_seed,
                                 flags.trial.cases.value_or(0)));
    std::cout << Printable(name) << ": ";
    if (const std::optional<std::string>& failure = first) {
      std::cout << *failure << std::endl;
    } else {
      std::cout << "survives" << std::endl;
      status = kExitViolated;
    }
  }
  return status;
}

absl::StatusOr<int> FaultsFromFlags(const FaultsFlags& flags) {
  if (flags.screen) return ScreenFaults(flags);
  constexpr uint64_t kMostSeeds = 10'000;
  if (flags.trial.seeds < 1 || flags.trial.seeds > kMostSeeds) {
    return BadInput("--seeds must be from 1 to ", kMostSeeds);
  }
  ASSIGN_OR_RETURN(const std::vector<Fault> faults, ChosenFaults(flags.names));
  std::cout << absl::StrFormat(
                   "| %-34s | Property | Convicted | Median |  Worst | Steps | Same seed |",
                   "Fault")
            << (flags.sweep ? " Soonest |\n" : "\n") << "|---|---|---|--:|--:|--:|--:|"
            << (flags.sweep ? "---|\n" : "\n");
  std::vector<Trial> convicted;
  bool no_verdict = false;
  for (const Fault& fault : faults) {
    Trial trial = TryFault(OpenerOf(Cat(kFaultPrefix, fault.name)), fault.property, flags.trial);
    PrintTrialRow(fault, trial, flags);
    if (flags.show) PrintShrunkCases(trial);
    no_verdict |=
        trial.sentence == Sentence::kHarnessBroke || trial.sentence == Sentence::kJudgedNothing;
    if (trial.sentence == Sentence::kConvicted) convicted.push_back(std::move(trial));
  }
  PrintTotals(convicted, faults.size(), flags);
  if (no_verdict) return kExitNoVerdict;
  return convicted.size() == faults.size() ? kExitClean : kExitViolated;
}

}  // namespace

Command FaultsCommand() {
  const auto flags = std::make_shared<FaultsFlags>();
  return {
      .name = "faults",
      .summary = "Measure how soon generated cases convict each fault planted in the core",
      .example = "gridcheck faults --sweep --seeds 50 rep-repeats-blank-half",
      .flags =
          {
              {"FAULT", &flags->names, "Names from seeds/faults/ (default all)"},
              {"--seed", &flags->trial.first_seed, "The first base seed"},
              {"--seeds", &flags->trial.seeds, "How many base seeds"},
              {"--cases", &flags->trial.cases, "Cases for each (default the smoke budget)"},
              {"--sweep", &flags->sweep, "Also name the base seeds that convict soonest"},
              {"--show", &flags->show, "Also print every shrunk case"},
              {"--screen", &flags->screen,
               "Only name a failing case of any property; --cases counts those of grid"},
              {"--corpus", &flags->corpus, "With --screen, judge this folder's seeds first"},
          },
      .run = [flags] { return FaultsFromFlags(*flags); },
  };
}

}  // namespace gridcheck
