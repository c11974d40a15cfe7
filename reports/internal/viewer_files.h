// The files of viewer/, as the build embeds them.

#pragma once

#include <string_view>

namespace gridcheck {

extern const std::string_view kViewerHtml;
extern const std::string_view kViewerStyle;
extern const std::string_view kViewerScript;

}  // namespace gridcheck
