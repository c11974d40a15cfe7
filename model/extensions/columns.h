// Moving columns. All of it needs the cursor inside the four margins, and leaves it as it is.
#pragma once

#include "model/grid/grid.h"

namespace gridcheck {

// DECIC and DECDC at the cursor's column; SR and SL at the left margin.
void InsertColumns(Grid& grid, int col, int count);
void DeleteColumns(Grid& grid, int col, int count);

// DECBI, DECFI.
void BackIndex(Grid& grid);
void ForwardIndex(Grid& grid);

}  // namespace gridcheck
