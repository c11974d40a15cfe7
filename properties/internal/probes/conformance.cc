#include "properties/internal/probes/conformance.h"

#include <utility>

#include "model/base/cat.h"
#include "model/base/text.h"
#include "properties/internal/probes/policies.h"
#include "properties/internal/probes/tiny_case.h"

namespace gridcheck {
namespace {

struct ConformanceTest {
  Field field;  // The only one compared.
  std::string_view steps;
  std::string_view name;  // Empty for the field's.
  std::string_view hint;
  // Another way to the same field. If it shows, the adapter is right and the core at fault.
  std::string_view otherwise;
};

// Keeps the enumerators from the other files of a unity build.
namespace conformance {
using enum Field;

// Each test also shows that `new` forgot the one before it.
constexpr ConformanceTest kConformanceTests[] = {
    {kText, "size 5x2", "blank screen", "`screen` has one entry for each row, top first."},
    {kText, R"(size 5x2 | print "a\"\\ b" | cr | lf | print "c")", "",
     "Bytes reach the core unchanged, with no CR added to LF; an empty cell is a space."},
    {kText, "size 80x24", "new terminal", "`new` replaces the terminal and sets its size."},
    {kText, R"(cup | print "ab" | bytes "\e[" | bytes "Hc" | bytes "\e[")",
     "sequence across writes", "One parser takes all the writes of a terminal."},
    {kText, R"(print "Hi")", "new parser", "`new` also forgets an unfinished sequence."},
    {kText, R"(bytes "\xC3" | bytes "\xA9")", "character across writes",
     "A write can end inside a character: give the core bytes, or keep one decoder."},
    {kText, R"(print "中a")", "wide text", "A wide character stands once in a row's text."},
    {kText, R"(print "e\u0301a")", "combining text",
     "Marks follow their base, or are composed with it as in NFC."},
    {kText, R"(print "a" | resize 6x4)", "resize", "`resize` keeps the terminal and its text."},
    {kText, R"(print "ab" | snapshot | print "c")", "restore",
     "`restore` feeds the snapshot to a fresh terminal of the same size, which takes over."},
    {kCursor, R"(lf | print "ab")", "", "`cursor` is [row, column], counting from 0."},
    {kCursor, R"(print "abcd")", "cursor at the edge",
     "While a wrap is pending the cursor is on the last column, not past it."},
    {kWidth, R"(print "中a")", "", R"(A wide character is two pieces: ["中",2],["",0].)"},
    {kPendingWrap, R"(print "abcd")"},
    {kSoftWrap, R"(print "abcde")", "", "`wrapped` lists the rows that go on in the next row."},
    {kHistory, R"(print "a" | cr | lf | print "b" | lf | lf | lf)", "", "Oldest row first."},
    {kHistory, "size 4x3 | history 1 | lf | lf | lf | lf", "history limit",
     "`history_limit` promises that no more rows are kept than `new` says."},
    {kHiddenScreen, R"(print "a" | alt1049 on)", "", "", R"(print "a" | alt47 on)"},
    {kMargins, "decstbm 2 3", "", "[top, bottom, left, right], inclusive, counting from 0."},
    {kTabStops, R"(print "ab" | hts)", "", "", "size 20x3 | tbc 3"},
    {kSavedCursor, R"(print "ab" | decsc)", "", "", R"(print "ab" | scosc)"},
    {kCharsets, "g1 graphics | so", "", "", "g0 graphics"},
    {kCursorReport, R"(print "ab" | cpr)", "", "The last answer to CPR, less 1."},
    {kG2G3, "g3 graphics | ls3", "", "`g2_g3` is [G2, G3, shift], with a shift from 0 to 3."},
    {kReplies, R"(print "ab" | cpr | cr | cpr)", "", "All answers since `new`, oldest first."},
    {kProtected, R"(decsca 1 | print "a")", "", "", R"(spa | print "a")"},
    {kTitle, R"(title "a")", "", "", R"(bytes "\e]0;a\x07")"},
    {kCursorShape, "decscusr 4"},
    {kCursorVisible, "decrst 25"},
    {kKeypad, "deckpam", "", "", "decset 66"},
    {kPrivateModes, "decset 1 | decset 2004", "", "", "decset 1"},
    {kModifyOtherKeys, "other-keys 2"},
    {kKeyboardFlags, "kitty-push 1", "", "", "kitty-set 1 1"},
    {kOriginMode, "decom on"},
    {kAutowrap, "decawm off"},
    {kLeftRightMode, "declrmm on"},
    {kInsertMode, "irm on"},
    {kNewlineMode, "lnm on"},
    {kReverseWrap, "reverse-wrap on"},
    {kGraphemeMode, "graphemes on"},
    {kAlternateScreen, "alt1049 on", "", "", "alt47 on"},
    {kForeground, R"(sgr 31 | print "a" | sgr 38;5;200 | print "b" | sgr 38;2;1;2;3 | print "c")",
     "", "", R"(sgr 31 | print "a")"},
    {kBackground, R"(sgr 41 | print "a" | sgr 48;5;200 | print "b" | sgr 48;2;1;2;3 | print "c")",
     "", "", R"(sgr 41 | print "a")"},
    {kUnderlineColor, R"(sgr 4;58;5;200 | print "a")", "", "", R"(sgr 4;58:5:200 | print "a")"},
    {kBold, R"(sgr 1 | print "a")"},
    {kDim, R"(sgr 2 | print "a")"},
    {kItalic, R"(sgr 3 | print "a")"},
    {kBlink, R"(sgr 5 | print "a")"},
    {kInverse, R"(sgr 7 | print "a")"},
    {kInvisible, R"(sgr 8 | print "a")"},
    {kStrike, R"(sgr 9 | print "a")"},
    {kOverline, R"(sgr 53 | print "a")"},
    {kUnderline, R"(sgr 4 | print "a")"},
    {kUnderlineStyle, R"(sgr 4 | print "a" | sgr 4:3 | print "b")"},
    {kLinks, R"(link "id=a;x:b" | print "a")", "", R"(`link` is "ID;URI".)",
     R"(bytes "\e]8;id=a;x:b\x07" | print "a")"},
};
}  // namespace conformance
using conformance::kConformanceTests;

absl::StatusOr<std::string> ProblemWith(Subject& subject, const ConformanceTest& test,
                                        const Case& test_case, const Policy& policy) {
  const Scope scope = subject.info().scope & Scope{test.field, Field::kText, Field::kPen};
  const State expected = EndState(test_case, policy);
  const absl::StatusOr<State> actual = EndState(test_case, subject, {expected}, scope);
  std::string problem;
  if (absl::IsAborted(actual.status())) {
    problem = Cat("the core ", actual.status().message());
  } else if (!actual.ok()) {
    return actual.status();
  } else {
    const std::vector<Difference> differences = Diff(expected, *actual, scope, 1);
    if (differences.empty()) return "";
    problem = Cat(differences[0].Path(), " is ", differences[0].actual, ", expected ",
                  differences[0].expected);
  }
  const Size size = test_case.config.size;
  const std::string setting =
      test.steps.starts_with("size") ? "" : Cat("size ", size.cols, "x", size.rows, " | ");
  return Cat("After ", setting, test.steps, ": ", problem, ".");
}

// Each is tried after some text, and after enough of it to scroll.
constexpr std::string_view kStepsAroundReads[] = {"lf",
                                                  "ri",
                                                  "ind",
                                                  "il",
                                                  "dl",
                                                  "su",
                                                  "sd",
                                                  "ich",
                                                  "dch",
                                                  "ech",
                                                  "el 1",
                                                  "ed",
                                                  "ed 2",
                                                  "ed 3",
                                                  "bs",
                                                  "ht",
                                                  "decaln",
                                                  "cpr",
                                                  "rep",
                                                  "resize 3x4",
                                                  "snapshot",
                                                  "alt1049 on",
                                                  "sgr 41 | el",
                                                  "decsc | lf | decrc",
                                                  R"(print "\u0301")",
                                                  R"(bytes "\e[" | bytes "H")",
                                                  R"(bytes "\xC3" | bytes "\xA9")"};

// The states at the end of the case, with no read before it and with one after every step.
absl::StatusOr<std::string> ProblemWithReads(Subject& subject, const Case& test_case) {
  const absl::StatusOr<State> unread = EndState(test_case, subject);
  if (absl::IsAborted(unread.status())) return "";  // That is for a campaign to report.
  RETURN_IF_ERROR(unread.status());
  Script script;
  script.Begin(test_case.config);
  script.Read(0);
  for (const Op& op : test_case.steps) {
    script.Add(op, 0);
    script.Read(0);
  }
  script.Read(0);
  std::vector<Difference> differences;
  ASSIGN_OR_RETURN(const std::optional<Breakdown> breakdown,
                   subject.Run(script, [&](int /*step*/, Reading& reading) {
                     differences = Diff(*unread, reading.state(), subject.info().scope, 1);
                     return true;
                   }));
  if (breakdown) return Cat("the core broke down only with reads: ", breakdown->message);
  if (differences.empty()) return "";
  return Cat(differences[0].Path(), " is ", differences[0].actual, " if each step was read, and ",
             differences[0].expected, " if none was");
}

absl::StatusOr<std::string> ProblemWithReads(Subject& subject) {
  for (const std::string_view start : {"", R"(print "a" | lf | lf | lf | lf | cr | )"}) {
    for (const std::string_view middle : kStepsAroundReads) {
      const std::string steps = Cat(start, R"(print "abc" | )", middle, R"( | print "d")");
      ASSIGN_OR_RETURN(const Case test_case, TinyCase(steps));
      if (!Takes(subject.info().abilities, test_case)) continue;
      ASSIGN_OR_RETURN(const std::string problem, ProblemWithReads(subject, test_case));
      if (problem.empty()) continue;
      return Cat("After size 4x3 | ", steps, ": ", problem,
                 ". `read` must change nothing, or it hides faults: look for a getter that "
                 "creates, flushes or clears something.");
    }
  }
  return "";
}

}  // namespace

absl::StatusOr<Conformance> CheckConformance(Subject& subject) {
  // A core may store colours, marks and tab stops in another form.
  ASSIGN_OR_RETURN(const ProbeResult probed, Probe(subject));
  std::string failures;
  std::string findings;
  int applied = 0;
  int passed = 0;
  const auto count = [&](std::string_view name, const std::string& problem) {
    ++applied;
    passed += problem.empty() ? 1 : 0;
    if (!problem.empty()) failures += Cat("FAILED ", name, "\n  ", problem, "\n");
  };
  for (const ConformanceTest& test : kConformanceTests) {
    ASSIGN_OR_RETURN(const Case test_case, TinyCase(test.steps));
    const SubjectInfo& info = subject.info();
    if (!info.scope.Has(test.field) || !Takes(info.abilities, test_case)) continue;
    ASSIGN_OR_RETURN(std::string problem, ProblemWith(subject, test, test_case, probed.policy));
    if (!problem.empty() && !test.otherwise.empty()) {
      ASSIGN_OR_RETURN(const Case other, TinyCase(test.otherwise));
      ASSIGN_OR_RETURN(const std::string also, ProblemWith(subject, test, other, probed.policy));
      std::string bytes;
      for (const Op& op : test_case.steps) AppendBytes(op, bytes);
      if (also.empty()) {
        findings += Cat("A finding in the core, with the bytes ", Quote(bytes), ":\n  ",
                        std::exchange(problem, ""), "\n");
      }
    }
    if (!problem.empty())
      problem += Cat(" ", test.hint.empty() ? "Report it, or leave it out of `shows`." : test.hint);
    count(test.name.empty() ? NameOf(test.field) : test.name, problem);
  }
  ASSIGN_OR_RETURN(const std::string problem, ProblemWithReads(subject));
  count("read changes nothing", problem);
  return Conformance{applied > 0 && passed == applied,
                     Cat(failures, findings, passed, " of ", applied, " tests passed\n"), findings};
}

absl::Status RequireConformance(Subject& subject, std::string* findings) {
  ASSIGN_OR_RETURN(const Conformance conformance, CheckConformance(subject));
  if (findings != nullptr) *findings = conformance.findings;
  if (conformance.passed) return absl::OkStatus();
  return absl::FailedPreconditionError(Cat(Printable(subject.info().name),
                                           " does not show what it says that it does:\n",
                                           conformance.summary));
}

}  // namespace gridcheck
