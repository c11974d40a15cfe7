#include "impl/internal/log/line_joiner.h"

namespace gridcheck::core::internal {

void RowText::Read(const RowView& row) {
  const int end = row.TextEnd();
  text.clear();
  row.AppendText(0, end, text);
  const bool padding = row.wrap == Wrap::kPadded && end < row.size();
  spaces = row.size() - end - int{padding};
  wraps = row.wrap != Wrap::kNone;
}

}  // namespace gridcheck::core::internal
