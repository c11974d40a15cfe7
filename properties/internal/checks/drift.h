// What is not known of a terminal that was resized and does not reflow. Such terminals crop, scroll
// and pad in their own ways, so the model speaks for a part again only once an op has overwritten
// it.

#pragma once

#include <array>
#include <optional>
#include <vector>

#include "properties/internal/checks/property.h"

namespace gridcheck {

class Drift {
 public:
  // One for each step, as it is after that step; none for a case without a resize.
  static std::vector<Drift> After(const Case& test_case, const Policy& policy);

  bool any() const { return *this != Drift(); }

  // Holds `actual` to what must be true of any terminal, and to the model in what is known. Unless
  // `whole`, the history is left out.
  std::optional<Witness> Compare(int step, const State& expected, const State& actual, Scope scope,
                                 bool whole, Trace* trace) const;

  bool operator==(const Drift&) const = default;

 private:
  void Resize(const State& before);
  void Follow(const Op& op, const State& before);
  Drift OnlyReplies() const;
  bool Overwrite(const Op& op, const State& before);
  bool CursorIsSure() const { return !cursor_ && !origin_ && !rows_ && !columns_; }
  Scope Unknown(bool alternate) const;

  // Each is true while that part is unknown. The arrays are of the main and the alternate screen.
  std::array<bool, 2> cells_ = {};
  std::array<bool, 2> saved_ = {};
  bool history_ = false;
  bool cursor_ = false;
  bool origin_ = false;
  bool rows_ = false;  // The top and bottom margins.
  bool columns_ = false;
  bool tabs_ = false;
  bool replies_ = false;
  bool all_ = false;
};

}  // namespace gridcheck
