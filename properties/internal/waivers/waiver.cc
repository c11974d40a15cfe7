#include "properties/internal/waivers/waiver.h"

#include <algorithm>
#include <string_view>

#include "model/base/cat.h"
#include "model/base/text.h"

namespace gridcheck {
namespace {

bool IsAtOrBelow(std::string_view path, std::string_view root) {
  return path.starts_with(root) &&
         (path.size() == root.size() || path[root.size()] == '.' || path[root.size()] == '[');
}

}  // namespace

bool Waiver::Names(Flaw flaw) const {
  return std::ranges::find(paths, NameIn(kFlawNames, flaw)) != paths.end();
}

Spellings::Spellings(const Difference& difference)
    : shape_(difference.Shape()), path_(difference.Path()) {
  if (difference.IsStyle() && difference.col >= 0)
    style_ = Cat(NameIn(kAreaNames, difference.area), "[][].style");
}

bool Spellings::AreAllowedBy(const Waiver& waiver) const {
  return std::ranges::any_of(waiver.paths, [&](const std::string& root) {
    return root == style_ || IsAtOrBelow(shape_, root) || IsAtOrBelow(path_, root);
  });
}

}  // namespace gridcheck
