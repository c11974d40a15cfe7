#include "model/base/unicode.h"

#include <utf8proc.h>

namespace gridcheck {

int BreakClassOf(char32_t code_point) {
  return utf8proc_get_property(static_cast<utf8proc_int32_t>(code_point))->boundclass;
}

bool IsPictographic(char32_t code_point) {
  return BreakClassOf(code_point) == UTF8PROC_BOUNDCLASS_EXTENDED_PICTOGRAPHIC;
}

bool IsVacant(char32_t code_point) {
  const utf8proc_category_t category = utf8proc_category(static_cast<utf8proc_int32_t>(code_point));
  return category == UTF8PROC_CATEGORY_CN || category == UTF8PROC_CATEGORY_CO;
}

}  // namespace gridcheck
