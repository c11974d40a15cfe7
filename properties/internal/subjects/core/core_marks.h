// Holds the places of our core's cursor and of a shell's marks to docs/embedding.md. A character
// that was printed only once, at such a place, tells where the place belongs.

#pragma once

#include <optional>
#include <set>
#include <string>
#include <vector>

#include "gridcheck/core/terminal.h"
#include "model/ops/op_table.h"
#include "model/state/difference.h"
#include "model/state/state.h"

namespace gridcheck {

class MarkWatch {
 public:
  explicit MarkWatch(const core::Terminal& terminal) : terminal_(terminal) {}

  // For the ops of one character or sequence, with the model before and after them.
  void Before(const std::vector<Op>& ops, const State& model);
  void OnMark(core::Place place);
  std::vector<Difference> After(const std::vector<Op>& ops, const State& model);

 private:
  struct Watched {
    core::Place place;
    char32_t character;
    bool ended = false;  // It is a mark's, and the next mark has come.
  };

  const core::Terminal& terminal_;
  std::vector<Watched> watched_;
  std::set<char32_t> printed_;
  std::optional<core::Place> mark_;  // The latest.
  bool just_marked_ = false;
  std::optional<core::Place> awaiting_;  // The cursor's before a clear, with no text after it.
};

}  // namespace gridcheck
