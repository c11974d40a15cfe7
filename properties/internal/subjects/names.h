// The names of ops in adapters' greetings and subject files.

#pragma once

#include <string_view>
#include <vector>

#include "model/internal/words.h"

namespace gridcheck {

// In the order of OpKind.
std::vector<std::string_view> OpNames();
absl::StatusOr<OpKind> OpNamed(const Word& word);

}  // namespace gridcheck
