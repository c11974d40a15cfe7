// How code points make clusters.

#pragma once

#include <string_view>

#include "model/internal/text_pool.h"

namespace gridcheck {

// A cell's text with one more code point, or unchanged if it has `limit` of them.
char32_t Joined(char32_t text, char32_t code_point, int limit, TextPool& pool);

// Whether there is no grapheme break between `cluster` and `next`.
bool ContinuesCluster(std::u32string_view cluster, char32_t next);

// Whether a narrow cell with this text becomes wide when `next` joins it.
bool Widens(char32_t text, char32_t next);

}  // namespace gridcheck
