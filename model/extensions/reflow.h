// Resizing: the main screen and the history are reflowed, and the alternate screen is cropped.
#pragma once

#include "model/grid/grid.h"

namespace gridcheck {

void Resize(Grid& grid, Size to);

// The rows beyond its limit that Policy::resize_keeps_history lets a history have at this size.
int MostExtraHistory(const Config& config, Size size);

}  // namespace gridcheck
