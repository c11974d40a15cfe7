// A state is stored as a fingerprint and the last step of a shortest path to it. The subject
// replays that path for each transition, so any subject can be searched.

#include "properties/internal/explore/search.h"

#include <sys/resource.h>
#include <unistd.h>

#include <algorithm>
#include <deque>
#include <fstream>
#include <limits>
#include <thread>

#include "absl/container/flat_hash_set.h"
#include "model/base/status.h"
#include "model/reference/reference.h"

namespace gridcheck {
namespace {

constexpr size_t kStatesPerChunk = 64;
constexpr size_t kChunksPerBatch = 512;

struct SearchNode {
  uint32_t parent = 0;
  uint16_t op = 0;
};

struct SearchGraph {
  std::deque<SearchNode>
      nodes;  // In the order of their discovery; the first is the fresh terminal.
  absl::flat_hash_set<uint64_t> seen;

  void PathTo(size_t node, OpPath& path) const {
    path.length = 0;
    for (; node != 0; node = nodes[node].parent) path.ops[path.length++] = nodes[node].op;
    std::reverse(path.ops.begin(), path.ops.begin() + path.length);
  }
};

// What the transitions from a run of states gave.
struct SearchChunk {
  std::vector<std::pair<uint64_t, SearchNode>> unseen;
  uint64_t transitions = 0;
  uint64_t unconfirmed = 0;
  std::optional<SearchNode> failure;
  absl::Status status;
};

// As many as fit in half of the memory, even while the table of fingerprints doubles.
uint64_t StatesThatFit() {
  constexpr uint64_t kPeakBytesPerState = 40;
  uint64_t memory = sysconf(_SC_PHYS_PAGES) * sysconf(_SC_PAGESIZE);
  for (const char* path :
       {"/sys/fs/cgroup/memory.max", "/sys/fs/cgroup/memory/memory.limit_in_bytes"}) {
    if (uint64_t limit = 0; std::ifstream(path) >> limit) memory = std::min(memory, limit);
  }
  if (rlimit limit = {}; getrlimit(RLIMIT_AS, &limit) == 0) {
    memory = std::min<uint64_t>(memory, limit.rlim_cur);
  }
  return std::min<uint64_t>(memory / 2 / kPeakBytesPerState, std::numeric_limits<uint32_t>::max());
}

// One thread's subject and models.
class Expander {
 public:
  Expander(OpenedSubject opened, const Config& config, const Alphabet& alphabet, SearchLane& lane)
      : opened_(std::move(opened)),
        scope_(opened_.subject->info().scope),
        config_(config),
        alphabet_(alphabet),
        lane_(lane) {}

  // Returns whether every transition from `node` held.
  bool Expand(const SearchGraph& graph, size_t node, SearchChunk& chunk) {
    OpPath& path = lane_.path;
    graph.PathTo(node, path);
    before_.Reset(config_, opened_.policy);
    prefix_.Begin(config_);
    const int step = static_cast<int>(path.length++);
    for (int i = 0; i < step; ++i) {
      before_.Apply(alphabet_.ops()[path.ops[i]]);
      prefix_.Add(alphabet_.ops()[path.ops[i]], i);
    }
    for (uint16_t index = 0; const Op& op : alphabet_.ops()) {
      const SearchNode next = {static_cast<uint32_t>(node), index++};
      if (!alphabet_.Applies(op, before_.state())) continue;
      path.ops[step] = next.op;
      ++chunk.transitions;
      if (!Holds(op, step, chunk.status)) {
        chunk.status.Update(opened_.subject->Restart());
        if (!chunk.status.ok() || !Holds(op, step, chunk.status)) {
          chunk.failure = next;
          return false;
        }
        ++chunk.unconfirmed;
      }
      const uint64_t fingerprint = alphabet_.Fingerprint(after_.state());
      if (!graph.seen.contains(fingerprint)) chunk.unseen.emplace_back(fingerprint, next);
    }
    return true;
  }

 private:
  bool Holds(const Op& op, int step, absl::Status& status) {
    after_ = before_;
    after_.Apply(op);
    script_ = prefix_;
    script_.Add(op, step);
    script_.Read(step);
    bool same = false;
    Beat();
    const RunResult result = opened_.subject->Run(script_, [&](int /*step*/, Reading& reading) {
      return same = reading.Matches(after_.state(), scope_, SIZE_MAX);
    });
    Beat();
    if (!result.ok()) status = result.status();
    return result.ok() && !result->has_value() && same && !Verify(after_.state(), scope_);
  }

  void Beat() { lane_.beats.store(++beats_, std::memory_order_release); }

  OpenedSubject opened_;
  Scope scope_;
  Config config_;
  const Alphabet& alphabet_;
  SearchLane& lane_;
  uint64_t beats_ = 0;
  Reference before_;
  Reference after_;
  Script prefix_;
  Script script_;
};

class BreadthFirst {
 public:
  BreadthFirst(const ExploreOptions& options, const Alphabet& alphabet, SearchBoard& board)
      : options_(options), alphabet_(alphabet), board_(board) {}

  absl::StatusOr<SearchEnd> Run() {
    for (int job = 0; job < options_.jobs; ++job) {
      ASSIGN_OR_RETURN(OpenedSubject opened, options_.subject());
      expanders_.emplace_back(std::move(opened), options_.config, alphabet_, board_.lanes[job]);
    }
    Reference fresh;
    fresh.Reset(options_.config);
    Discover(alphabet_.Fingerprint(fresh.state()), {}, 0);

    size_t next = 0;
    for (int depth = 0; next < graph_.nodes.size(); ++depth) {
      if (depth == options_.max_depth) return SearchEnd::kDepthBound;
      for (const size_t level_end = graph_.nodes.size(); next < level_end;) {
        const size_t end = std::min(level_end, next + kStatesPerChunk * kChunksPerBatch);
        for (const SearchChunk& chunk : ExpandAll(std::exchange(next, end), end)) {
          if (!chunk.status.ok()) return chunk.status;
          if (const SearchEnd ended = Merge(chunk, depth + 1); ended != SearchEnd::kRunning) {
            return ended;
          }
        }
        if (board_.stop) return SearchEnd::kInterrupted;
      }
    }
    return SearchEnd::kClosed;
  }

 private:
  // The graph does not change meanwhile. Chunks are taken in order, so all before a failure finish.
  std::vector<SearchChunk> ExpandAll(size_t begin, size_t end) {
    std::vector<SearchChunk> chunks((end - begin + kStatesPerChunk - 1) / kStatesPerChunk);
    std::atomic<size_t> taken = 0;
    const auto work = [&](Expander& expander) {
      for (size_t chunk = taken++; chunk < chunks.size(); chunk = taken++) {
        const size_t first = begin + chunk * kStatesPerChunk;
        for (size_t node = first; node < std::min(end, first + kStatesPerChunk); ++node) {
          if (!board_.stop && expander.Expand(graph_, node, chunks[chunk])) continue;
          taken = chunks.size();
          return;
        }
      }
    };
    std::vector<std::thread> threads;
    for (size_t job = 1; job < expanders_.size(); ++job) {
      threads.emplace_back(work, std::ref(expanders_[job]));
    }
    work(expanders_[0]);
    for (std::thread& thread : threads) thread.join();
    return chunks;
  }

  SearchEnd Merge(const SearchChunk& chunk, int depth) {
    board_.transitions += chunk.transitions;
    board_.unconfirmed += chunk.unconfirmed;
    if (chunk.failure) {
      OpPath& path = board_.counterexample;
      graph_.PathTo(chunk.failure->parent, path);
      path.ops[path.length++] = chunk.failure->op;
      return SearchEnd::kCounterexample;
    }
    for (const auto& [fingerprint, node] : chunk.unseen) {
      if (graph_.seen.contains(fingerprint)) continue;
      if (graph_.nodes.size() == options_.max_states) return SearchEnd::kStateBound;
      if (graph_.nodes.size() >= states_that_fit_) return SearchEnd::kMemoryBound;
      Discover(fingerprint, node, depth);
    }
    return SearchEnd::kRunning;
  }

  void Discover(uint64_t fingerprint, SearchNode node, int depth) {
    graph_.seen.insert(fingerprint);
    graph_.nodes.push_back(node);
    board_.states = graph_.nodes.size();
    board_.depth = depth;
  }

  const ExploreOptions& options_;
  const Alphabet& alphabet_;
  SearchBoard& board_;
  uint64_t states_that_fit_ = StatesThatFit();
  SearchGraph graph_;
  std::deque<Expander> expanders_;
};

}  // namespace

absl::Status Search(const ExploreOptions& options, const Alphabet& alphabet, SearchBoard& board) {
  try {
    const absl::StatusOr<SearchEnd> end = BreadthFirst(options, alphabet, board).Run();
    if (end.ok()) board.end = *end;
    return end.status();
  } catch (const std::bad_alloc&) {
    board.end = SearchEnd::kMemoryBound;
    return absl::OkStatus();
  }
}

}  // namespace gridcheck
