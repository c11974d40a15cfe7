#include "properties/internal/catalog/subject_file.h"

#include <gmock/gmock.h>

#include "model/base/cat.h"
#include "model/ops/op_table.h"
#include "model/reference/reference.h"
#include "properties/internal/catalog/subject_edits.h"
#include "properties/internal/probes/policies.h"
#include "properties/internal/probes/tiny_case.h"
#include "seeds/internal/files.h"

namespace gridcheck {
namespace {

TEST(SubjectFile, ReadsAsPeopleSaveIt) {
  const auto file = ParseSubjectFile(
      "\xEF\xBB\xBF# Mine.\r\nGridcheck-Subject 1\r\n\r\nCOMMAND node \"my adapter.js\" # Fast.\r\n"
      "hang_after 0.5 s\r\npolicy SD_zero_scrolls\r\nwaiver w\r\n\treason It's #1,\r\n reason "
      "too.\r\n"
      "when EL ed if (row>1)and not pending_wrap\r\n\u00A0paths\u00A0cursor\r\nshare 2.5%\r\nseed "
      "a.seed",
      "a");
  ASSERT_TRUE(file.ok()) << file.status();
  EXPECT_THAT(file->launch.command, testing::ElementsAre("node", "my adapter.js"));
  EXPECT_EQ(file->launch.hang_seconds, 0.5);
  EXPECT_EQ(file->policy, Policy{.sd_zero_scrolls = true});
  ASSERT_EQ(file->waivers.size(), 1);
  EXPECT_EQ(file->waivers[0].reason, "It's #1, too.");
  EXPECT_EQ(file->waivers[0].max_share, 0.025);
}

TEST(SubjectFile, AnErrorHasItsLineAndCause) {
  const std::pair<std::string, std::string> cases[] = {
      {"comand x", R"(a:2: unknown keyword "comand"; did you mean "command"?)"},
      {"command x\ncommand y", "a:3: `command` is given twice"},
      {"policy sd-zero-scroll", R"(did you mean "sd-zero-scrolls"?)"},
      {"share 1%", "a:2: `share` belongs under a `waiver` line"},
      {"waiver w\nreason r", "a:2: the waiver has no `when`"},
      {"waiver w\nwaiver w", "a:3: there is already a waiver"},
      {"waiver w\nshare 101%", "a:3: expected more than 0% and at most 100%"},
      {"waiver w\nshare nan%", "a:3: expected more than 0%"},
      {"waiver w\npaths curser.col", R"(did you mean "cursor"?)"},
      {"waiver w\nwhen cupp", R"(did you mean "cup"?)"},
      {"waiver w\nwhen cup if pendng_wrap", R"(unknown fact "pendng_wrap")"},
      {"waiver w\nwhen cup if (row", "has no `)`"},
      {"waiver w\nwhen cup if row ==", "ends too soon"},
      {"waiver w\nwhen cup if row col", "expected an operator"},
      {"waiver w\nwhen cup if " + std::string(9999, '('), "at most 256 parts"},
  };
  for (const auto& [lines, cause] : cases) {
    const auto file = ParseSubjectFile("gridcheck-subject 1\n" + lines, "a");
    EXPECT_THAT(std::string(file.status().message()), testing::HasSubstr(cause));
  }
  EXPECT_THAT(std::string(ParseSubjectFile("gridcheck-subject 2", "a").status().message()),
              testing::HasSubstr("a:1: this is version 2"));
  EXPECT_FALSE(ParseSubjectFile("", "a").ok());
}

TEST(SubjectFile, BorrowsTheWaiversOfAnother) {
  const auto load = [](const std::string& line) {
    return LoadSubjectFile("gridcheck-subject 1\nwaivers-of " + line, "seeds/subjects/a.subject");
  };
  const std::vector<Waiver> all = ReadSubjectFile("seeds/subjects/tmux.subject").value().waivers;
  const std::vector<Waiver> rest = load("tmux.subject " + all[0].name).value().waivers;
  ASSERT_EQ(rest.size(), all.size() - 1);
  EXPECT_EQ(rest[0].pinned, all[1].pinned);
  EXPECT_THAT(std::string(load("tmux.subject none").status().message()),
              testing::HasSubstr("tmux.subject has no waiver none"));
  EXPECT_THAT(std::string(load("tmux-3.6.subject").status().message()),
              testing::HasSubstr("has such a line itself"));
}

TEST(SubjectFile, NewPoliciesLeaveTheRestAlone) {
  EXPECT_EQ(WithPolicy("gridcheck-subject 1\ncommand x\npolicy sd-zero-scrolls\n# Why.\n"
                       "policy dl-skips-history # Kept.\n\n# End",
                       {.su_skips_history = true, .dl_skips_history = true}),
            "gridcheck-subject 1\ncommand x\n# Why.\npolicy dl-skips-history # Kept.\n"
            "policy su-skips-history\n\n# End\n");
}

TEST(SubjectFile, EveryFactIsDocumented) {
  const std::string page = ReadFile("docs/formats.md", kMaxSubjectFileBytes).value();
  for (const Fact& fact : AllFacts()) {
    EXPECT_THAT(page, testing::HasSubstr(Cat("`", fact.name, "`")));
  }
}

// The model under a policy, as a subject.
class PolicySubject final : public Subject {
 public:
  explicit PolicySubject(const Policy& policy) : policy_(policy) {}

  const SubjectInfo& info() const override { return info_; }

  RunResult Run(const Script& script, OnRead on_read) override {
    model_.Reset(script.config(), policy_);
    Reading reading(model_.state());
    for (const Action& action : script.actions()) {
      model_.Apply(Op::WithText(OpKind::kBytes, std::string(script.BytesOf(action))));
      if (action.kind == Action::Kind::kResize) {
        model_.Apply(Op::Of(OpKind::kResize, action.size.cols, action.size.rows));
      }
      if (action.kind == Action::Kind::kRead) on_read(action.step, reading);
    }
    return std::nullopt;
  }

 private:
  SubjectInfo info_ = {.scope = Scope::All()};
  Policy policy_;
  Reference model_;
};

TEST(Probe, FindsAnyOneOrTwoSwitches) {
  // Each switch is one byte, and only padding may lie between the last and `lacking`.
  ASSERT_LT(offsetof(Policy, lacking) - AllPolicies().size(), alignof(OpSet));
  const auto takes = [](const PolicySpec& spec) {
    return Takes(Abilities(), TinyCase(spec.probe).value());
  };
  for (const PolicySpec& one : AllPolicies()) {
    for (const PolicySpec& other : AllPolicies()) {
      // The model has no places, so it cannot stand for a core that has these.
      if (!takes(one) || !takes(other)) continue;
      Policy policy = {.lacking = Abilities().lacking()};
      policy.*one.member = policy.*other.member = true;
      PolicySubject subject(policy);
      EXPECT_EQ(Probe(subject).value().policy, policy) << one.name << " and " << other.name;
    }
  }
}

}  // namespace
}  // namespace gridcheck
