// The state of one shrink, and the passes that work on it.

#pragma once

#include <array>
#include <cstdint>
#include <string_view>
#include <unordered_set>
#include <utility>

#include "model/ops/op_table.h"
#include "shrinkers/internal/shrink.h"

namespace gridcheck {

class Search {
 public:
  Search(Case failing, StillFails still_fails, int evaluations)
      : best_(std::move(failing)), still_fails_(still_fails), evaluations_left_(evaluations) {}

  const Case& best() const { return best_; }
  int steps() const { return static_cast<int>(best_.steps.size()); }
  int improvements() const { return improvements_; }
  bool exhausted() const { return evaluations_left_ <= 0; }

  // Takes `candidate` as the best if it is simpler and still fails.
  bool Try(Case candidate);
  // The same, even if it is not simpler.
  bool Adopt(Case candidate);
  // Tries the best with `count` steps from `first` replaced by `op`.
  bool TryReplacing(int first, int count, const Op& op);

 private:
  Case best_;
  StillFails still_fails_;
  int evaluations_left_;
  int improvements_ = 0;
  std::unordered_set<uint64_t> refused_;
};

// Stand-ins for text, plainest first: one of each kind of code point that terminals tell apart.
inline constexpr std::u32string_view kPlainGlyphs =
    U"abc é中\u0301❤\uFE0F\uFE0E⌚\u200D\U0001F1EF\U0001F3FD\u1112\u1161";
// Whole SGR parameters, plainest first.
inline constexpr std::array<std::string_view, 8> kPlainSgr = {"",  "1",  "2",  "4",
                                                              "7", "30", "40", "22"};

inline Arg LeastArg(ArgType type) {
  if (type == ArgType::kGridCols || type == ArgType::kGridRows) return 1;
  if (type == ArgType::kCharacter) return '*';
  return type == ArgType::kSwitch ? 0 : kMissing;
}

inline bool IsNumericGridOp(const OpSpec& spec) {
  return !spec.has_text && !spec.Is(kBesideGrid) && !spec.Is(kNotAControl);
}

// The ops that a pass can make up from nothing but numbers. Extended ones are only ever kept: most
// subjects do not take them, and few are plainer than what they would replace.
inline bool CanMakeUp(const OpSpec& spec) { return IsNumericGridOp(spec) && !spec.Is(kExtended); }

// Whether the values of such an argument are names, so that a lower one is no plainer.
inline bool IsName(ArgType type) {
  return type == ArgType::kMode || type == ArgType::kAnyMode || type == ArgType::kAnsiMode ||
         type == ArgType::kLevel || type == ArgType::kDevice;
}

// Whether a step is raw bytes with so many ops that only ShrinkBulk() takes it apart.
bool IsBulk(const Op& step);

void RemoveSteps(Search& search);
void ShrinkBulk(Search& search);
void ShrinkGrid(Search& search);
void SimplifyArguments(Search& search);
void SimplifyText(Search& search);
void MergeSteps(Search& search);
void SubstituteOps(Search& search);
void ReorderSteps(Search& search);

// Once, at the start: raw bytes become the ops that they stand for.
void DecodeBytes(Search& search);
// Once, at the end: "aaa" becomes "abc", which shows where each cell went.
void SpellOut(Search& search);

// Tries seeded random changes to several things at once, which gets out of a minimum that is only
// local. Stops at the first gain, and returns whether there was one.
bool Leap(Search& search, int tries);

}  // namespace gridcheck
