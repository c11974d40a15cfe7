#include <gmock/gmock.h>
#include <unistd.h>

#include <filesystem>

#include "model/base/cat.h"
#include "properties/internal/checks/telltales.h"
#include "properties/internal/probes/tiny_case.h"
#include "properties/internal/subjects/model/quirky_terminal.h"
#include "properties/internal/triage/oddities.h"
#include "properties/internal/triage/rule_book.h"
#include "reports/internal/finding_order.h"
#include "reports/internal/reports.h"

namespace gridcheck {
namespace {

// The findings of a run, worst first, as "title [class]".
class Diagnosed : public testing::Test {
 protected:
  ~Diagnosed() override { std::filesystem::remove_all(folder_); }

  std::vector<std::string> Headlines(const Quirk& quirk, std::vector<std::string> ops) {
    return Headlines(QuirkyCore(quirk, std::move(ops)));
  }

  std::vector<std::string> Headlines(const check::Core& core, const std::string& property = "") {
    summary_ =
        check::Run(core, {.property = property, .cases = 300, .jobs = 1, .out = folder_}).summary;
    run_ = ReadManifest(folder_).value();
    std::vector<std::string> headlines;
    for (const Finding* finding : WorstFirst(run_.findings))
      headlines.push_back(Cat(finding->diagnosis.title, " [", ClassOf(*finding), "]"));
    return headlines;
  }

  const std::string folder_ = Cat(testing::TempDir(), "gridcheck-diagnosis-", getpid());
  RunRecord run_;
  std::string summary_;
};

TEST_F(Diagnosed, AHiddenMarginThatManyOpsShowIsOneFinding) {
  const Quirk short_bottom = [](Op op, const State& state) {
    if (op.kind == OpKind::kDecstbm && op.args[1] < 1)
      op.args.Set(1, std::max(state.size.rows - 1, 1));
    return op;
  };
  // On two rows the short margins are refused, which shows at once in the cursor.
  EXPECT_THAT(Headlines(short_bottom, {"decstbm", "cup", "lf", "ri", "il", "dl", "su", "cud"}),
              testing::ElementsAre(testing::StartsWith("DECSTBM gets the bottom margin wrong"),
                                   testing::StartsWith("DECSTBM gets the cursor's row wrong")));
  EXPECT_GE(WorstFirst(run_.findings).at(0)->diagnosis.symptoms.size(), 2U);
  EXPECT_THAT(summary_, testing::HasSubstr("The rule (Margins and cursor moves): \"In DECSTBM and "
                                           "DECSLRM, 0 or nothing is the edge"));
}

TEST_F(Diagnosed, AnIgnoredModeIsOneFinding) {
  const Quirk no_irm = [](const Op& op, const State& /*state*/) {
    return op.kind == OpKind::kIrm ? Op::Of(OpKind::kIrm, 0) : op;
  };
  EXPECT_THAT(Headlines(no_irm, {"irm", "cr", "rep", "cup", "decawm"}),
              testing::ElementsAre(testing::StartsWith("Setting IRM gets the insert mode wrong")));
}

TEST_F(Diagnosed, TwoOpsThatMishandleOneMarginStayTwoFindings) {
  const Quirk stuck = [](const Op& op, const State& state) {
    const bool moves = op.kind == OpKind::kCuu || op.kind == OpKind::kCud;
    return moves && state.margins.top > 0 ? Op::Of(OpKind::kUnknown) : op;
  };
  EXPECT_THAT(Headlines(stuck, {"decstbm", "cup", "cuu", "cud"}),
              testing::IsSupersetOf(
                  {"CUU gets the cursor's row wrong with top and bottom margins [wrong result]",
                   "CUD gets the cursor's row wrong outside the top and bottom margins "
                   "[wrong result]"}));
}

TEST_F(Diagnosed, ClassesComeWorstFirst) {
  const Quirk four_bugs = [](const Op& op, const State& state) {
    if (op.kind == OpKind::kRi && state.cursor.at.row == 2) throw std::runtime_error("no way up");
    if (op.kind == OpKind::kDecsc) return Op::Of(OpKind::kEl, 2);
    if (op.kind == OpKind::kSd && op.args[0] == 0) return Op::Of(OpKind::kSd, 1);
    return op.kind == OpKind::kBs ? Op::Of(OpKind::kCr) : op;
  };
  std::vector<std::string> classes;
  for (const std::string& line : Headlines(four_bugs, {"ri", "decsc", "sd", "bs", "cr", "lf"})) {
    const std::string its = line.substr(line.rfind('['));
    if (classes.empty() || classes.back() != its) classes.push_back(its);
  }
  EXPECT_THAT(classes, testing::ElementsAre("[crash]", "[lost text]", "[wrong result]",
                                            "[terminals differ]"));
  EXPECT_THAT(summary_, testing::HasSubstr("RI crashes the terminal [crash]"));
}

TEST_F(Diagnosed, AHiddenCharacterSetIsPutDownToTheOpThatSpoiltIt) {
  const Quirk one_set = [](const Op& op, const State& /*state*/) {
    return op.kind == OpKind::kG1 ? Op::Of(OpKind::kG0, op.args[0]) : op;
  };
  EXPECT_THAT(Headlines(one_set, {"g0", "g1", "so", "si", "cr"}),
              testing::ElementsAre("Designating G1 gets the character sets wrong [wrong result]"));
  EXPECT_EQ(run_.findings.at(0).diagnosis.op, "g1");
  EXPECT_THAT(run_.findings.at(0).diagnosis.rule, testing::StartsWith("G0 to G3 are each"));
}

TEST_F(Diagnosed, ASequenceThatSwallowsWhatFollowsIsOneFinding) {
  const Quirk stuck = [](const Op& op, const State& state) {
    return state.settings.cursor_shape != 0 ? Op::Of(OpKind::kCut) : op;
  };
  EXPECT_THAT(
      Headlines(stuck, {"decscusr", "cr", "cup", "cuf"}),
      testing::Contains(testing::StartsWith("The parser swallows what follows a CSI sequence with "
                                            "an intermediate, such as DECSCUSR"))
          .Times(1));
}

TEST_F(Diagnosed, SequencesOfOneSyntaxThatArePrintedAreOneFinding) {
  const Quirk no_intermediates = [](const Op& op, const State& /*state*/) {
    return op.kind == OpKind::kDecstr || op.kind == OpKind::kDecscusr ? Op::Print("q") : op;
  };
  EXPECT_THAT(Headlines(no_intermediates, {"decstr", "decscusr", "cr", "cup"}),
              testing::ElementsAre(testing::StartsWith(
                  "The parser prints part of a CSI sequence with an intermediate, such as DECS")));
  EXPECT_THAT(run_.findings.at(0).diagnosis.rule, testing::StartsWith("Parsing follows"));
}

TEST_F(Diagnosed, CrashesAreOneFindingIfOneHandlerSaysTheSame) {
  const Quirk two_bugs = [](const Op& op, const State& /*state*/) {
    const bool erases = op.kind == OpKind::kEd || op.kind == OpKind::kDecsed;
    if ((erases || op.kind == OpKind::kEl) && op.args[0] == 1) throw std::runtime_error("no row");
    return op;
  };
  EXPECT_THAT(Headlines(two_bugs, {"ed", "decsed", "el"}),
              testing::UnorderedElementsAre("ED 1 crashes the terminal [crash]",
                                            "EL 1 crashes the terminal [crash]"));
}

TEST_F(Diagnosed, ACrashIsPutDownToACutOrARestoreOnlyIfItNeedsOne) {
  class Brittle final : public check::Terminal {
   public:
    explicit Brittle(Size size) : core_(size, RiThrows) {}
    void Write(std::string_view bytes) override {
      if (bytes == "\x1b") throw std::runtime_error("a lone escape");
      core_.Write(bytes);
    }
    void Read(check::View& view) override { core_.Read(view); }
    std::string Snapshot() override { return "\x1b"; }

   private:
    static Op RiThrows(const Op& op, const State& /*state*/) {
      if (op.kind == OpKind::kRi) throw std::runtime_error("no way up");
      return op;
    }
    QuirkyTerminal core_;
  };
  check::Core core = QuirkyCore({}, {"ri", "cuf"});
  core.can = {"snapshot"};
  core.make = [](int cols, int rows, int /*history*/) {
    return std::make_unique<Brittle>(Size{cols, rows});
  };
  for (const auto& [property, doing] : {std::pair("chunks", "Cutting the bytes into writes"),
                                        std::pair("snapshot", "Restoring a snapshot")}) {
    EXPECT_THAT(Headlines(core, property),
                testing::IsSupersetOf({Cat(doing, " crashes the terminal [crash]"),
                                       std::string("RI crashes the terminal [crash]")}));
  }
}

TEST_F(Diagnosed, ACrashIsPutDownToTheMarginThatLeadsToIt) {
  // The keypad mode stands for a bottom margin that is off the screen.
  const Quirk unclamped = [](const Op& op, const State& state) {
    if (op.kind == OpKind::kDecstbm && op.args[1] > state.size.rows) {
      return Op::WithText(OpKind::kBytes, WireBytes(op) + "\x1b=");
    }
    if (op.kind == OpKind::kLf && state.settings.application_keypad &&
        state.cursor.at.row == state.size.rows - 1)
      throw std::runtime_error("no such row");
    return op;
  };
  EXPECT_THAT(Headlines(unclamped, {"decstbm", "lf", "cr", "cup"}),
              testing::Contains("DECSTBM gets the bottom margin wrong with a parameter beyond the "
                                "screen, so that LF crashes the terminal [crash]"));
}

TEST_F(Diagnosed, OpsThatTheCoreLacksAreOneLineAndNoFindings) {
  const Quirk lacks_two = [](const Op& op, const State& /*state*/) {
    return op.kind == OpKind::kEch || op.kind == OpKind::kCbt ? Op::Of(OpKind::kUnknown) : op;
  };
  EXPECT_THAT(Headlines(lacks_two, {}), testing::IsEmpty());
  EXPECT_THAT(summary_, testing::ContainsRegex("seen to ignore[^\n]*cbt[^\n]*ech"));
}

TEST_F(Diagnosed, AHiddenShiftThatDecrcKeepsIsPutDownToDecrc) {
  const Quirk keeps_shift = [](const Op& op, const State& state) {
    const bool shifted = state.cursor.charsets.shift != 0;
    return op.kind == OpKind::kDecrc && shifted ? Op::WithText(OpKind::kBytes, "\0338\x0e") : op;
  };
  EXPECT_THAT(Headlines(keeps_shift, {"decrc", "so", "si", "g0", "g1", "cr"}),
              testing::ElementsAre(
                  "DECRC gets the character sets wrong with nothing saved [wrong result]"));
}

TEST_F(Diagnosed, TwoCoresOfOneNameAreEachAskedWhatTheyLack) {
  for (const OpKind lacked : {OpKind::kEch, OpKind::kDch}) {
    const Quirk lacks_one = [&](const Op& op, const State& /*state*/) {
      return op.kind == lacked ? Op::Of(OpKind::kUnknown) : op;
    };
    EXPECT_THAT(Headlines(lacks_one, {}), testing::IsEmpty());
    EXPECT_THAT(summary_, testing::ContainsRegex(Cat("seen to ignore[^\n]*", NameOf(lacked))));
  }
}

TEST_F(Diagnosed, AFaultOfTheFreshTerminalHidesNoOther) {
  class NeverWraps final : public check::Terminal {
   public:
    explicit NeverWraps(Size size) : core_(size, BsIsCr) {}
    void Write(std::string_view bytes) override { core_.Write(bytes); }
    void Read(check::View& view) override {
      core_.Read(view);
      view.SetFlag("autowrap", false);
    }

   private:
    static Op BsIsCr(const Op& op, const State& /*state*/) {
      return op.kind == OpKind::kBs ? Op::Of(OpKind::kCr) : op;
    }
    QuirkyTerminal core_;
  };
  check::Core core = QuirkyCore({}, {"bs", "cr", "lf"});
  core.shows.emplace_back("autowrap");
  core.make = [](int cols, int rows, int /*history*/) {
    return std::make_unique<NeverWraps>(Size{cols, rows});
  };
  EXPECT_THAT(Headlines(core), testing::UnorderedElementsAre(
                                   testing::StartsWith("Starting a terminal gets the autowrap"),
                                   testing::StartsWith("BS gets the cursor's column")));
}

TEST_F(Diagnosed, APolicyIsPutDownToTheOpThatFollowsIt) {
  const Quirk keeps_origin = [](const Op& op, const State& state) {
    const bool matters = op.kind == OpKind::kDecrc && state.cursor.origin_mode && !state.saved[0];
    return matters ? Op::WithText(OpKind::kBytes, "\0338\x1b[?6h") : op;
  };
  EXPECT_THAT(Headlines(keeps_origin, {"decrc", "decom", "decstbm"}),
              testing::Contains(testing::AllOf(testing::StartsWith("DECRC gets the origin mode"),
                                               testing::EndsWith("[terminals differ]"))));
}

TEST_F(Diagnosed, AnEverydayBugComesBeforeACrashOnAnAbsurdCountAndHasAnOrdinarySeed) {
  const Quirk two_bugs = [](const Op& op, const State& state) {
    if (op.kind == OpKind::kCub && op.args[0] > 30'000) throw std::runtime_error("too far");
    return op.kind == OpKind::kCpr && state.cursor.pending_wrap ? Op::Of(OpKind::kCuf) : op;
  };
  EXPECT_THAT(Headlines(two_bugs, {"cub", "cpr", "cr"}),
              testing::ElementsAre(testing::StartsWith("CPR loses the pending wrap"),
                                   testing::StartsWith("CUB crashes the terminal with a huge")));
  const std::vector<const Finding*> findings = WorstFirst(run_.findings);
  EXPECT_EQ(findings.at(0)->seed.test_case, TinyCase(R"(size 2x1 | print "ab" | cpr)").value());
  EXPECT_TRUE(findings.at(1)->diagnosis.far_fetched);
}

TEST(Telltales, EachShowsItsThingInTheTextOrTheCursor) {
  const Scope shown = {Field::kText, Field::kCursor, Field::kBold};
  const std::pair<const char*, const char*> spoilers[] = {
      {"pen", "sgr 1"},
      {"margins.bottom", "decstbm 1 2"},
      {"margins.top", "decstbm 2"},
      {"margins.left", "declrmm on | decslrm 2"},
      {"margins.right", "declrmm on | decslrm 1 2"},
      {"cursor.origin_mode", "decom on"},
      {"modes.left_right_mode", "declrmm on"},
      {"tab_stops", "size 20x3 | cuf | hts | cr"},
      {"saved.saved_cursor", "cuf | decsc | cr"},
      {"hidden_screen.hidden_screen", R"(print "a" | cr | alt47 on)"},
      {"cursor.charsets", "g0 graphics"},
      {"cursor.charsets", "g1 graphics"},
      {"cursor.charsets", "g3 graphics"},
      {"modes.insert_mode", "irm on"},
      {"modes.autowrap", "decawm off"},
      {"modes.newline_mode", "lnm on"},
      {"modes.reverse_wrap", "reverse-wrap on"}};
  const std::vector<Telltale> telltales = TelltalesFor({}, shown);
  for (const auto& [path, steps] : spoilers) {
    const Case spoilt = TinyCase(steps).value();
    const auto tells = [&, prefix = std::string(path)](const Telltale& one) {
      const auto after = [&](Case start) {
        for (const auto* more : {&one.setup, &one.telling})
          start.steps.insert(start.steps.end(), more->begin(), more->end());
        return EndState(start, Policy());
      };
      return one.thing.Path().starts_with(prefix) &&
             !Same(after({spoilt.config}), after(spoilt), shown);
    };
    EXPECT_TRUE(std::ranges::any_of(telltales, tells)) << steps;
  }
  EXPECT_THAT(TelltalesFor({}, Scope::All()), testing::IsEmpty());
}

TEST(Oddities, TellWhatProgramsSendFromWhatTheyDoNot) {
  const std::pair<const char*, int> cases[] = {
      {R"(sgr 91 | print "中" | cup 999 999 | decstbm 2 3)", 0},
      {R"(bytes "\e[01;31m" | bytes "\e]0;a\x07")", 0},
      {"decaln", 1},
      {"cuf 0", 1},
      {R"(print "a\u{301}\u{301}\u{301}\u{301}")", 1},
      {"size 1x2", 2},
      {"cuf 2147483648", 2},
      {"sgr 40:", 2},
      {R"(bytes "\e[1;1;1H")", 2},
      {R"(bytes "\e[;H")", 0},
      {R"(bytes "\xff")", 2},
      {R"(bytes "\e]8;;;" | ind)", 2}};
  for (const auto& [steps, remoteness] : cases)
    EXPECT_EQ(RemotenessOf(TinyCase(steps).value()), remoteness) << steps;
}

TEST(RuleBook, EveryIdHasItsAnchorInTheDocs) {
  for (const std::string_view id : RuleIdsInUse()) EXPECT_NE(QuoteRule(id).text, "") << id;
}

TEST(RuleBook, QuotesTheRuleOfWhatDiffers) {
  const auto rule_of = [](std::string_view steps, Field field = Field::kCursor) {
    const Case test_case = TinyCase(steps).value();
    const int last = static_cast<int>(test_case.steps.size()) - 1;
    return RuleOfStep(test_case, last, {.field = field}, {});
  };
  EXPECT_EQ(rule_of("cr").text,
            "CR: To the left margin; from left of it to column 0, unless DECOM is set.");
  EXPECT_EQ(rule_of("deckpam").text, "The keypad. DECKPAM and DECKPNM set and reset mode 66.");
  EXPECT_EQ(rule_of(R"(bytes "\e[2L")").section, "Scrolling and editing");
  EXPECT_TRUE(rule_of("sd 0").contested);
  EXPECT_FALSE(rule_of("sd 1").contested);
  using testing::HasSubstr;
  EXPECT_THAT(rule_of(R"(print "abcde" | cup | dch)", Field::kSoftWrap).text,
              HasSubstr("a DCH that acts clear the mark"));
  EXPECT_THAT(rule_of("sgr 40:", Field::kBackground).text, HasSubstr("sub-parameters is skipped"));
  EXPECT_THAT(rule_of(R"(print "abcd" | cpr)", Field::kCursorReport).text,
              HasSubstr("whatever the flag"));
  EXPECT_THAT(rule_of("lf | alt1049 on").text, HasSubstr("The cursor and the margins carry over"));
  EXPECT_THAT(rule_of(R"(print "abcd" | alt1049 on)", Field::kPendingWrap).text,
              HasSubstr("Cleared: "));
  EXPECT_THAT(rule_of(R"(link ";x:a" | lf)", Field::kLinks).text, HasSubstr("part of the pen"));
}

}  // namespace
}  // namespace gridcheck
