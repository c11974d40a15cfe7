// Protected cells, and the erases that spare them.
#pragma once

#include "model/grid/grid.h"

namespace gridcheck {

void SelectProtection(Grid& grid, int selector);  // DECSCA
void StartProtectedArea(Grid& grid);              // SPA
void EndProtectedArea(Grid& grid);                // EPA

// ED, EL, ECH, DECSED or DECSEL.
void Erase(Grid& grid, const Op& op);

}  // namespace gridcheck
