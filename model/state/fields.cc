#include "model/state/fields.h"

namespace gridcheck {

std::vector<std::string_view> NamesOf(Scope scope) {
  std::vector<std::string_view> names;
  for (size_t i = 0; i < std::size(kFieldTable); ++i) {
    if (scope.Has(static_cast<Field>(i))) names.push_back(kFieldTable[i].name);
  }
  return names;
}

}  // namespace gridcheck
