// Holds one play of a script against another, read for read.

#pragma once

#include <string_view>
#include <vector>

#include "properties/internal/checks/property.h"

namespace gridcheck {

// How the reading differs from `expected`, if it does. Adds a frame to the trace, if there is one.
std::optional<Witness> Compare(int step, const State& expected, Reading& reading, Scope scope,
                               Trace* trace);

// Those that are not blank, on the screen and in the history.
size_t CharactersIn(const State& state, Scope scope);

// Makes an empty trace of `trace`, if there is one.
void BeginTrace(Trace* trace, Scope scope, std::string_view expected, std::string_view actual);

// It keeps a bounded number of cells. Where the states have more, the two plays take turns, each
// time from the start and with the next reads.
class Twins {
 public:
  // Plays `script` and keeps the state at each read. Violated if the subject breaks down.
  absl::StatusOr<Verdict> Record(Subject& subject, const Script& script);

  // Plays `script`, which has as many reads, and compares each with the one recorded.
  absl::StatusOr<Verdict> Match(Subject& subject, const Script& script, Scope scope, Trace* trace);

 private:
  // Keeps as many states as fit, from the read numbered `first` on.
  absl::StatusOr<Verdict> RecordFrom(size_t first, Subject& subject, const Script& script);

  std::vector<State> states_;  // May be more than `kept_`, so that their buffers are reused.
  size_t first_ = 0;
  size_t kept_ = 0;
  bool more_ = false;  // Reads follow the last one kept.
  bool whole_ = true;  // All of them are kept. If not, the rest is for another turn:
  Subject* subject_ = nullptr;
  Script script_;
};

// How many of the case's steps `verdict` speaks for.
int StepsJudged(const Verdict& verdict, const Case& test_case);

inline bool Held(const absl::StatusOr<Verdict>& verdict) {
  return verdict.ok() && verdict->outcome == Outcome::kHeld;
}

}  // namespace gridcheck
