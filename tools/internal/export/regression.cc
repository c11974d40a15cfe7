#include "tools/internal/export/regression.h"

#include <algorithm>
#include <utility>

#include "absl/strings/ascii.h"
#include "model/base/cat.h"
#include "model/base/text.h"
#include "properties/internal/probes/tiny_case.h"
#include "properties/internal/triage/diagnosis.h"
#include "reports/internal/phrases.h"
#include "reports/internal/reports.h"
#include "reports/internal/reproduce.h"
#include "shrinkers/internal/long_case.h"
#include "tools/internal/export/hosted.h"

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

std::string LastReplyOf(const State& state) {
  return state.replies.empty() ? "" : state.replies.back().bytes;
}

// A difference, and the key of the test that shows it: "screen", "history", "cursor", "last_reply",
// or else its own path.
struct Point {
  std::string key;
  Difference difference;
};
using Points = std::vector<Point>;

bool HasKey(const Points& points, const std::string& key) {
  return std::ranges::count(points, key, &Point::key) > 0;
}

Points PointsBetween(const State& right, const State& other, Scope scope) {
  // Cells can differ in ways that their row's text does not show.
  const bool screen = TextOfRows(right.screen) != TextOfRows(other.screen);
  const bool history = TextOfRows(right.history) != TextOfRows(other.history);
  const bool reply = LastReplyOf(right) != LastReplyOf(other) &&
                     (right.replies.empty() || !LastReplyOf(right).empty());
  Points points;
  for (Difference& one : Diff(right, other, scope)) {
    const bool answer = one.field == Field::kReplies || one.field == Field::kCursorReport;
    std::string key = one.area == Area::kScreen && screen                        ? "screen"
                      : one.area == Area::kHistory && history                    ? "history"
                      : one.area == Area::kCursor && one.field == Field::kCursor ? "cursor"
                      : answer && reply                                          ? "last_reply"
                                                                                 : one.Path();
    points.push_back({std::move(key), std::move(one)});
  }
  return points;
}

// The same bytes in as few writes as can be, or with no restore.
Case Plainly(const Case& writes, Oracle oracle) {
  Case plain = {writes.config};
  for (const Op& step : writes.steps) {
    if (oracle == Oracle::kOneWrite ? plain.steps.empty() || !JoinStep(step, plain.steps.back())
                                    : step.kind != OpKind::kSnapshot) {
      plain.steps.push_back(step);
    }
  }
  return plain;
}

// What a test sends, and the points that it checks beside the screen and the cursor.
struct TestPlan {
  Case writes;
  Points wrong;
  Points twin_wrong;  // Where the subject is wrong when fed the other way too, from another fault.
};

// Of the ways to feed the subject that a property compares, the one that goes wrong. That may be
// the plain one. `ours` are the points on which our core rightly differs, which no test insists on.
absl::StatusOr<TestPlan> PlanFailingTest(const Case& writes, const State& right, const Points& ours,
                                         SafeJudge& judge) {
  const Oracle oracle = judge.judge().spec().oracle;
  const Scope scope = judge.judge().scope();
  std::vector<Case> ways = {writes};
  if (oracle != Oracle::kModel) ways.push_back(Plainly(writes, oracle));
  if (oracle == Oracle::kNeverRestored) {
    ways.insert(ways.begin() + 1, writes)->steps.push_back(Op::Of(OpKind::kSnapshot));
  }
  std::vector<State> states;
  for (const Case& way : ways) {
    ASSIGN_OR_RETURN(std::optional<State> state, judge.EndStateOf(way));
    if (!state) return TestPlan{way};
    states.push_back(*std::move(state));
  }
  std::optional<TestPlan> second_best;
  for (size_t way = 0; way < ways.size(); ++way) {
    const State& twin = oracle == Oracle::kModel ? right
                        : way + 1 < ways.size()  ? states.back()
                                                 : states.front();
    const Points apart = PointsBetween(twin, states[way], scope);
    TestPlan plan = {ways[way], PointsBetween(right, states[way], scope),
                     PointsBetween(right, twin, scope)};
    std::erase_if(plan.wrong, [&](const Point& one) {
      return !HasKey(apart, one.key) || HasKey(ours, one.key);
    });
    if (!second_best && !plan.wrong.empty()) second_best = {plan.writes, plan.wrong};
    std::erase_if(plan.wrong, [&](const Point& one) { return HasKey(plan.twin_wrong, one.key); });
    if (!plan.wrong.empty()) return plan;
  }
  if (second_best) return *second_best;
  return absl::NotFoundError("its failure does not show when the state is read only at the end");
}

// With no failing subject to ask, the seed's own words tell what it is about.
Points PointsOfSeed(const Seed& seed, const State& right, Case writes, const Policy& policy,
                    Scope scope) {
  Scope named;
  for (const Expectation& expectation : seed.expectations) {
    named =
        Scope::Where([&](Field one) { return named.Has(one) || NeedsOf(expectation).Has(one); });
  }
  if (!writes.steps.empty()) writes.steps.pop_back();
  State before = EndState(writes, policy);
  before.cursor.pending_wrap = !right.cursor.pending_wrap;
  Points points = PointsBetween(right, before, scope);
  for (Point& point : PointsBetween(right, EndState({writes.config}, policy), scope)) {
    if (!HasKey(points, point.key)) points.push_back(std::move(point));
  }
  std::erase_if(points, [&](const Point& point) {
    const Difference& one = point.difference;
    return !(one.field && named.Has(*one.field)) && !seed.finding.ends_with(one.Path()) &&
           !(one.row >= 0 && seed.finding.ends_with(one.Label()));
  });
  if (scope.Has(Field::kHistory) && !right.history.empty()) points.push_back({"history"});
  points.insert(points.end(), {{"screen"}, {"cursor"}});
  return points;
}

void Expect(const Points& points, const State& right, ExportedTest& test) {
  for (const auto& [key, difference] : points) {
    if (key == "screen") {
      test.screen_at_fault = true;
    } else if (key == "history") {
      test.history = TextOfRows(right.history);
    } else if (key == "cursor") {
      test.cursor_at_fault = true;
    } else if (key == "last_reply") {
      test.last_reply = LastReplyOf(right);
    } else if (test.details.size() < kMostDetails) {
      test.details.push_back(difference);
    }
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
    ASSIGN_OR_RETURN(cause, FindCause(judge, EndingAt(seed.test_case, verdict.witness)));
  }
  Diagnose(finding, facts, cause);

  ExportedTest test = {TestNameOf(seed), {}, AsWrites(finding), facts.policy()};
  if (IsOfHost(oracle)) {
    test.notes = NotesOn(finding, facts);
    RETURN_IF_ERROR(FillHostedTest(finding, test));
    return test;
  }
  // A subject that is held against itself may obey more than it declares.
  if (oracle != Oracle::kModel) test.policy.lacking = {};
  const Scope scope = facts.scope();
  State right = EndState(test.test_case, test.policy);
  ASSIGN_OR_RETURN(const OpenedSubject core, OpenSubject("core"));
  ASSIGN_OR_RETURN(const State of_core, EndState(test.test_case, *core.subject));
  // The model does not spell an answer about the pen.
  if (!right.replies.empty() && right.replies.back().rendition) {
    right.replies.back().bytes = LastReplyOf(of_core);
  }
  Points ours = PointsBetween(right, of_core, scope & core.subject->info().scope);

  absl::StatusOr<TestPlan> plan = TestPlan{test.test_case};
  if (!verdict.violated()) {
    plan->wrong = PointsOfSeed(seed, right, test.test_case, test.policy, scope);
  } else if (!verdict.witness.IsBreakdown() || oracle != Oracle::kModel) {
    plan = PlanFailingTest(test.test_case, right, ours, judge);
  }
  if (absl::IsNotFound(plan.status()) && !ours.empty()) {
    ours.clear();
    plan = PlanFailingTest(test.test_case, right, ours, judge);
    test.notes.emplace_back("What is expected follows this terminal's own policies, not xterm's.");
  }
  RETURN_IF_ERROR(plan.status());
  test.test_case = plan->writes;
  // The witness of a subject that is held against itself may have the wrong result as expected.
  if (verdict.violated() && oracle != Oracle::kModel && !plan->wrong.empty()) {
    finding.witness.differences = {plan->wrong.front().difference};
  }
  const std::vector<std::string> notes = NotesOn(finding, facts);
  test.notes.insert(test.notes.begin(), notes.begin(), notes.end());
  const auto settled = [&](const std::string& key) {
    return !HasKey(ours, key) && !HasKey(plan->twin_wrong, key);
  };
  if (scope.Has(Field::kText) && settled("screen")) test.screen = TextOfRows(right.screen);
  if (scope.Has(Field::kCursor) && settled("cursor")) test.cursor = right.cursor.at;
  Expect(plan->wrong, right, test);
  // What else went wrong in the same step is no part of the test, where the text already shows it.
  if (verdict.violated() && (test.screen_at_fault || test.history)) test.details.clear();
  return test;
}

}  // namespace gridcheck
