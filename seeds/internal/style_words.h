// A style as the words of an `expect style` line, such as `bg=blue bold underline=curly`.

#pragma once

#include <string>

#include "absl/status/statusor.h"
#include "model/internal/cell.h"
#include "model/internal/scope.h"
#include "model/internal/words.h"

namespace gridcheck {

// Both give the words in alphabetical order, or "default". Links are left out.
std::string StyleWords(const Style& style);
absl::StatusOr<std::string> CanonicalStyleWords(Words words);

// The aspect that the first of these canonical words is about.
Aspect AspectOfStyleWords(std::string_view words);

}  // namespace gridcheck
