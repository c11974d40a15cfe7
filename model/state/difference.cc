#include "model/state/difference.h"

#include "model/base/cat.h"
#include "model/base/text.h"

namespace gridcheck {
namespace {

std::string SpellPath(const Difference& of, bool with_indices) {
  if (of.flaw == Flaw::kExpectation) return Cat("expect ", of.part);
  std::string place(NameIn(kAreaNames, of.area));
  for (const int index : {of.row, of.col}) {
    if (index >= 0) place += with_indices ? Cat("[", index, "]") : "[]";
  }
  const bool plain = of.flaw == Flaw::kWrongValue || of.flaw == Flaw::kLostText;
  std::string path(plain ? "" : NameIn(kFlawNames, of.flaw));
  for (const std::string_view piece : {std::string_view(place), of.Label()}) {
    if (!piece.empty()) path += Cat(path.empty() ? "" : ".", piece);
  }
  return path;
}

}  // namespace

std::string Difference::Path() const { return SpellPath(*this, /*with_indices=*/true); }
std::string Difference::Shape() const { return SpellPath(*this, /*with_indices=*/false); }

}  // namespace gridcheck
