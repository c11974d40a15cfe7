// Any bytes as a case, for the targets that drive a terminal.
//
// Three bytes give the columns, the rows and the history limit, and the rest is the stream. In it
// 0xFF, which UTF-8 never uses, starts a mark: 0xFF 'S' is a snapshot, 0xFF 'C' a write boundary,
// and 0xFF 'R' with two more bytes a resize.

#pragma once

#include <string_view>

#include "gridcheck/case.h"

namespace gridcheck {

Case CaseFromFuzzInput(std::string_view input);

}  // namespace gridcheck
