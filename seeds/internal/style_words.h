// A style as the words of an `expect style` line, such as `bg=blue bold underline=curly`.

#pragma once

#include <string>

#include "absl/status/statusor.h"
#include "model/base/words.h"
#include "model/state/cell.h"
#include "model/state/fields.h"

namespace gridcheck {

// Both give the words in alphabetical order, or "default". Links are left out.
std::string StyleWords(const Style& style);
absl::StatusOr<std::string> CanonicalStyleWords(Words words);

// The fields that these canonical words are about.
Scope FieldsOfStyleWords(const std::string& words);

}  // namespace gridcheck
