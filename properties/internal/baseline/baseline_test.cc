#include <gmock/gmock.h>
#include <unistd.h>

#include <filesystem>
#include <functional>
#include <memory>
#include <stdexcept>
#include <string>
#include <vector>

#include "gridcheck/check.h"
#include "model/base/cat.h"
#include "properties/internal/baseline/rule_search.h"
#include "properties/internal/record/record.h"
#include "properties/internal/subjects/model/quirky_terminal.h"
#include "seeds/internal/files.h"

namespace gridcheck {
namespace {

using testing::HasSubstr;
using testing::Not;

// While a wrap is pending, CUU is `instead`.
Quirk WrongCuu(OpKind instead) {
  return [instead](const Op& op, const State& state) {
    return op.kind == OpKind::kCuu && state.cursor.pending_wrap ? Op::Of(instead) : op;
  };
}

class LearnedBaseline : public testing::Test {
 protected:
  LearnedBaseline() { std::filesystem::remove_all(folder_); }
  ~LearnedBaseline() override { std::filesystem::remove_all(folder_); }

  check::Core CoreWith(const Quirk& quirk) const {
    const Quirk without_vpa = [quirk](const Op& op, const State& state) {
      return op.kind == OpKind::kVpa ? Op::Of(OpKind::kUnknown) : quirk(op, state);
    };
    check::Core core = QuirkyCore(without_vpa, {"cr", "lf", "cuu", "cup", "vpa", "el"});
    core.subject_file = folder_ + "/quirky.subject";
    return core;
  }

  std::string Learn(const Quirk& quirk) const {
    const check::Result result = check::Baseline(CoreWith(quirk), {.cases = 300});
    EXPECT_EQ(result.status, 0) << result.summary;
    return result.summary;
  }
  check::Result Run(const Quirk& quirk) const {
    return check::Run(CoreWith(quirk), {.cases = 200, .jobs = 1, .out = folder_ + "/run"});
  }
  std::string Text(const std::string& name = "quirky.subject") const {
    return ReadFile(Cat(folder_, "/", name), kMaxRecordBytes).value();
  }

  const std::string folder_ = Cat(testing::TempDir(), "gridcheck-baseline-", getpid());
  const Quirk ignores_ = WrongCuu(OpKind::kUnknown);
  const Quirk mended_ = [](const Op& op, const State& /*state*/) { return op; };
};

TEST_F(LearnedBaseline, NamesTheFactThatMattersAndRunsClean) {
  EXPECT_THAT(Learn(ignores_), HasSubstr("1 waiver,"));
  EXPECT_THAT(Text(), HasSubstr("unimplemented vpa\n"));
  EXPECT_THAT(Text(), HasSubstr("waiver cuu-cursor-if-pending-wrap\n"));
  EXPECT_THAT(Text(), HasSubstr("  when cuu if pending_wrap\n"));
  const check::Result result = Run(ignores_);
  EXPECT_EQ(result.status, 0) << result.summary;
}

TEST_F(LearnedBaseline, AChangeThatTheWaiverCoversFailsWithASeed) {
  Learn(ignores_);
  const Quirk changed = WrongCuu(OpKind::kCr);
  const check::Result result = Run(changed);
  ASSERT_EQ(result.status, 2) << result.summary;
  EXPECT_THAT(result.seed_paths[0], HasSubstr("changed-cuu"));
  EXPECT_NE(check::Replay(CoreWith(changed), result.seed_paths[0]).summary,
            check::Replay(CoreWith(ignores_), result.seed_paths[0]).summary);
  EXPECT_THAT(Learn(changed), HasSubstr("ACCEPTED"));
  EXPECT_EQ(Run(changed).status, 0);
}

TEST_F(LearnedBaseline, AFixPassesAndAnUpdateKeepsIt) {
  Learn(ignores_);
  const check::Result result = Run(mended_);
  EXPECT_EQ(result.status, 0) << result.summary;
  EXPECT_THAT(result.summary, HasSubstr("mended"));
  Learn(mended_);
  EXPECT_THAT(Text(), Not(HasSubstr("waiver")));
  EXPECT_FALSE(
      std::filesystem::exists(folder_ + "/quirky.baseline/cuu-cursor-if-pending-wrap.seed"));
  EXPECT_EQ(Run(ignores_).status, 2);
}

TEST_F(LearnedBaseline, AnUpdateOnlyAddsWhatIsNew) {
  Learn(ignores_);
  const std::string written = Text() + "  # Ask upstream.\n";
  const std::string record = Text("quirky.baseline/record");
  ASSERT_TRUE(WriteFileAtomically(folder_ + "/quirky.subject", written).ok());
  Learn(ignores_);
  EXPECT_EQ(Text(), written);
  EXPECT_EQ(Text("quirky.baseline/record"), record);

  const Quirk throws_too = [this](const Op& op, const State& state) {
    if (op.kind == OpKind::kEl && op.args[0] == 1) throw std::runtime_error("no EL 1");
    return ignores_(op, state);
  };
  Learn(throws_too);
  EXPECT_THAT(Text(), testing::StartsWith(written));
  EXPECT_THAT(Text(), HasSubstr("  when el if arg1 == 1\n  paths crash\n"));
  EXPECT_EQ(Run(throws_too).status, 0);
}

TEST_F(LearnedBaseline, APersonsWaiverIsKeptAndHeldToTheRecord) {
  const std::string waiver =
      "waiver mine\nreason Known.\nwhen cuu\npaths cursor\nshare 90%\nseed a\n";
  ASSERT_TRUE(WriteNewFile(folder_ + "/a", "gridcheck-seed 1\nsize 1x2\nprint \"a\"\ncuu 1").ok());
  ASSERT_TRUE(WriteNewFile(folder_ + "/quirky.subject", "gridcheck-subject 1\n" + waiver).ok());
  Learn(ignores_);
  EXPECT_THAT(Text(), testing::EndsWith(waiver));

  const Quirk stops_short = [this](const Op& op, const State& state) {
    const bool far = op.kind == OpKind::kCuu && op.args[0] > 1;
    return ignores_(far ? Op::Of(OpKind::kCuu) : op, state);
  };
  EXPECT_THAT(Run(stops_short).seed_paths, testing::Contains(HasSubstr("regressed-cuu")));

  Learn(mended_);
  EXPECT_THAT(Text(), HasSubstr("# waiver mine\n# reason Known.\n"));
  EXPECT_EQ(Run(mended_).status, 0);
}

// Clue 0 is the cause. Clue 1 holds at most scenes, and by chance at the first failures.
std::vector<Rule> RulesFromFailures(int failures) {
  SceneTable table;
  RowSet failed;
  RowSet agreed;
  for (int i = 0; i < 400; ++i) {
    agreed.Add(table.Add({.clues = i % 8 == 0 ? std::vector<Clue>{0} : std::vector<Clue>{1}}));
  }
  for (int i = 0; i < failures; ++i) {
    failed.Add(
        table.Add({.clues = i < 3 || i % 2 == 0 ? std::vector<Clue>{0, 1} : std::vector<Clue>{0}}));
  }
  return FindRules(table, failed, agreed, {.support = 25});
}

TEST(RuleSearch, NarrowsOnlyOnEvidence) {
  EXPECT_EQ(RulesFromFailures(2), std::vector<Rule>{Rule()});
  EXPECT_EQ(RulesFromFailures(40), std::vector<Rule>{Rule{Literal{0}}});
}

TEST(Record, ReadsWhatItWritesAndNamesABadLine) {
  const std::vector<Tape> tapes = {{"grid",
                                    {{{4, 3}, 2}, {Op::Print("a # b"), Op::Of(OpKind::kCuu, 2)}},
                                    {{1, {{"cursor.row", "1"}, {"pen.link", "\"; x\""}}}}}};
  EXPECT_EQ(ParseRecord(FormatRecord(tapes), "r").value(), tapes);
  EXPECT_EQ(ParseRecord("\uFEFFgridcheck-record 1\r\nCASE grid 4x3 2\r\n", "r")->size(), 1);
  EXPECT_EQ(ParseRecord("gridcheck-record 1\ncase grid 4x3 2\ndiffers a b", "r").status().message(),
            "r:3: expected `differs PATH VALUE...` after a step");
}

}  // namespace
}  // namespace gridcheck
