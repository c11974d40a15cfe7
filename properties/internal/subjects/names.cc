#include "properties/internal/subjects/names.h"

#include <algorithm>

#include "absl/strings/ascii.h"
#include "model/internal/op_table.h"

namespace gridcheck {

std::vector<std::string_view> OpNames() {
  std::vector<std::string_view> names;
  for (size_t kind = 0; kind < kOpKindCount; ++kind) {
    names.push_back(SpecOf(static_cast<OpKind>(kind)).name);
  }
  return names;
}

absl::StatusOr<OpKind> OpNamed(const Word& word) {
  if (const std::optional<OpKind> kind = FindOp(Keyword(word))) return *kind;
  return UnknownWord("op", word, OpNames());
}

std::string FileStemOf(std::string name) {
  std::ranges::replace_if(
      name, [](char c) { return !absl::ascii_isalnum(c) && c != '_'; }, '-');
  return name;
}

}  // namespace gridcheck
