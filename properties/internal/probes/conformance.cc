#include "properties/internal/probes/conformance.h"

#include "model/base/cat.h"
#include "properties/internal/probes/policies.h"
#include "properties/internal/probes/tiny_case.h"

namespace gridcheck {
namespace {

struct ConformanceTest {
  Field field;  // The only one compared.
  std::string_view steps;
  std::string_view name;  // Empty for the field's.
  std::string_view hint;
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
    {kText, R"(print "ab" | bytes "\e[" | bytes "Hc" | bytes "\e[")", "sequence across writes",
     "One parser takes all the writes of a terminal."},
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
    {kHiddenScreen, R"(print "a" | alt1049 on)"},
    {kMargins, "decstbm 2 3", "", "[top, bottom, left, right], inclusive, counting from 0."},
    {kTabStops, R"(print "ab" | hts)"},
    {kSavedCursor, R"(print "ab" | decsc)"},
    {kCharsets, "g1 graphics | so"},
    {kCursorReport, R"(print "ab" | cpr)", "", "The last answer to CPR, less 1."},
    {kOriginMode, "decom on"},
    {kAutowrap, "decawm off"},
    {kLeftRightMode, "declrmm on"},
    {kInsertMode, "irm on"},
    {kNewlineMode, "lnm on"},
    {kReverseWrap, "reverse-wrap on"},
    {kGraphemeMode, "graphemes on"},
    {kAlternateScreen, "alt1049 on"},
    {kForeground, R"(sgr 31 | print "a" | sgr 38;5;200 | print "b" | sgr 38;2;1;2;3 | print "c")"},
    {kBackground, R"(sgr 41 | print "a" | sgr 48;5;200 | print "b" | sgr 48;2;1;2;3 | print "c")"},
    {kUnderlineColor, R"(sgr 4;58;5;200 | print "a")"},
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
    {kLinks, R"(link "id=a;x:b" | print "a")", "", R"(`link` is "ID;URI".)"},
};
}  // namespace conformance
using conformance::kConformanceTests;

absl::StatusOr<std::string> ProblemWith(Subject& subject, const ConformanceTest& test,
                                        const Case& test_case, const Policy& policy) {
  const absl::StatusOr<State> actual = EndState(test_case, subject);
  std::string problem;
  if (absl::IsAborted(actual.status())) {
    problem = Cat("the core broke down: ", actual.status().message());
  } else if (!actual.ok()) {
    return actual.status();
  } else {
    const Scope scope = subject.info().scope & Scope{test.field, Field::kText, Field::kPen};
    const std::vector<Difference> differences =
        Diff(EndState(test_case, policy), *actual, scope, 1);
    if (differences.empty()) return "";
    problem = Cat(differences[0].Path(), " is ", differences[0].actual, ", expected ",
                  differences[0].expected);
  }
  const Size size = test_case.config.size;
  const std::string setting =
      test.steps.starts_with("size") ? "" : Cat("size ", size.cols, "x", size.rows, " | ");
  return Cat("After ", setting, test.steps, ": ", problem, ". ",
             test.hint.empty() ? "Report it, or leave it out of `shows`." : test.hint);
}

}  // namespace

absl::StatusOr<Conformance> CheckConformance(Subject& subject) {
  // A core may store colours, marks and tab stops in another form.
  ASSIGN_OR_RETURN(const ProbeResult probed, Probe(subject));
  std::string failures;
  int applied = 0;
  int passed = 0;
  for (const ConformanceTest& test : kConformanceTests) {
    ASSIGN_OR_RETURN(const Case test_case, TinyCase(test.steps));
    const SubjectInfo& info = subject.info();
    if (!info.scope.Has(test.field) || !Takes(info.abilities, test_case)) continue;
    ASSIGN_OR_RETURN(std::string problem, ProblemWith(subject, test, test_case, probed.policy));
    ++applied;
    passed += problem.empty() ? 1 : 0;
    if (problem.empty()) continue;
    failures +=
        Cat("FAILED ", test.name.empty() ? NameOf(test.field) : test.name, "\n  ", problem, "\n");
  }
  return Conformance{applied > 0 && passed == applied,
                     Cat(failures, passed, " of ", applied, " tests passed\n")};
}

}  // namespace gridcheck
