// What the terminal answers to each query.
#pragma once

#include <optional>

#include "model/grid/grid.h"

namespace gridcheck {

// Nothing if this query gets no answer.
std::optional<Answer> AnswerTo(const Grid& grid, const Op& query);

}  // namespace gridcheck
