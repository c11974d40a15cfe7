// The policies on soft-wrap marks. Some terminals mark the row that continues a line, where xterm
// marks the row that is continued, so other ops end a line there.
#pragma once

#include "model/grid/grid.h"

namespace gridcheck {

// Made just before an op.
class WrapMarkPolicies {
 public:
  explicit WrapMarkPolicies(const Grid& grid)
      : at_(grid.cursor.at), pending_(grid.cursor.pending_wrap), mark_(grid.screen[at_.row].wrap) {}

  void After(const Op& op, Grid& grid) const;

 private:
  Position at_;
  bool pending_;
  Wrap mark_;
};

}  // namespace gridcheck
