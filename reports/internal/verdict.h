// What a property says of a case.

#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include <string_view>
#include <utility>
#include "model/state/diff.h"

namespace gridcheck {

enum class Outcome : uint8_t { kHeld, kViolated, kDeclined };

// What a property holds a subject against. Properties with one oracle share their waivers.
enum class Oracle : uint8_t {
  kModel,
  kOneWrite,       // The subject itself, given the same bytes whole.
  kNeverRestored,  // The subject itself, without its snapshots.
  kOwnScreen,      // The subject's screen, for a picture that is redrawn by its damage.
  kOwnText,        // The subject's text, for its places.
  kSteadyMemory,   // The subject's memory after a warm-up.
  kOther,          // Only our own core takes these, and it has no waivers.
};

// Whether it is about what a core does for its host, which no sequence can show.
inline bool IsOfHost(Oracle oracle) {
  return oracle == Oracle::kOwnScreen || oracle == Oracle::kOwnText ||
         oracle == Oracle::kSteadyMemory;
}

inline constexpr std::pair<Oracle, std::string_view> kOracleNames[] = {
    {Oracle::kModel, "model"},
    {Oracle::kOneWrite, "one_write"},
    {Oracle::kNeverRestored, "never_restored"},
    {Oracle::kOwnScreen, "own_screen"},
    {Oracle::kOwnText, "own_text"},
    {Oracle::kSteadyMemory, "steady_memory"},
    {Oracle::kOther, "other"}};

// How a step differs from what an earlier build of the subject, the base, made of it.
enum class Shift : uint8_t {
  kNone,
  kRegression,  // The base was right.
  kChange,      // The base was wrong in another way.
  kFix,         // Only the base was wrong, or it had more wrong.
  kMeant,       // A regression or a change that the user has asked for.
};

inline constexpr std::pair<Shift, std::string_view> kShiftNames[] = {
    {Shift::kNone, ""},
    {Shift::kRegression, "regression"},
    {Shift::kChange, "change"},
    {Shift::kFix, "fix"},
    {Shift::kMeant, "intended"}};

struct Witness {
  int step = -1;                        // Index of the step after which it showed; -1 before any.
  std::vector<Difference> differences;  // Never empty. The first one names the failure.
  Shift shift = Shift::kNone;
  bool lacks_text = false;  // A character that the subject should have is nowhere.
  bool harms = false;       // A change that newly breaks down, breaks an invariant or loses text.
  // The twin that the other is held against broke down, so no cut and no restore is to blame.
  bool in_first_twin = false;

  bool IsHang() const { return differences.front().flaw == Flaw::kHang; }
  bool IsBreakdown() const { return differences.front().IsBreakdown(); }
};

// Starts the reason for declining a case over noise, which a run has to expect now and then.
inline constexpr std::string_view kUnclearGrowth = "its memory grows, but ";

struct Verdict {
  Outcome outcome = Outcome::kHeld;
  Witness witness;     // If violated, or declined over a difference that did not show again.
  std::string reason;  // If declined.
  // The shifts from the base that are no violation, in words, each at most once.
  std::vector<std::string> tolerated;

  static Verdict Violated(int step, std::vector<Difference> differences) {
    return {Outcome::kViolated, {step, std::move(differences)}, {}};
  }
  static Verdict Declined(std::string reason) {
    return {Outcome::kDeclined, {}, std::move(reason)};
  }
  bool violated() const { return outcome == Outcome::kViolated; }
};

// Where `step` stood before the ascending steps `left_out` were taken from its case.
inline int OriginOf(int step, const std::vector<int>& left_out) {
  for (const int gone : left_out) step += gone <= step ? 1 : 0;
  return step;
}

struct Failure {
  Case test_case;
  Witness witness;
  int settled = 0;            // So many first steps may have gone in one write.
  std::vector<int> left_out;  // Of the case that it came from.
  // Shrinking may bring in no new kind of op, since the case is somebody's own, such as a
  // recording.
  bool keeps_its_ops = false;

  static void Members(auto& self, auto& visit) {
    visit(self.test_case, self.witness, self.settled, self.left_out, self.keeps_its_ops);
  }
};

// Without the steps after the witness's.
inline Failure EndingAt(Case test_case, const Witness& witness) {
  test_case.steps.resize(witness.step + 1);
  return {std::move(test_case), witness};
}

// The cells that a subject's damage has had redrawn, and how many of them had changed.
struct Redraws {
  uint64_t cells = 0;
  uint64_t needed = 0;

  void Add(const Redraws& more) {
    cells += more.cells;
    needed += more.needed;
  }
};

// The two states that a property holds against each other after one step, for people to look at.
struct Frame {
  int step = -1;  // -1 is the fresh terminal.
  State expected;
  State actual;
  std::vector<Difference> differences;
};

inline constexpr std::string_view kByteByByteLabel = "byte by byte";

struct Trace {
  Scope scope;
  std::string expected_label;  // Such as "model" or "written whole".
  std::string actual_label;
  std::vector<Frame> frames;  // Ascending; may leave steps out.
};

}  // namespace gridcheck
