#include "properties/internal/waivers/waiver.h"

#include <gmock/gmock.h>

#include "model/base/cat.h"
#include "model/ops/op_table.h"
#include "model/state/testing.h"
#include "properties/internal/campaign/stale_waivers.h"
#include "properties/internal/catalog/subject_file.h"
#include "properties/internal/probes/tiny_case.h"
#include "properties/internal/waivers/matcher.h"
#include "properties/internal/waivers/pieces.h"

namespace gridcheck {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

std::vector<Waiver> OneWaiver(const std::string& lines, const std::string& pinned = "cr") {
  std::vector<Waiver> waivers =
      ParseSubjectFile("gridcheck-subject 1\nwaiver w\nreason r\nshare 5%\nseed s\n" + lines, "a")
          .value()
          .waivers;
  waivers[0].property = "grid";
  waivers[0].oracle = Oracle::kModel;
  waivers[0].pinned = TinyCase(pinned).value();
  return waivers;
}

// A subject whose CUF moves wrongly, whose RI spoils the text, whose HTS shows at the next HT,
// whose NEL moves wrongly only now and then, and that hangs on REP.
absl::StatusOr<Verdict> JudgeQuirks(const Case& test_case, int /*settled*/) {
  bool spoiled = false;
  for (int step = 0; step < std::ssize(test_case.steps); ++step) {
    const OpKind kind = test_case.steps[step].kind;
    spoiled |= kind == OpKind::kHts;
    if (kind == OpKind::kCuf || (kind == OpKind::kHt && spoiled)) {
      return Verdict::Violated(step, {InCursorCol()});
    }
    if (kind == OpKind::kRi) {
      return Verdict::Violated(step, {InCell(Field::kBold), InCell(Field::kText)});
    }
    if (kind == OpKind::kNel) return Verdict{Outcome::kDeclined, {step, {InCursorCol()}}, "once"};
    if (kind == OpKind::kRep) return Verdict::Violated(step, {{Flaw::kHang}});
  }
  return Verdict();
}

Ruling JudgeWithWaivers(const Case& test_case, Oracle oracle, std::span<const Waiver> waivers,
                        JudgeOnce judge, JudgeOnce beside_model) {
  const Policy policy;
  LeaveOutLoop loop(test_case, waivers, policy);
  Verdict verdict = loop.Run({oracle, judge}, beside_model, /*keeps_to_model=*/false).value();
  verdict.witness.step = OriginOf(verdict.witness.step, loop.left_out());
  return {verdict, loop.ops_waived(), loop.waivers_used()};
}

Ruling RuleOn(const std::string& steps, const std::string& waiver) {
  return JudgeWithWaivers(TinyCase(steps).value(), Oracle::kModel, OneWaiver(waiver), JudgeQuirks,
                          JudgeQuirks);
}

TEST(Waivers, ACoveredStepIsCountedAndTheRestIsJudged) {
  const Ruling held = RuleOn("cuf | cr | cuf", "when cuf\npaths cursor");
  EXPECT_EQ(held.verdict.outcome, Outcome::kHeld);
  EXPECT_EQ(held.ops_waived, 2);
  EXPECT_THAT(held.waivers_used, ElementsAre(testing::FieldsAre(0, 0)));
  EXPECT_THAT(RuleOn("cr | cuf", "when cuf\npaths cursor").waivers_used,
              ElementsAre(testing::FieldsAre(0, 1)));
  EXPECT_EQ(RuleOn("cuf | cr | ri", "when cuf\npaths cursor").verdict.witness.step, 2);
}

TEST(Waivers, CoverNeitherOtherPathsNorOtherSteps) {
  EXPECT_TRUE(RuleOn("cuf", "when cuf\npaths cursor.row cursor_report").verdict.violated());
  EXPECT_TRUE(RuleOn("cuf", "when cuf if row == 2\npaths cursor").verdict.violated());
  EXPECT_TRUE(RuleOn("ri", "when ri\npaths screen[][].style").verdict.violated());
  EXPECT_FALSE(RuleOn("ri", "when ri\npaths screen[][].style screen[][].text").verdict.violated());
}

TEST(Waivers, ADifferenceThatDidNotShowAgainIsDeclinedUnlessCovered) {
  const Ruling covered = RuleOn("cr | nel", "when nel\npaths cursor");
  EXPECT_EQ(covered.verdict.outcome, Outcome::kHeld);
  EXPECT_EQ(covered.ops_waived, 1);
  EXPECT_EQ(RuleOn("cr | nel", "when cuf\npaths cursor").verdict.outcome, Outcome::kDeclined);
  EXPECT_EQ(RuleOn("cr | nel", "when nel\npaths screen").verdict.outcome, Outcome::kDeclined);
}

TEST(Waivers, ALatentOneLooksBackAndMustBeTheCause) {
  EXPECT_TRUE(RuleOn("hts | ht", "when hts\npaths cursor").verdict.violated());
  EXPECT_FALSE(RuleOn("hts | ht", "when hts\npaths cursor\nlatent").verdict.violated());
  EXPECT_TRUE(RuleOn("hts | cuf", "when hts\npaths cursor\nlatent").verdict.violated());
}

TEST(Waivers, ALatentOneAndAnotherCanShareTheDifferencesOfAStep) {
  const auto judge = [](const Case& attempt, int /*settled*/) {
    if (attempt.steps.size() < 2) return Verdict();
    return Verdict::Violated(1, {InCursorCol(), InCell(Field::kText)});
  };
  std::vector<Waiver> waivers = OneWaiver("when hts\npaths cursor\nlatent");
  waivers.push_back(OneWaiver("when ri\npaths screen")[0]);
  const auto ruling =
      JudgeWithWaivers(TinyCase("hts | ri").value(), Oracle::kModel, waivers, judge, judge);
  EXPECT_FALSE(ruling.verdict.violated());
}

TEST(Waivers, AKnownHangIsNeverSent) {
  const auto judge = [](const Case& attempt, int /*settled*/) {
    EXPECT_THAT(attempt.steps, ElementsAre(Op::Of(OpKind::kCr)));
    return Verdict();
  };
  const auto ruling = JudgeWithWaivers(TinyCase("rep | cr | rep").value(), Oracle::kOneWrite,
                                       OneWaiver("when rep\npaths hang"), judge, judge);
  EXPECT_EQ(ruling.ops_waived, 2);
}

TEST(Waivers, ThoseOfGridApplyAgainOnceAStepIsLeftOut) {
  // CUF goes wrong only at the start, and CR only where it is cut.
  const auto beside_model = [](const Case& attempt, int /*settled*/) {
    if (attempt.steps.empty() || attempt.steps[0].kind != OpKind::kCuf) return Verdict();
    return Verdict::Violated(0, {InCursorCol()});
  };
  const auto judge = [&](const Case& attempt, int settled) {
    const bool wrong = !attempt.steps.empty() && attempt.steps[0].kind == OpKind::kCr;
    if (wrong) return Verdict::Violated(0, {InCursorCol()});
    return beside_model(attempt, settled);
  };
  std::vector<Waiver> waivers = OneWaiver("when cuf\npaths cursor");
  waivers.push_back(OneWaiver("when cr\npaths cursor")[0]);
  waivers[1].oracle = Oracle::kOneWrite;
  const Ruling ruling = JudgeWithWaivers(TinyCase("cr | cuf").value(), Oracle::kOneWrite, waivers,
                                         judge, beside_model);
  EXPECT_EQ(ruling.verdict.outcome, Outcome::kHeld);
  EXPECT_THAT(ruling.waivers_used,
              ElementsAre(testing::Field(&Match::waiver, 1), testing::Field(&Match::waiver, 0)));
}

TEST(Waivers, AMalformedSequenceInPiecesIsStillRawBytes) {
  const Case joined = WithPiecesJoined(TinyCase(R"(bytes "\e[3:" | bytes "b")").value());
  EXPECT_EQ(joined.steps.back(), Op::WithText(OpKind::kBytes, "\x1b[3:b"));
}

TEST(Waivers, APinnedSeedMustFailAsItsWaiverSays) {
  const auto problems = [](const std::string& pinned) {
    return StalenessOf(OneWaiver("when cuf if count > 1\npaths cursor", pinned)[0], {}, JudgeQuirks)
        .value();
  };
  EXPECT_THAT(problems("cuf 2"), IsEmpty());
  EXPECT_THAT(problems("cr"), HasSubstr("passes"));
  EXPECT_THAT(problems("ri"), HasSubstr("`paths` does not allow"));
  EXPECT_THAT(problems("cuf 1"), HasSubstr("no `when` line holds"));
}

TEST(Waivers, ConditionsSeeTheModelAroundEachOpAndCodePoint) {
  const Case test_case =
      TinyCase(R"(print "abc中" | sgr 38;5;1;4 | bytes "\e[" | bytes "2;9H" | sgr 38;5)").value();
  const std::pair<std::string, std::vector<int>> cases[] = {
      {"print if width == 2 and col == cols and wide_wraps_early", {0}},
      {"print if width == 2 and col == 1", {}},
      {"any if after.row - row == 1", {0}},
      {"any if op.cup and arg2 > cols + 4", {3}},
      {"bytes if inside_sequence and not after.inside_sequence", {3}},
      {"sgr if sgr.4 and not sgr.1 and contains \";5;\"", {1}},
      {"sgr if malformed_sgr", {4}},
      {"sgr if 1 or 0 and 0", {1, 4}},
      {"sgr if (1 or 0) and not 2 >= 1", {}},
  };
  for (const auto& [condition, expected] : cases) {
    const std::vector<Waiver> waivers = OneWaiver(Cat("when ", condition, "\npaths cursor"));
    std::vector<int> steps;
    for (const gridcheck::Match& match :
         Matcher(waivers, {}).Find(test_case, 4, [](const Waiver&) { return 0; })) {
      steps.push_back(match.step);
    }
    EXPECT_EQ(steps, expected) << condition;
  }
}

}  // namespace
}  // namespace gridcheck
