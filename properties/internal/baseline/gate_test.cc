// A record and a base give the same verdicts. Each core here is the model with some quirks.

#include <gmock/gmock.h>
#include <unistd.h>

#include <filesystem>
#include <memory>
#include <stdexcept>
#include <string>
#include <vector>

#include "absl/strings/str_split.h"
#include "gridcheck/check.h"
#include "model/base/cat.h"
#include "properties/internal/campaign/campaign.h"
#include "properties/internal/subjects/model/quirky_terminal.h"
#include "reports/internal/documents.h"
#include "reports/internal/reports.h"
#include "seeds/internal/files.h"

namespace gridcheck {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::Not;
using testing::StartsWith;
using Quirks = std::vector<Quirk>;
using When = bool (*)(const Op& op, const State& state);

Quirk Turning(OpKind kind, const Op& instead, When when = nullptr) {
  return [=](const Op& op, const State& state) {
    return op.kind == kind && (when == nullptr || when(op, state)) ? instead : op;
  };
}
Quirk Ignoring(OpKind kind, When when = nullptr) {
  return Turning(kind, Op::Of(OpKind::kUnknown), when);
}
Quirk ThrowingAt(When when) {
  return [when](const Op& op, const State& state) {
    if (when(op, state)) throw std::runtime_error("thrown");
    return op;
  };
}

bool WhilePending(const Op& /*op*/, const State& state) { return state.cursor.pending_wrap; }
bool IsEl3(const Op& op, const State& /*state*/) {
  return op.kind == OpKind::kEl && op.args[0] == 3;
}
bool HasRegion(const Op& /*op*/, const State& state) {
  return state.margins.bottom < state.size.rows - 1 || state.margins.top > 0;
}

const Quirk kCuuIdleWhilePending = Ignoring(OpKind::kCuu, WhilePending);
const Quirk kEchErasesOne = Turning(OpKind::kEch, Op::Of(OpKind::kEch));

enum class Before : uint8_t { kRecord, kBase };

class Gate : public testing::TestWithParam<Before> {
 protected:
  Gate() { std::filesystem::remove_all(folder_); }
  ~Gate() override { std::filesystem::remove_all(folder_); }

  check::Core CoreWith(const Quirks& quirks) const {
    check::Core core = QuirkyCore(
        [quirks](Op op, const State& state) {
          for (const Quirk& quirk : quirks) op = quirk(op, state);
          return op;
        },
        ops_);
    core.subject_file = folder_ + "/quirky.subject";
    return core;
  }

  std::string Record(const Quirks& quirks, uint64_t cases = 0) const {
    const check::Result result =
        check::Baseline(CoreWith(quirks), {.property = cases > 0 ? "grid" : "", .cases = cases});
    return Cat("exit ", result.status, "\n", result.summary);
  }

  void Begin(const Quirks& before) {
    base_ = CoreWith(before);
    base_.subject_file.clear();
    ASSERT_TRUE(WriteNewFile(folder_ + "/quirky.subject", "gridcheck-subject 1\n").ok());
    if (GetParam() == Before::kRecord) {
      ASSERT_THAT(Record(before, 150), StartsWith("exit 0"));
    }
  }

  std::string Run(const check::Core& core, uint64_t seed = 1) {
    JudgeOptions judge = {.property = "grid", .subject = [core] { return OpenLinked(core); }};
    if (GetParam() == Before::kBase) judge.base = [this] { return OpenLinked(base_); };
    run_ = {.seed = seed, .cases = GetParam() == Before::kBase ? 80U : 10U};
    RunCampaign({.judge = judge}, run_);
    return Cat("exit ", ExitStatus(run_.status), "\n", RunSummary(run_, /*color=*/false));
  }
  std::string Run(const Quirks& quirks, uint64_t seed = 1) { return Run(CoreWith(quirks), seed); }

  std::string Text(const std::string& name) const {
    return ReadFile(Cat(folder_, "/", name), kMaxRecordBytes).value();
  }
  void Write(const std::string& name, const std::string& text) const {
    ASSERT_TRUE(WriteFileAtomically(Cat(folder_, "/", name), text).ok());
  }
  void Paste() const {
    ASSERT_NE(run_.paste, "");
    Write("quirky.subject", Text("quirky.subject") + run_.paste);
  }
  static auto Exits(int status, const std::string& words = "") {
    return AllOf(StartsWith(Cat("exit ", status)), HasSubstr(words));
  }

  const std::string folder_ = Cat(testing::TempDir(), "gridcheck-gate-", getpid());
  std::vector<std::string> ops_ = {"cr", "lf", "cuu", "cud", "cup", "el", "ech", "decstbm"};
  check::Core base_;
  RunRecord run_;
};

TEST_P(Gate, PassesKnownFaultsAndFixesAndShrinksARegression) {
  Begin({kCuuIdleWhilePending, ThrowingAt(IsEl3)});
  EXPECT_THAT(Run({kCuuIdleWhilePending, ThrowingAt(IsEl3)}, /*seed=*/77), Exits(0, "clean"));
  EXPECT_THAT(Run({ThrowingAt(IsEl3)}), Exits(0, "fixed: CUU leaves a wrap pending"));
  EXPECT_THAT(Run({kCuuIdleWhilePending, ThrowingAt(IsEl3), kEchErasesOne}),
              Exits(2, "regression: ECH"));
  EXPECT_LE(run_.findings.at(0).seed.test_case.steps.size(), 3);
  EXPECT_THAT(MarkdownSummary({&run_, 1}), HasSubstr("- **regression:** ECH"));
}

TEST_P(Gate, ARegressionInAFaultyOpDoesNotShrinkToTheOldFault) {
  Begin({kCuuIdleWhilePending});
  EXPECT_THAT(Run({kCuuIdleWhilePending, Turning(OpKind::kCuu, Op::Of(OpKind::kCuu))}),
              Exits(2, "regression: CUU"));
  for (const Finding& finding : run_.findings) {
    EXPECT_GT(finding.seed.test_case.steps.back().args[0], 1) << FormatSeed(finding.seed);
  }
}

TEST_P(Gate, ACrashThatBecomesAWipedScreenIsAChange) {
  Begin({ThrowingAt(IsEl3)});
  EXPECT_THAT(Run({Turning(OpKind::kEl, Op::Of(OpKind::kEd, 2), IsEl3)}), Exits(2, "change: EL 3"));
}

TEST_P(Gate, AnotherWrongResultFailsUnlessAFixExplainsIt) {
  const Quirk cud_idle = Ignoring(OpKind::kCud, WhilePending);
  const Quirk idle_at_2 =
      Ignoring(OpKind::kCud, [](const Op& op, const State& /*state*/) { return op.args[0] == 2; });
  Begin({idle_at_2, cud_idle});
  const Quirk feeds =
      Turning(OpKind::kCud, Op::Of(OpKind::kCpl, 9), [](const Op& op, const State& state) {
        return state.cursor.pending_wrap && state.cursor.at.col > 0 && op.args[0] != 2;
      });
  EXPECT_THAT(Run({feeds, idle_at_2, cud_idle}), Exits(2, "change: CUD"));
  EXPECT_THAT(Run({feeds, cud_idle}), Exits(0, "changed by a fix: CUD"));
}

// The parser printed the last byte of each sequence with a `$`. Now it skips what it does not know.
TEST_P(Gate, AFixInTheParserExplainsTheSequencesThatAreSpelledAlike) {
  ops_ = {"cup", "decera", "decfra"};
  Begin({Turning(OpKind::kDecera, Op::Print("z")), Turning(OpKind::kDecfra, Op::Print("x"))});
  EXPECT_THAT(Run({Ignoring(OpKind::kDecfra)}), Exits(0, "changed by a fix: DECFRA"));
}

// The parser missed the end of a title, and so swallowed a DECSCA that it would have got wrong.
TEST_P(Gate, AFaultThatAnOpenStringSwallowedIsUncovered) {
  const auto titled = [](const Op& op, const State& state) {
    return op.kind != OpKind::kTitle && !state.settings.title.empty();
  };
  const Quirk swallows = [titled](const Op& op, const State& state) {
    return titled(op, state) ? Op::Of(OpKind::kUnknown) : op;
  };
  const Quirk prints_junk = Turning(OpKind::kDecsca, Op::Print("q"));
  ops_ = {"title", "cr", "lf", "decsca", "el"};
  Begin({swallows, prints_junk, ThrowingAt(IsEl3)});
  EXPECT_THAT(Run({prints_junk, ThrowingAt(IsEl3)}), Exits(0, "uncovered: DECSCA"));
}

TEST_P(Gate, ARegressionInHiddenStateIsTitledWithTheOpThatSpoiltIt) {
  ops_ = {"decstbm", "cup", "lf", "ri", "cuu", "decstr"};
  const Quirk older = Ignoring(OpKind::kCuu, WhilePending);
  Begin({older});
  EXPECT_THAT(Run({older, Turning(OpKind::kDecstr, Op::Of(OpKind::kSgr))}),
              Exits(2, "regression: DECSTR gets the"));
  for (const Finding& finding : run_.findings) EXPECT_EQ(finding.diagnosis.op, "decstr");
}

// Margins do not show, and the old bug kept many regions from ever being set.
TEST_P(Gate, AFaultThatAFixUncoversIsListed) {
  const Quirk ignores_open_region = Ignoring(
      OpKind::kDecstbm, [](const Op& op, const State& /*state*/) { return op.args[1] < 1; });
  const Quirk cuu_passes_margin = [](const Op& op, const State& state) {
    const bool faulty = op.kind == OpKind::kCuu && HasRegion(op, state);
    return faulty ? Op::Of(OpKind::kVpa,
                           std::max<Arg>(1, state.cursor.at.row + 1 - std::max<Arg>(op.args[0], 1)))
                  : op;
  };
  ops_ = {"lf", "cuu", "cup", "decstbm"};
  Begin({ignores_open_region, cuu_passes_margin});
  EXPECT_THAT(Run({cuu_passes_margin}), Exits(0, "fixed: DECSTBM"));
}

TEST_P(Gate, WhatTheCoreCouldDoOrShowItMustStill) {
  Begin({});
  check::Core core = CoreWith({Ignoring(OpKind::kEch)});
  std::erase(core.ops, "ech");
  EXPECT_THAT(Run(core), Exits(2, "no longer takes the op ech"));
  Paste();
  EXPECT_THAT(Run(core), Exits(0, "calls unimplemented: ech"));
  core.shows = {"text", "cursor"};
  EXPECT_THAT(Run(core), Exits(2, "no longer shows pending_wrap"));
}

TEST_P(Gate, AnIntendedWaiverPassesItsShiftAndNothingElse) {
  Begin({});
  EXPECT_THAT(Run({kEchErasesOne}), Exits(2, "  when ech"));
  Paste();
  EXPECT_THAT(Run({kEchErasesOne}), Exits(0, "changed, as allowed: ECH"));
  EXPECT_THAT(Run({kEchErasesOne, kCuuIdleWhilePending}), Exits(2, "regression: CUU"));
  EXPECT_THAT(Run(Quirks()), Exits(2, "does not do as the waiver ech-"));
  // Once it is old news, it excuses no more.
  base_.make = CoreWith({kEchErasesOne}).make;
  if (GetParam() == Before::kRecord) {
    EXPECT_THAT(Record({kEchErasesOne}), Exits(0, "ACCEPTED: it went from right to wrong"));
  }
  EXPECT_THAT(Run({kEchErasesOne}), Exits(0));
  const Quirk idle_at_3 =
      Ignoring(OpKind::kEch, [](const Op& op, const State& /*state*/) { return op.args[0] > 2; });
  EXPECT_THAT(Run({idle_at_3, kEchErasesOne}), Exits(2, "ECH"));
}

TEST_P(Gate, APolicyIsOfferedWhereOneFits) {
  ops_ = {"cr", "cup", "sd"};
  const Quirk scrolls =
      Turning(OpKind::kSd, Op::Of(OpKind::kSd, 1),
              [](const Op& op, const State& /*state*/) { return op.args[0] == 0; });
  Begin({});
  EXPECT_THAT(Run({scrolls}), Exits(2));
  EXPECT_EQ(run_.paste, "policy sd-zero-scrolls\n");
  Paste();
  EXPECT_THAT(Run({scrolls}), Exits(0));
  base_.make = CoreWith({scrolls}).make;
  EXPECT_THAT(Run(Quirks()), Exits(2, "regression"));
}

TEST_P(Gate, StepsThatBreakBothBuildsAreNeitherJudgedNorHeldAgainstIt) {
  const Quirk small_grids =
      ThrowingAt([](const Op& /*op*/, const State& state) { return state.size.rows < 3; });
  const Quirk aborts = [](const Op& op, const State& state) {
    if (IsEl3(op, state)) std::abort();
    return op;
  };
  const Quirks quirks = {GetParam() == Before::kBase ? small_grids : aborts};
  Begin(quirks);
  EXPECT_THAT(Run(quirks), Exits(0));
  if (GetParam() == Before::kBase) {
    EXPECT_LT(run_.ops_judged, run_.ops * 9 / 10);
  } else {
    EXPECT_THAT(Text("quirky.baseline/record"), HasSubstr("el 3\n  differs crash"));
  }
}

INSTANTIATE_TEST_SUITE_P(Of, Gate, testing::Values(Before::kRecord, Before::kBase));

class Recorded : public Gate {};

TEST_P(Recorded, ListsItsBugsAndAnUpdateChangesOnlyWhatAFixTouched) {
  ops_.emplace_back("vpa");
  const Quirk no_vpa = Ignoring(OpKind::kVpa);
  Begin({no_vpa, kCuuIdleWhilePending, kEchErasesOne});
  EXPECT_THAT(Text("quirky.subject"),
              AllOf(HasSubstr("unimplemented vpa\n"), Not(HasSubstr("waiver"))));
  const std::string before = Text("quirky.baseline/record");
  EXPECT_THAT(Record({no_vpa, kCuuIdleWhilePending, kEchErasesOne}),
              Exits(0, "grid-ech-text.seed"));
  EXPECT_EQ(Text("quirky.baseline/record"), before);

  EXPECT_THAT(Record({no_vpa, kCuuIdleWhilePending}),
              AllOf(Exits(0, "It is mended"), Not(HasSubstr("ACCEPTED"))));
  EXPECT_FALSE(std::filesystem::exists(folder_ + "/quirky.baseline/grid-ech-text.seed"));
  const std::vector<std::string> old_cases = absl::StrSplit(before, "\n\n");
  const std::vector<std::string> new_cases = absl::StrSplit(Text("quirky.baseline/record"), "\n\n");
  ASSERT_EQ(new_cases.size(), old_cases.size());
  for (size_t i = 1; i < old_cases.size(); ++i) {
    EXPECT_TRUE(new_cases[i] == old_cases[i] || old_cases[i].find("ech") != std::string::npos);
  }
  EXPECT_THAT(Record({no_vpa, kCuuIdleWhilePending, Ignoring(OpKind::kEch)}),
              Exits(0, "ACCEPTED: it went from right to wrong"));
  EXPECT_THAT(Text("quirky.subject"), HasSubstr("unimplemented vpa\n"));
}

TEST_P(Recorded, AFaultOfAFreshCaseIsListedAndPasses) {
  const Quirk wide_grids = Ignoring(
      OpKind::kPrint, [](const Op& /*op*/, const State& state) { return state.size.cols > 4; });
  Write("quirky.subject", "gridcheck-subject 1\nrecord r\n");
  Write("r", "gridcheck-record 1\ncase grid 2x1 10000\nprint \"a\"\n");
  EXPECT_THAT(Run({wide_grids}), AllOf(Exits(0, "not in the baseline: Printing"),
                                       HasSubstr("gated: 1 recorded step")));
}

TEST_P(Recorded, ACoreThatIsNotDeterministicIsToldSo) {
  const Quirk now_and_then = Ignoring(OpKind::kEch, [](const Op& /*op*/, const State& /*state*/) {
    static int calls = 0;
    return ++calls % 3 == 0;
  });
  EXPECT_THAT(Record({now_and_then}, 150),
              AllOf(Exits(1, "not deterministic"), HasSubstr("unsteady.seed")));
  Begin({});
  const Quirk tires = Ignoring(OpKind::kEch, [](const Op& /*op*/, const State& /*state*/) {
    static int calls = 0;
    return ++calls > 20;
  });
  EXPECT_THAT(Run({tires}), Not(Exits(0)));
}

TEST_P(Recorded, ADamagedRecordIsRefusedWithTheWayOut) {
  Begin({});
  const std::string whole = Text("quirky.baseline/record");
  const size_t middle = whole.find("\ncase", whole.size() / 2);
  for (const auto& [damaged, cause] : std::vector<std::pair<std::string, std::string>>{
           {whole.substr(0, middle), "cut off"},
           {whole.substr(0, middle) + whole.substr(whole.find("\ncase", middle + 1)),
            "lines were lost"},
           {std::string(whole).insert(middle, "<<<<<<< HEAD\n"), "a merge has left a conflict"}}) {
    Write("quirky.baseline/record", damaged);
    EXPECT_THAT(Run(Quirks()), AllOf(Exits(1, cause), HasSubstr("baseline --update")));
    EXPECT_THAT(Record({}), Exits(1, cause));
  }
}

TEST_P(Recorded, AMendedWaiverOfAPersonBecomesAComment) {
  const std::string waiver =
      "waiver mine\nreason Known.\nwhen cuu\npaths cursor\nshare 90%\nseed a\n";
  Write("a", "gridcheck-seed 1\nsize 1x2\nprint \"a\"\ncuu 1");
  Write("quirky.subject", "gridcheck-subject 1\n" + waiver);
  ASSERT_THAT(Record({kCuuIdleWhilePending}, 100), Exits(0));
  EXPECT_THAT(Text("quirky.subject"), testing::EndsWith(waiver));
  EXPECT_THAT(Run({kCuuIdleWhilePending, Turning(OpKind::kCuu, Op::Of(OpKind::kCuu))}),
              Exits(2, "regression: CUU"));
  Record({});
  EXPECT_THAT(Text("quirky.subject"), HasSubstr("# waiver mine\n# reason Known.\n"));
}

TEST_P(Recorded, ALineOfAWaiverForACrashGoesStale) {
  Write("quirky.subject",
        "gridcheck-subject 1\nwaiver dies\nreason Known.\nwhen el if arg1 == 3\nwhen ech\npaths "
        "crash\n"
        "share 100%\npin size 1x1\npin el 3\n");
  EXPECT_THAT(Run({ThrowingAt(IsEl3)}), Exits(1, "the line `when ech` of waiver dies is stale"));
  const When is_ech = [](const Op& op, const State& /*state*/) { return op.kind == OpKind::kEch; };
  EXPECT_THAT(Run({ThrowingAt(IsEl3), ThrowingAt(is_ech)}), Exits(0));
  EXPECT_THAT(Run(Quirks()), Exits(1, "the pinned seed of waiver dies passes"));
}

INSTANTIATE_TEST_SUITE_P(Of, Recorded, testing::Values(Before::kRecord));

TEST(Record, ReadsWhatItWritesAndNamesABadLine) {
  const Record record = {Policy{.sd_zero_scrolls = true},
                         Scope{Field::kText, Field::kPendingWrap},
                         {OpKind::kPrint, OpKind::kCuu},
                         {{"grid",
                           {{{4, 3}, 2}, {Op::Print("a # b"), Op::Of(OpKind::kCuu, 2)}},
                           {{-1, {{{"crash", ""}}}},
                            {1, {{{"cursor.row", "1"}, {"pen.link", "\"; x\""}}, true, true}}},
                           "a b.seed"}}};
  EXPECT_EQ(ParseRecord(FormatRecord(record), "r").value(), record);
  EXPECT_EQ(ParseRecord("\uFEFFgridcheck-record 1\r\nCASE grid 4x3 2\r\n", "r")->tapes.size(), 1);
  EXPECT_THAT(std::string(ParseRecord("gridcheck-record 1\ncase grid 4x3 2\ncr\ndiffers a", "r")
                              .status()
                              .message()),
              StartsWith("r:4: expected `differs PATH VALUE...`"));
}

}  // namespace
}  // namespace gridcheck
