// Mode 2027: code points of any width join into one cell while they make one grapheme cluster.
#pragma once

#include "model/grid/grid.h"

namespace gridcheck {

// Whether the mode is on, a cluster is open, and there is no grapheme break between it and `next`.
bool ContinuesCluster(const Grid& grid, char32_t next);

// These two require ContinuesCluster().
bool WidensCluster(const Grid& grid, char32_t next);
void JoinCluster(Grid& grid, char32_t next);

}  // namespace gridcheck
