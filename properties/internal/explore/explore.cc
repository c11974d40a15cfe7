// Watches the search from outside, and confirms what it finds with the grid property.

#include "properties/internal/explore/explore.h"

#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <chrono>
#include <csignal>
#include <thread>

#include "absl/cleanup/cleanup.h"
#include "model/base/cat.h"
#include "properties/internal/explore/search.h"
#include "properties/internal/triage/safe_judge.h"

namespace gridcheck {
namespace {

constexpr auto kSearchPoll = std::chrono::milliseconds(20);

absl::Status CheckExploreOptions(const ExploreOptions& options, Size smallest) {
  const Size size = options.config.size;
  if (size.cols < smallest.cols || size.rows < smallest.rows ||
      std::max(size.cols, size.rows) > kMaxExploredExtent) {
    return BadInput("the size must be from ", smallest.cols, "x", smallest.rows, " to ",
                    kMaxExploredExtent, "x", kMaxExploredExtent);
  }
  if (options.config.history_limit < 0 || options.config.history_limit > kMaxExploredExtent) {
    return BadInput("the history must be from 0 to ", kMaxExploredExtent, " rows");
  }
  if (options.max_depth < 1 || options.max_depth > kMaxExploredDepth) {
    return BadInput("the depth must be from 1 to ", kMaxExploredDepth);
  }
  if (options.jobs < 1 || options.jobs > kMaxExploreJobs) {
    return BadInput("the jobs must be from 1 to ", kMaxExploreJobs);
  }
  return options.max_states == 0 ? BadInput("the states must be at least 1") : absl::OkStatus();
}

class SearchWatcher {
 public:
  SearchWatcher(const ExploreOptions& options, const Alphabet& alphabet, SafeJudge& judge,
                SearchBoard& board)
      : options_(options), alphabet_(alphabet), judge_(judge), board_(board) {}

  absl::StatusOr<Exploration> Run() {
    const pid_t child = fork();
    if (child < 0) return absl::ErrnoToStatus(errno, "cannot start the search");
    if (child == 0) SearchAndExit();
    RETURN_IF_ERROR(WaitFor(child));
    if (board_.error[0] != '\0') return absl::UnknownError(board_.error.data());

    const SearchEnd end = board_.end;
    if (end == SearchEnd::kCounterexample) {
      RETURN_IF_ERROR(Confirm(board_.counterexample));
      if (!found_) return absl::UnknownError("a difference did not come back in a fresh terminal");
    } else if (end == SearchEnd::kRunning && !found_) {
      // The search died, so one of the paths in flight should be fatal.
      for (int job = 0; job < options_.jobs && !found_; ++job) {
        RETURN_IF_ERROR(Confirm(board_.lanes[job].path));
      }
      if (!found_) return absl::UnknownError("the search died, and no case in flight did so again");
    }
    return Exploration{found_ ? SearchEnd::kCounterexample : end, Counts(), std::move(found_)};
  }

 private:
  [[noreturn]] void SearchAndExit() {
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    const absl::Status status = Search(options_, alphabet_, board_);
    status.message().copy(board_.error.data(), board_.error.size() - 1);
    _exit(0);
  }

  SearchCounts Counts() const {
    return {board_.states, board_.transitions, board_.depth, board_.unconfirmed,
            alphabet_.ops().size()};
  }

  absl::Status WaitFor(pid_t child) {
    absl::Status status;
    for (int polls = 1; waitpid(child, nullptr, WNOHANG) == 0; ++polls) {
      std::this_thread::sleep_for(kSearchPoll);
      if (options_.on_progress && !options_.on_progress(Counts())) board_.stop = true;
      if (polls % 100 == 0 && judge_.judge().info().in_process) status.Update(LookForHangs());
      if (found_ || !status.ok()) kill(child, SIGKILL);
    }
    return status;
  }

  // A lane that stood still since the last look may only have been starved, so its case decides.
  absl::Status LookForHangs() {
    for (int job = 0; job < options_.jobs && !found_; ++job) {
      const SearchLane& lane = board_.lanes[job];
      const uint64_t beats = lane.beats;
      if (std::exchange(last_beats_[job], beats) != beats || beats % 2 == 0) continue;
      const OpPath path = lane.path;
      if (lane.beats != beats) continue;
      RETURN_IF_ERROR(Confirm(path));
    }
    return absl::OkStatus();
  }

  // Keeps the path as the counterexample if it violates the grid property.
  absl::Status Confirm(const OpPath& path) {
    Case test_case = {options_.config};
    for (size_t i = 0; i < path.length; ++i) {
      test_case.steps.push_back(alphabet_.ops()[path.ops[i]]);
    }
    const absl::StatusOr<Verdict> verdict = judge_.Confirm(test_case);
    if (verdict.ok() && verdict->violated()) found_ = Failure{test_case, verdict->witness};
    return verdict.status();
  }

  const ExploreOptions& options_;
  const Alphabet& alphabet_;
  SafeJudge& judge_;
  SearchBoard& board_;
  std::array<uint64_t, kMaxExploreJobs> last_beats_ = {};
  std::optional<Failure> found_;
};

}  // namespace

absl::StatusOr<Exploration> Explore(const ExploreOptions& options) {
  ASSIGN_OR_RETURN(const auto judge,
                   SafeJudge::Open({.subject = options.subject, .waivers = false}));
  const Abilities& abilities = judge->judge().abilities();
  RETURN_IF_ERROR(CheckExploreOptions(options, abilities.min_size));
  ASSIGN_OR_RETURN(const Alphabet alphabet,
                   Alphabet::Make(options.config.size, options.features, options.exact, abilities));
  ExploreOptions fitted = options;
  if (!abilities.history_limit) fitted.config.history_limit = kDefaultHistory;

  void* const shared =
      mmap(nullptr, sizeof(SearchBoard), PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
  if (shared == MAP_FAILED) return absl::ErrnoToStatus(errno, "cannot start the search");
  const absl::Cleanup unmap = [shared] { munmap(shared, sizeof(SearchBoard)); };
  return SearchWatcher(fitted, alphabet, *judge, *new (shared) SearchBoard).Run();
}

}  // namespace gridcheck
