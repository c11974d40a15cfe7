// What this build is.

#pragma once

#include <string>

namespace gridcheck {

// The commit that was built, or "unknown" outside a checkout.
std::string BuildCommit();

// What --version prints.
std::string VersionLine();

}  // namespace gridcheck
