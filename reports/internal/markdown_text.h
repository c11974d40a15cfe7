#pragma once

#include <string>
#include <string_view>

namespace gridcheck {

// Any bytes as Markdown that shows them as plain text, in a table cell too.
std::string MarkdownText(std::string_view text);

}  // namespace gridcheck
