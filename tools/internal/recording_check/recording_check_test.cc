#include "tools/internal/recording_check/recording_check.h"

#include <gmock/gmock.h>

#include "absl/strings/str_replace.h"
#include "model/ops/op_table.h"
#include "shrinkers/internal/long_case.h"
#include "tools/internal/recording_check/long_case.h"
#include "tools/internal/testing/shell.h"

namespace gridcheck {
namespace {

using ::testing::HasSubstr;

// The core, with one sequence replaced wherever a write holds all of it.
class MishearingSubject : public Subject {
 public:
  MishearingSubject(const char* said, const char* heard) : said_(said), heard_(heard) {}

  const SubjectInfo& info() const override { return core_->info(); }

  RunResult Run(const Script& script, OnRead on_read) override {
    Script misheard;
    misheard.Begin(script.config());
    for (const Action& action : script.actions()) {
      if (action.kind == Action::Kind::kRead) misheard.Read(action.step);
      if (action.kind != Action::Kind::kWrite) continue;
      misheard.Write(absl::StrReplaceAll(ForAbseil(script.BytesOf(action)), {{said_, heard_}}),
                     action.step);
    }
    return core_->Run(misheard, on_read);
  }

 private:
  std::unique_ptr<Subject> core_ = OpenSubject("core").value().subject;
  const char* said_;
  const char* heard_;
};

Case RecordingOf(const std::vector<std::string>& writes) {
  Case recording = {{.size = {20, 6}, .history_limit = 10}};
  for (const std::string& write : writes) {
    recording.steps.push_back(Op::WithText(OpKind::kBytes, write));
  }
  return recording;
}

std::string AllBytes(const Case& test_case) {
  std::string bytes;
  for (const Op& op : test_case.steps) AppendBytes(op, bytes);
  return bytes;
}

// The seed that a long recording, with `trigger` in the middle of it, shrinks to.
Case ShrunkFrom(const char* property, const char* trigger, const char* heard) {
  std::string chatter;
  for (int i = 0; i < 500; ++i) chatter += Cat("\r\n\x1b[3", i % 8, "mPRIVATE ", i, "\x1b]7;x\a");
  const auto opener = [=] {
    return OpenedSubject{std::make_unique<MishearingSubject>(trigger, heard)};
  };
  const auto judge = SafeJudge::Open({.property = property, .subject = opener});
  const auto check = CheckRecording(**judge, RecordingOf({chatter, "\r", trigger, "!"}));
  EXPECT_EQ(check->run.status, RunStatus::kViolated);
  return check->run.findings.at(0).seed.test_case;
}

TEST(CheckRecording, ShrinksALongRecordingToAFewOpsWithoutItsText) {
  for (const char* property : {"grid", "chunks"}) {
    const Case shrunk = ShrunkFrom(property, "\x1b[2P", "\x1b[1P");
    EXPECT_LE(shrunk.steps.size(), 4) << property;
    EXPECT_THAT(AllBytes(shrunk), testing::MatchesRegex("[^A-Z]*\\[2P[^A-Z]*")) << property;
  }
}

TEST(CheckRecording, FindsAFaultThatTheNextOpPaintsOver) {
  const auto judge = SafeJudge::Open({.subject = [] {
    return OpenedSubject{std::make_unique<MishearingSubject>("\x1b[2T", "\x1b[1T")};
  }});
  // On a grid this large, a budget of reads would soon be spent.
  Case recording = RecordingOf({"ab\x1b[2T\x1b[2J", std::string(30'000, '\r')});
  recording.config.size = {400, 200};
  const auto check = CheckRecording(**judge, recording);
  ASSERT_EQ(check->run.status, RunStatus::kViolated);
  EXPECT_EQ(check->run.findings[0].seed.test_case.steps.back().kind, OpKind::kSd);
}

TEST(CheckCommand, ShrinksToOpsThatTheRecordingHolds) {
  if (!DescribeSubject("xtermjs").ok()) GTEST_SKIP() << "xtermjs is not installed";
  const Shell shell;
  const ShellResult result = shell.Run("gridcheck check - --subject xtermjs --out out",
                                       "\x1b]8;;x:a\ab\0337\x1b]8;;\a\0338c\r\nd\r\n");
  ASSERT_EQ(result.status, 2) << result;
  const Seed seed = ParseSeed(shell.Run("cat out/seeds/*").out, "seed").value();
  using enum OpKind;
  const OpSet held = {kLink, kPrint, kDecsc, kDecrc, kCr, kLf};
  EXPECT_TRUE(held.HasAll(KindsOf(seed.test_case.steps))) << result;
  EXPECT_TRUE(KindsOf(seed.test_case.steps).Has(kDecrc)) << result;
}

TEST(RecordingCases, KeepEveryByteAndEveryWriteBoundary) {
  const Case recording =
      RecordingOf({"a\xFF\x1b[1\n;", "2H\xE4\xB8", "\xAD\x1b]0;t\a\x1b[Kz\x1b["});
  const Case exact = ExactSteps(recording, {}, /*cuts=*/true).test_case;
  EXPECT_EQ(AllBytes(exact), AllBytes(recording));
  EXPECT_EQ(std::ranges::count(exact.steps, OpKind::kCut, &Op::kind), 3);
  EXPECT_THAT(exact.steps, testing::Contains(Op::Of(OpKind::kEl)));
  for (size_t count = 1; count < 30; ++count) {
    const Case hidden = WithSnapshots(exact, count, /*at_any_byte=*/true);
    EXPECT_EQ(AllBytes(Bundle(hidden, count, 3).test_case), AllBytes(recording));
    EXPECT_LE(std::ranges::count(hidden.steps, OpKind::kSnapshot, &Op::kind), count);
    EXPECT_EQ(hidden.steps.back().kind, OpKind::kSnapshot);
  }
}

TEST(RecordingCases, PackedStepsUnpackToTheSameOps) {
  const Case recording = RecordingOf({"a\r\n\x1b[2Pb", "c\x1b[K\r\nd"});
  const Packed packed = ExactSteps(recording, {}, /*cuts=*/true, /*pack_size=*/4);
  const Case exact = ExactSteps(recording, {}, /*cuts=*/true).test_case;
  EXPECT_EQ(packed.ops, exact.steps.size());
  EXPECT_LT(packed.test_case.steps.size(), exact.steps.size());
  EXPECT_EQ(Unpack(packed.test_case, 0, {}), exact);
}

TEST(JudgeLongCase, ShrinksPackedStepsToAFewOps) {
  const auto opener = [] {
    return OpenedSubject{std::make_unique<MishearingSubject>("\x1b[2P", "\x1b[1P")};
  };
  const auto judge = SafeJudge::Open({.subject = opener});
  const Case recording = RecordingOf({"\r\nPRIVATE\r\nWORDS\r\x1b[2P!\r\n"});
  for (const size_t bundle : {kEveryOp, size_t{2}}) {
    const Case shrunk = JudgeLongCase(**judge, KnownOps(recording, {}, 3), bundle).value().shrunk;
    EXPECT_THAT(AllBytes(shrunk), testing::MatchesRegex("[^A-Z]*\\[2P")) << bundle;
  }
}

TEST(RecordingCases, CountWhatTheModelOrTheSubjectDoesNotKnow) {
  Abilities abilities;
  abilities.ops.Set(OpKind::kRep, false);
  const KnownPart part = KnownOps(RecordingOf({"a\x1b[2b\x1b]7;one\a\x1b]7", ";two\a"}), abilities);
  EXPECT_EQ(part.test_case.steps, std::vector{Op::Print("a")});
  EXPECT_EQ(part.unknown, (SequenceCounts{{"\\e]7...", 2}}));
  EXPECT_EQ(part.unsupported, (SequenceCounts{{"rep", 1}}));
}

TEST(CheckCommand, JudgesAllFourPropertiesAndListsUnknownSequences) {
  const ShellResult result = Shell().Run("gridcheck check -", "a\x1b[>1;2mb\x1b[>1;2m");
  EXPECT_EQ(result.status, 0) << result;
  for (const char* part : {"Checking core ", "gridcheck's own", "grid      clean", "2  \\e[>1;2m",
                           "chunks    clean", "snapshot  clean", "reveal    clean"}) {
    EXPECT_THAT(result.out, HasSubstr(part));
  }
}

TEST(CheckCommand, GivesNoVerdictWhenNothingIsJudged) {
  EXPECT_EQ(Shell().Run("gridcheck check -", "").status, 1);
  EXPECT_EQ(Shell().Run("gridcheck check - --property grid", "\x1b[=c").status, 1);
}

}  // namespace
}  // namespace gridcheck
