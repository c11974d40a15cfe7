// Which op met which circumstance and had a visible effect there. An op that never does so could
// be ignored there, and no comparison would tell.
#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "model/ops/op_table.h"
#include "model/reference/reference.h"

namespace gridcheck {

// What holds just before an op. A margin counts only if it is not the edge of the screen.
enum class Circumstance : uint8_t {
  kPendingWrap,
  kTopMargin,
  kBottomMargin,
  kLeftMargin,
  kRightMargin,
  kOutsideMargins,
  kOriginMode,
  kWideCell,
  kAlternateScreen,
  kJustResized,
  kJustRestored,
};

// A bit for each that holds.
unsigned CircumstancesOf(const State& state, const Op* previous);

// A set of pairs of an op and a circumstance.
class Pairs {
 public:
  // Those that cases made of `ops` can reach.
  static Pairs Reachable(const OpSet& ops, bool wide_text);

  // Applies steps[step] to `model`, and takes out the pairs that this reaches. The steps before it
  // have been applied. Returns whether there were any.
  bool ApplyAndStrike(std::span<const Op> steps, size_t step, Reference& model);

  Pairs Of(const OpSet& ops) const;
  bool operator==(const Pairs&) const = default;

  // Such as "cuf@pending_wrap".
  std::vector<std::string> Names() const;

 private:
  std::array<uint16_t, kOpKindCount> circumstances_ = {};  // A bit for each.
};

}  // namespace gridcheck
