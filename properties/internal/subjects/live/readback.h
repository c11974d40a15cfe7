// Reads a terminal's state through its tty.

#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "absl/status/statusor.h"
#include "properties/internal/subject/subject.h"
#include "properties/internal/subjects/live/habits.h"
#include "properties/internal/subjects/live/tty_link.h"

namespace gridcheck {

// A state, and where the terminal's answers leave it open. There it is taken to be as expected.
class Sight final : public Reading {
 public:
  Sight() : Reading(seen) {}
  Sight(const Sight&) = delete;
  Sight& operator=(const Sight&) = delete;
  ~Sight() override = default;

  bool Matches(const State& expected, Scope scope, size_t newest) override;
  Scope scope() const override { return covered; }

  State seen;
  Scope covered;                    // What was asked.
  std::optional<Position> or_else;  // Where the cursor may be instead.
  bool pending_wrap_is_open = false;
  std::vector<std::string> lines;  // As dumped, with their tabs.
  bool lines_are_joined = false;
};

// A CPR counts from the margins, which few terminals tell. `guide` is the state that the bytes sent
// so far should have led to, and supplies them.
void ReadGlance(const Habits& habits, Position reported, const Registers& guide, Sight& sight);

// Reads all that `habits` allow, and leaves the terminal in another state. `reported` is the last
// fence's.
absl::Status ReadWhole(const Habits& habits, TtyLink& link, Position reported,
                       const Registers& guide, Sight& sight);

// Takes what a batch says of the modes, the margins, the cursor and the tab stops.
void ReadRegisters(const Batch& batch, Registers& seen);

// Those of a batch that answer `query`.
std::vector<Answer> AnswersIn(const Batch& batch, OpKind query);

}  // namespace gridcheck
