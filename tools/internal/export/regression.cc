#include "tools/internal/export/regression.h"

#include <algorithm>

#include "absl/strings/ascii.h"
#include "model/base/cat.h"
#include "model/base/text.h"
#include "properties/internal/probes/tiny_case.h"
#include "properties/internal/triage/diagnosis.h"
#include "reports/internal/phrases.h"
#include "reports/internal/reports.h"
#include "reports/internal/reproduce.h"

namespace gridcheck {
namespace {

// More would only be more to fill in.
constexpr size_t kMostDetails = 4;

template <typename Rows>
std::vector<std::string> TextOfRows(const Rows& rows) {
  std::vector<std::string> texts;
  texts.reserve(rows.size());
  for (const Row& row : rows) texts.push_back(RowText(row));
  return texts;
}

std::string TestNameOf(const Seed& seed) {
  std::string name = seed.finding.empty() ? seed.property : seed.finding.substr(0, 60);
  for (char& c : name) c = absl::ascii_isalnum(c) ? absl::ascii_tolower(c) : '_';
  return absl::ascii_isalpha(name[0]) ? name : "seed_" + name;
}

// What the property holds the subject to.
absl::StatusOr<State> ExpectedState(Case writes, Oracle oracle, SafeJudge& judge) {
  if (oracle == Oracle::kModel) return EndState(writes, judge.judge().policy());
  std::vector<Op> plain;
  for (const Op& step : writes.steps) {
    const bool joins = oracle == Oracle::kOneWrite && step.kind == OpKind::kBytes &&
                       !plain.empty() && plain.back().kind == OpKind::kBytes;
    if (joins) {
      plain.back().text += step.text;
    } else if (step.kind != OpKind::kSnapshot || oracle == Oracle::kOneWrite) {
      plain.push_back(step);
    }
  }
  writes.steps = std::move(plain);
  ASSIGN_OR_RETURN(const std::optional<State> state, judge.EndStateOf(writes));
  return state ? *state : EndState(writes, judge.judge().policy());
}

// With no failing subject to ask, the seed's own words tell what it is about.
std::vector<Difference> PointsOfSeed(const Seed& seed, const State& expected, Case writes,
                                     const Policy& policy, Scope scope) {
  Scope named;
  for (const Expectation& expectation : seed.expectations) {
    named =
        Scope::Where([&](Field one) { return named.Has(one) || NeedsOf(expectation).Has(one); });
  }
  if (!writes.steps.empty()) writes.steps.pop_back();
  State before = EndState(writes, policy);
  before.cursor.pending_wrap = !expected.cursor.pending_wrap;
  std::vector<Difference> points = Diff(expected, before, scope);
  for (Difference& point : Diff(expected, EndState({writes.config}, policy), scope)) {
    if (std::ranges::count(points, point.Path(), &Difference::Path) == 0)
      points.push_back(std::move(point));
  }
  std::erase_if(points, [&](const Difference& point) {
    return !(point.field && named.Has(*point.field)) && !seed.finding.ends_with(point.Path()) &&
           !(point.row >= 0 && seed.finding.ends_with(point.Label()));
  });
  return points;
}

void Expect(const Difference& difference, const State& expected, ExportedTest& test) {
  const bool text = !difference.field || difference.field == Field::kText;
  const Answer* reply = expected.replies.empty() ? nullptr : &expected.replies.back();
  if (difference.area == Area::kScreen && text) {
    test.screen_at_fault = true;
  } else if (difference.area == Area::kHistory && text) {
    test.history = TextOfRows(expected.history);
  } else if (difference.area == Area::kCursor && difference.field == Field::kCursor) {
    test.cursor_at_fault = true;
  } else if ((difference.field == Field::kReplies || difference.field == Field::kCursorReport) &&
             reply != nullptr && !reply->bytes.empty()) {
    test.last_reply = reply->bytes;
  } else if (test.details.size() < kMostDetails) {
    test.details.emplace_back(difference.Path(), difference.expected);
  }
}

std::vector<std::string> NotesOn(const Finding& finding, const Judge& judge) {
  const Seed& seed = finding.seed;
  std::vector<std::string> notes;
  if (finding.witness.differences.empty()) {
    for (const std::string& comment : seed.comments)
      notes.push_back(Printable(std::string(absl::StripAsciiWhitespace(comment))));
  } else {
    notes = ExplanationOf(finding);
    notes.insert(notes.begin(),
                 {Printable(finding.diagnosis.title) + ".",
                  Printable(Cat("In ", judge.info().name, " ", judge.info().version, ", ",
                                InWords(finding.witness, seed.test_case), "."))});
  }
  const Config& config = seed.test_case.config;
  if (config.history_limit != kDefaultHistory)
    notes.push_back(Cat("The scrollback must keep ", CountOf(config.history_limit, "row"), "."));
  if (config.cluster_limit != kMaxClusterLength)
    notes.push_back(Cat("A cell must keep ", CountOf(config.cluster_limit, "code point"), "."));
  return notes;
}

}  // namespace

absl::StatusOr<ExportedTest> ExportTest(const Seed& seed, const Verdict& verdict,
                                        SafeJudge& judge) {
  const Judge& facts = judge.judge();
  const Oracle oracle = facts.spec().oracle;
  if (oracle == Oracle::kOther)
    return BadInput("the property ", seed.property, " judges more than a terminal's state");
  if (!seed.earlier.empty())
    return BadInput("it needs earlier cases in the same process, which a test cannot hold");
  Finding finding = {.seed = seed, .witness = verdict.witness, .oracle = oracle};
  std::optional<Cause> cause;
  if (verdict.violated()) {
    ASSIGN_OR_RETURN(finding.trace, judge.TraceOf(seed.test_case, verdict));
    ASSIGN_OR_RETURN(cause, CauseFinder(judge).Find(EndingAt(seed.test_case, verdict.witness)));
  }
  Diagnose(finding, facts, cause);

  ExportedTest test = {TestNameOf(seed), NotesOn(finding, facts), AsWrites(finding),
                       facts.policy()};
  const Scope scope = facts.scope();
  ASSIGN_OR_RETURN(const State expected, ExpectedState(test.test_case, oracle, judge));
  if (scope.Has(Field::kText)) test.screen = TextOfRows(expected.screen);
  if (scope.Has(Field::kCursor)) test.cursor = expected.cursor.at;
  std::vector<Difference> points;
  bool text_differs = false;  // Cells can differ in ways that their row's text does not show.
  if (!verdict.violated()) {
    points = PointsOfSeed(seed, expected, test.test_case, facts.policy(), scope);
    if (scope.Has(Field::kHistory) && !expected.history.empty())
      test.history = TextOfRows(expected.history);
  } else if (verdict.witness.IsBreakdown()) {
    test.screen_at_fault = false;
  } else {
    ASSIGN_OR_RETURN(std::optional<State> actual, judge.EndStateOf(test.test_case));
    if (actual) points = Diff(expected, *actual, scope);
    if (actual && points.empty() && oracle == Oracle::kNeverRestored) {
      test.test_case.steps.push_back(Op::Of(OpKind::kSnapshot));
      ASSIGN_OR_RETURN(actual, judge.EndStateOf(test.test_case));
      if (actual) points = Diff(expected, *actual, scope);
    }
    if (actual && points.empty())
      return BadInput("its failure does not show when the state is read only at the end");
    test.screen_at_fault = test.cursor_at_fault = false;
    text_differs = actual && TextOfRows(actual->screen) != TextOfRows(expected.screen);
  }
  for (const Difference& point : points) Expect(point, expected, test);
  // What else went wrong in the same step is no part of the test, where the text already shows it.
  if (verdict.violated() && (text_differs || test.history)) test.details.clear();
  return test;
}

}  // namespace gridcheck
