// Widths and grapheme clusters, straight from utf8proc. See "Text and widths" in docs/rules.md.

#pragma once

#include <string_view>

namespace gridcheck::core::internal {

// 0, 1 or 2. The plain twin of TableWidth().
int Width(char32_t code_point);

// Whether no grapheme break lies between `cluster`, which is not empty, and `next`.
bool ContinuesCluster(std::u32string_view cluster, char32_t next);

// Whether joining `next` to a narrow `cluster` under mode 2027 makes it wide.
bool WidensCluster(std::u32string_view cluster, char32_t next);

}  // namespace gridcheck::core::internal
