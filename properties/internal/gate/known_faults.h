// The kinds of failure that a record holds: for each op, or each property that blames none, what
// was wrong after it.

#pragma once

#include <map>
#include <string>
#include <utility>

#include "properties/internal/checks/property.h"
#include "properties/internal/record/record.h"

namespace gridcheck {

class KnownFaults {
 public:
  explicit KnownFaults(const Record* record);  // Which may be null.

  // By the difference that names it.
  bool Has(const PropertySpec& spec, const Failure& failure) const;
  // Takes out one recorded step that has been mended.
  void Forget(const PropertySpec& spec, const Failure& mended);

 private:
  std::map<std::pair<std::string_view, std::string>, int> steps_;
};

}  // namespace gridcheck
