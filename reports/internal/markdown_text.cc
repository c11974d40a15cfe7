#include "reports/internal/markdown_text.h"

#include "model/base/text.h"

namespace gridcheck {

std::string MarkdownText(std::string_view text) {
  std::string out;
  for (const char c : Printable(text)) {
    if (c == '<') {
      out += "&lt;";
      continue;
    }
    if (std::string_view("\\`*_[]>|&#~!$@").find(c) != std::string_view::npos) out += '\\';
    out += c;
  }
  return out;
}

}  // namespace gridcheck
