// Switches for where terminals rightly differ. Each default is what docs/rules.md says.

#pragma once

namespace gridcheck {

struct Policy {
  bool operator==(const Policy&) const = default;
};

}  // namespace gridcheck
