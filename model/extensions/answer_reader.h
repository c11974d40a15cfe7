// From the bytes that a terminal sends back to what they mean.
#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "model/state/answer.h"

namespace gridcheck {

// One whole sequence. Nothing if it answers a query that the model does not know.
std::optional<Answer> ReadAnswer(std::string_view sequence);

// Any number of them. Bytes that are no whole sequence become an answer to no query.
void AppendAnswers(std::string_view bytes, std::vector<Answer>& answers);

}  // namespace gridcheck
