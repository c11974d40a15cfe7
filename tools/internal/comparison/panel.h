// The subjects that a case is compared on. Each is started once, when it is first needed.

#pragma once

#include <map>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "properties/internal/catalog/catalog.h"
#include "reports/internal/run_record.h"
#include "tools/internal/comparison/comparison.h"

namespace gridcheck {

class Panel {
 public:
  // With no names, our core and every shipped subject that is installed.
  static absl::StatusOr<Panel> Open(std::vector<std::string> names);

  // `accused` may be empty. It is heard too, but only if it is on the panel or `Admit`ted.
  CaseComparison Compare(const Case& test_case, const std::string& accused);
  absl::Status Admit(const std::string& name);

  // Lets the others decide whether a finding of `subject` is a lone fault or contested.
  void Class(Finding& finding, const std::string& subject);

 private:
  Testimony Hear(const std::string& name, const Case& test_case, const State& likely);

  std::vector<std::string> names_;
  std::map<std::string, absl::StatusOr<OpenedSubject>> opened_;
};

}  // namespace gridcheck
