// gridcheck explore: the exhaustive search of a tiny grid.

#include "properties/internal/explore/explore.h"

#include <unistd.h>

#include <iostream>
#include <memory>

#include "model/base/cat.h"
#include "model/base/text.h"
#include "model/base/words.h"
#include "model/ops/op_table.h"
#include "properties/internal/campaign/campaign.h"
#include "properties/internal/subjects/planted/planted.h"
#include "reports/internal/output_folder.h"
#include "reports/internal/phrases.h"
#include "reports/internal/reports.h"
#include "tools/internal/commands/commands.h"
#include "tools/internal/commands/judging.h"

namespace gridcheck {
namespace {

struct ExploreFlags {
  ExploreOptions options;
  SubjectFlags subjects;
  std::string size = "3x2";
  std::optional<int> jobs;
  std::string out = "build/explore";
  bool require_closed = false;
  bool faults = false;
};

std::string SearchCountsInWords(const SearchCounts& counts) {
  return Cat(CountOf(counts.states, "state"), ", ", CountOf(counts.transitions, "transition"),
             ", depth ", counts.depth);
}

std::string_view SearchEndInWords(SearchEnd end) {
  constexpr std::pair<SearchEnd, std::string_view> kWords[] = {
      {SearchEnd::kClosed, "closed"},
      {SearchEnd::kCounterexample, "violated"},
      {SearchEnd::kDepthBound, "stopped by --depth"},
      {SearchEnd::kStateBound, "stopped by --max-states"},
      {SearchEnd::kMemoryBound, "stopped before memory ran out"},
      {SearchEnd::kInterrupted, "interrupted"}};
  return NameIn(kWords, end);
}

absl::StatusOr<Exploration> ExploreSubject(ExploreOptions options, const std::string& subject) {
  const bool on_terminal = isatty(STDERR_FILENO) != 0;
  std::string shown;
  options.subject = OpenerOf(subject);
  options.on_progress = [&](const SearchCounts& counts) {
    const std::string line = SearchCountsInWords(counts);
    if (on_terminal && std::exchange(shown, line) != line) std::cerr << '\r' << line << "\x1b[K";
    return !Interrupted();
  };
  absl::StatusOr<Exploration> result = Explore(options);
  if (on_terminal) std::cerr << "\r\x1b[K";
  return result;
}

absl::StatusOr<int> KeepCounterexample(const ExploreFlags& flags, const Failure& failure) {
  Finding finding = {
      {.test_case = failure.test_case,
       .finding = FailureKey(failure.test_case, failure.witness, /*blames_step=*/true).Name()},
      failure.witness};
  const absl::Status saved =
      flags.subjects.SaveFinding(finding, flags.out, "explore-" + finding.seed.finding);
  std::cout << "\nA shortest counterexample:\n\n" << FormatSeed(finding.seed);
  if (!saved.ok()) return saved;
  std::cout << "\nTo replay it:\n" << Printable(finding.replay_command) << '\n';
  return kExitViolated;
}

// A measurement, not a verdict: a fault may need what the search leaves out.
absl::StatusOr<int> ExplorePlantedFaults(const ExploreOptions& options) {
  ASSIGN_OR_RETURN(const std::vector<Fault> faults, PlantedFaults());
  int tried = 0;
  int found = 0;
  for (const Fault& fault : faults) {
    if (fault.property != JudgeOptions().property) continue;
    ASSIGN_OR_RETURN(const auto result, ExploreSubject(options, Cat(kFaultPrefix, fault.name)));
    if (result.end == SearchEnd::kInterrupted) return absl::CancelledError("interrupted");
    const std::optional<Failure>& failure = result.counterexample;
    ++tried;
    found += failure ? 1 : 0;
    std::cout << fault.name << ": "
              << (failure ? "found in " + CountOf(failure->test_case.steps.size(), "op")
                          : Cat("not found; ", SearchEndInWords(result.end)))
              << std::endl;
  }
  std::cout << "Found " << found << " of " << tried << " planted grid faults\n";
  return kExitClean;
}

absl::StatusOr<int> ExploreFromFlags(const ExploreFlags& flags) {
  ASSIGN_OR_RETURN(const Size size, ParseSize(std::vector<Word>{{flags.size}}));
  ExploreOptions options = flags.options;
  options.config.size = size;
  options.jobs = flags.jobs.value_or(std::min(AvailableCores(), kMaxExploreJobs));
  CatchInterrupts();
  if (flags.faults) return ExplorePlantedFaults(options);

  RETURN_IF_ERROR(CheckWritable(flags.out + "/a.seed"));
  ASSIGN_OR_RETURN(const Exploration result, ExploreSubject(options, flags.subjects.subject));
  std::cout << size.cols << "x" << size.rows << " on " << Printable(flags.subjects.subject)
            << " with " << CountOf(result.counts.ops, "op") << ": " << SearchEndInWords(result.end)
            << "; " << SearchCountsInWords(result.counts) << '\n';
  if (const std::optional<Failure>& failure = result.counterexample) {
    return KeepCounterexample(flags, *failure);
  }
  if (result.counts.unconfirmed > 0) {
    return absl::UnknownError(Cat(CountOf(result.counts.unconfirmed, "difference"),
                                  " did not come back in a fresh terminal, so the subject keeps "
                                  "something from case to case"));
  }
  const bool as_asked =
      result.end == SearchEnd::kDepthBound || result.end == SearchEnd::kStateBound;
  const bool clean = result.end == SearchEnd::kClosed || (as_asked && !flags.require_closed);
  return clean ? kExitClean : kExitNoVerdict;
}

}  // namespace

Command ExploreCommand() {
  const auto flags = std::make_shared<ExploreFlags>();
  ExploreOptions& options = flags->options;
  std::string features;
  for (const std::string_view name : FeatureNames()) features += Cat(name, ", ");
  return {
      .name = "explore",
      .summary = "Compare a core with the model on every transition of a tiny grid",
      .example = "gridcheck explore --size 2x2 --with wide,margins,saved",
      .flags =
          {
              {"--size", &flags->size, "COLSxROWS"},
              flags->subjects.SubjectFlag(),
              {"--with", &options.features, "Ops to use, with commas: " + features + "or all"},
              {"--history", &options.config.history_limit, "History rows to keep"},
              {"--exact", &options.exact, "Also tell states apart by soft wraps and history cells"},
              {"--depth", &options.max_depth, "Stop after paths of this many ops"},
              {"--max-states", &options.max_states, "Stop after finding this many states"},
              {"--jobs", &flags->jobs, "Threads (default one for each core)"},
              {"--out", &flags->out, "The folder for a counterexample's seed"},
              {"--require-closed", &flags->require_closed, "Fail if a bound stops the search"},
              {"--faults", &flags->faults, "Search each planted grid fault, and count those found"},
          },
      .run = [flags] { return ExploreFromFlags(*flags); },
  };
}

}  // namespace gridcheck
