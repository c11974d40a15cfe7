// Where two versions of Unicode tell a terminal different things. A version is a number such as
// 1501 for 15.1.

#pragma once

#include <optional>
#include <string_view>

namespace gridcheck {

inline constexpr std::string_view kUnicodeVersionForm = "a version from 6.0 on, such as 15.1";

// Of "15", "15.1" or "15.1.0"; nothing unless it is kUnicodeVersionForm.
std::optional<int> ParseUnicodeVersion(std::string_view text);

// Whether a terminal of `version` may rightly treat the code point otherwise than the model, which
// has utf8proc's version: in its width or, if `in_clusters`, in what it joins.
bool IsDisputed(char32_t code_point, int version, bool in_clusters);

}  // namespace gridcheck
