#include "seeds/internal/fault.h"

#include <gmock/gmock.h>

namespace gridcheck {
namespace {

constexpr std::string_view kSampleFault =
    "\xEF\xBB\xBFgridcheck-fault 1\r\n# Off by one.\r\n\r\nProperty grid\r\nfile a.cc\r\n"
    "- return end\r\n-   - 1;\r\n+ return end;\r\n- Settle();\r\n";

std::string PlantedOrError(std::string_view fault_text, const std::string& source) {
  const absl::StatusOr<Fault> fault = ParseFault(fault_text, "faults/slip.fault");
  if (!fault.ok()) return std::string(fault.status().message());
  const absl::StatusOr<std::string> planted = Plant(*fault, "a.cc", source);
  return planted.ok() ? *planted : std::string(planted.status().message());
}

TEST(Fault, AppliesWhateverTheLayoutOfTheSource) {
  EXPECT_EQ(PlantedOrError(kSampleFault, "{ Settle(); return end-1; }"), "{   return end;\n }");
}

TEST(Fault, ThatNoLongerAppliesIsAnError) {
  EXPECT_EQ(PlantedOrError(kSampleFault, "return end - 2;"),
            "slip.fault:6: no longer applies: a.cc has this code nowhere");
  EXPECT_THAT(PlantedOrError(kSampleFault, "Settle(); Settle(); return end - 1;"),
              testing::EndsWith(":9: no longer applies: a.cc has this code more than once"));
}

TEST(Fault, ErrorsNameTheLine) {
  EXPECT_THAT(PlantedOrError("gridcheck-fault 2\n", ""), testing::HasSubstr(":1: format version"));
  EXPECT_THAT(PlantedOrError("gridcheck-fault 1\n- x\n", ""), testing::HasSubstr(":2: a change"));
  EXPECT_THAT(PlantedOrError("gridcheck-fault 1\nproperty grid", ""),
              testing::HasSubstr("needs a property and a change"));
}

}  // namespace
}  // namespace gridcheck
