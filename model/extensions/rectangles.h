// The ops that edit a rectangle. The cursor, the pending wrap and the wrap marks stay.
#pragma once

#include <cstddef>
#include <optional>

#include "model/grid/grid.h"

namespace gridcheck {

// The rectangle whose top, left, bottom and right start at argument `first`, unless it is empty.
std::optional<Margins> RectangleAt(const Grid& grid, const Op& op, size_t first);

void FillRectangle(Grid& grid, const Op& op);              // DECFRA
void EraseRectangle(Grid& grid, const Op& op);             // DECERA
void SelectivelyEraseRectangle(Grid& grid, const Op& op);  // DECSERA
void CopyRectangle(Grid& grid, const Op& op);              // DECCRA
void ChangeAttributes(Grid& grid, const Op& op);           // DECCARA, DECRARA

}  // namespace gridcheck
