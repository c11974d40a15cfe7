// Cuts what a terminal sends back into batches, at the answers to fences.

#pragma once

#include <cstddef>
#include <deque>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "model/state/state.h"

namespace gridcheck {

// CPR and DA1, which every terminal answers. A query before it that has no answer by then never
// gets one. The second DA1 tells the fence from a program's own queries.
inline constexpr std::string_view kFence = "\x1b[6n\x1b[c\x1b[c";

inline constexpr size_t kMaxBatchBytes = size_t{1} << 24U;

struct Batch {
  std::vector<std::string> replies;  // Whole CSI and DCS sequences, without the fence's.
  Position reported;                 // The fence's CPR, less 1. It may lie anywhere.

  bool operator==(const Batch&) const = default;
};

// Nothing if `reply` is no CPR. Absurd numbers are cut to a million.
std::optional<Position> ReadCursorReport(std::string_view reply);

class ReplyStream {
 public:
  // Keys, other strings, and what is past kMaxBatchBytes are dropped.
  void Feed(std::string_view bytes);
  std::deque<Batch>& batches() { return batches_; }

 private:
  void Take(char byte);
  void Finish();

  std::string sequence_;
  std::vector<std::string> replies_;
  size_t reply_bytes_ = 0;
  std::deque<Batch> batches_;
};

}  // namespace gridcheck
