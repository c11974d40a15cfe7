#include <algorithm>

#include "model/base/cat.h"
#include "model/base/text.h"
#include "properties/internal/subject/subject.h"

namespace gridcheck {

bool Abilities::Takes(char32_t code_point) const {
  return code_point < 0x80 || (WidthOf(code_point) == 0 ? combining : wide);
}

Size Abilities::Nearest(Size size) const {
  return {std::clamp(size.cols, min_size.cols, max_size.cols),
          std::clamp(size.rows, min_size.rows, max_size.rows)};
}

std::string Abilities::Lack(const Case& test_case) const {
  const auto misfit = [&](Size size) {
    const bool small = size.cols < min_size.cols || size.rows < min_size.rows;
    return small ? "a grid this small" : "a grid this large";
  };
  if (const Size size = test_case.config.size; Nearest(size) != size) return misfit(size);
  if (!other_sizes && std::ranges::count(sizes, test_case.config.size) == 0)
    return "a grid of another size than its own";
  for (const Op& op : test_case.steps) {
    // Any terminal takes bytes; the ability only says whether to generate malformed ones.
    if (op.kind == OpKind::kBytes || op.kind == OpKind::kCut) continue;
    if (!ops.Has(op.kind)) return Cat("the op ", NameOf(op.kind));
    if (op.kind == OpKind::kResize && Nearest(SizeOf(op)) != SizeOf(op)) return misfit(SizeOf(op));
    if (op.kind != OpKind::kPrint || (wide && combining)) continue;
    if (!std::ranges::all_of(ToCodePoints(op.text), [&](char32_t c) { return Takes(c); }))
      return "this text";
  }
  return {};
}

}  // namespace gridcheck
