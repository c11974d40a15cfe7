// Names that adapters and subject files give.

#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "model/internal/words.h"

namespace gridcheck {

// In the order of OpKind.
std::vector<std::string_view> OpNames();
absl::StatusOr<OpKind> OpNamed(const Word& word);

// A subject's name, made safe as part of a file name.
std::string FileStemOf(std::string name);

}  // namespace gridcheck
