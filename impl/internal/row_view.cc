#include "gridcheck/core/row.h"
#include "impl/internal/unicode/utf8.h"

namespace gridcheck::core {

void RowView::AppendText(int begin, int end, std::string& out) const {
  for (const Glyph glyph : glyphs.subspan(begin, end - begin)) {
    if (glyph.bits() < 0x80) {
      out.push_back(static_cast<char>(glyph.bits()));
    } else if (glyph.is_cluster()) {
      for (const char32_t code_point : cluster(glyph)) internal::AppendUtf8(code_point, out);
    } else if (!glyph.is_right_half()) {
      internal::AppendUtf8(glyph.value(), out);
    }
  }
}

int RowView::TextEnd() const {
  int end = size();
  while (end > 0 && glyphs[end - 1] == Glyph()) --end;
  return end;
}

std::string RowView::Text() const {
  std::string text;
  AppendText(0, TextEnd(), text);
  return text;
}

}  // namespace gridcheck::core
