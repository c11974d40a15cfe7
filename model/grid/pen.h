// What printed cells look like.

#pragma once

#include <cstdint>
#include <string_view>

#include "model/internal/cell.h"
#include "model/internal/text_pool.h"

namespace gridcheck {

// SGR. `parameters` is the text between CSI and `m`.
void SelectRendition(std::string_view parameters, Style& pen);

// OSC 8. `text` is "KEY=VALUE:KEY=VALUE;URI"; an empty URI ends the link.
uint32_t LinkOf(std::string_view text, TextPool& pool);

}  // namespace gridcheck
