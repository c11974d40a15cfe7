// Resizing: the main screen and the history are reflowed, and the alternate screen is cropped.
#pragma once

#include "model/grid/grid.h"

namespace gridcheck {

void Resize(Grid& grid, Size to);

}  // namespace gridcheck
