// What printed cells look like.
#pragma once

#include <string>

#include "model/grid/policy.h"
#include "model/state/cell.h"

namespace gridcheck {

// SGR. `parameters` is the text between CSI and `m`.
void SelectRendition(const std::string& parameters, Style& pen);

// Turns the indexed colours that `policy` names into the values of xterm's default palette.
void ResolveColors(const Policy& policy, Style& pen);

// OSC 8. `text` is "KEY=VALUE:KEY=VALUE;URI"; an empty URI ends the link.
void SetLink(const std::string& text, Style& pen);

}  // namespace gridcheck
