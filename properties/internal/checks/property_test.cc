// The properties in rapidcheck's own loop.

#include <gmock/gmock.h>
#include <rapidcheck/detail/TestListenerAdapter.h>

#include "properties/internal/checks/judge.h"
#include "properties/internal/generators/rapidcheck_gen.h"

namespace gridcheck {
namespace {

// rapidcheck's default seed changes with each run, so this gives its own.
std::string RapidCheck(const std::string& property, const std::string& subject) {
  const std::unique_ptr<Judge> judge = Judge::Open({property, OpenerOf(subject)}).value();
  const rc::Gen<Case> cases = CaseGen(judge->spec().recipe, judge->abilities());
  const auto holds = [&] {
    const Case test_case = *cases;
    Evidence evidence;
    const Verdict verdict = judge->Rule(test_case, evidence).value().verdict;
    RC_PRE(verdict.outcome != Outcome::kDeclined);
    RC_ASSERT(!verdict.violated());
  };
  rc::detail::TestParams parameters;
  parameters.seed = 1;
  parameters.maxSuccess = 300;
  rc::detail::TestListenerAdapter quiet;
  const rc::detail::TestResult result =
      rc::detail::checkTestable(holds, rc::detail::TestMetadata(), parameters, quiet);
  std::ostringstream text;
  printResultMessage(result, text);
  return text.str();
}

TEST(RapidCheck, EveryPropertyHoldsOnTheCore) {
  for (const PropertySpec& spec : AllProperties()) {
    EXPECT_THAT(RapidCheck(std::string(spec.name), "core"),
                testing::StartsWith("OK, passed 300 tests"))
        << spec.name;
  }
}

TEST(RapidCheck, ShowsAShrunkCounterexampleAsASeed) {
  EXPECT_THAT(RapidCheck("grid", "fault:cuf-keeps-pending-wrap"),
              testing::HasSubstr("size 1x1\nprint \"a\"\ncuf\n"));
}

TEST(RapidCheck, DrawsTheCaseThatACampaignDoes) {
  const std::unique_ptr<Judge> judge = Judge::Open({}).value();
  Case drawn;
  judge->Generate(7, 42, drawn);
  const rc::Random random(rc::Random::Key{7, 42, 0, 0});
  EXPECT_TRUE(CaseGen(judge->spec().recipe, judge->abilities())(random).value() == drawn);
}

}  // namespace
}  // namespace gridcheck
