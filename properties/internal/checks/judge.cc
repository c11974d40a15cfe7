#include "properties/internal/checks/judge.h"

#include <algorithm>
#include <set>
#include <tuple>
#include <utility>

#include "model/base/cat.h"
#include "model/base/text.h"
#include "properties/internal/checks/lockstep.h"

namespace gridcheck {
namespace {

absl::StatusOr<Verdict> MeetsInWorker(Subject* const& subject, const Case& test_case,
                                      const std::vector<Expectation>& all) {
  const std::vector<Op>& steps = test_case.steps;
  std::vector<const Expectation*> expectations;
  Script script;
  script.Begin(test_case.config);
  int step = 0;
  for (const Expectation& expectation : all) {
    if (!subject->info().scope.HasAll(NeedsOf(expectation))) continue;
    for (; step < expectation.after_steps; ++step) script.Add(steps[step], step);
    script.Read(step - 1);
    expectations.push_back(&expectation);
  }
  auto next = expectations.begin();
  return Play(*subject, script, [&](int after, Reading& reading) -> std::optional<Witness> {
    const std::optional<Difference> difference = Unmet(**next++, reading.state());
    if (!difference) return std::nullopt;
    return Witness{after, {*difference}};
  });
}

absl::StatusOr<std::vector<WrongWidth>> SurveyInWorker(Property* const& property,
                                                       const Case& failing) {
  return property->Survey(failing);
}

// Makes `failure` the ruling's verdict.
void Convict(const Failure& failure, Ruling& ruling) {
  ruling.verdict.outcome = Outcome::kViolated;
  ruling.verdict.witness = failure.witness;
  ruling.verdict.witness.step = OriginOf(failure.witness.step, failure.left_out);
}

std::string ToleratedInWords(const Failure& shift) {
  const Witness& witness = shift.witness;
  const std::string_view what = witness.shift == Shift::kFix      ? "fixed"
                                : witness.shift == Shift::kChange ? "changed, as allowed"
                                                                  : "in both builds";
  return Cat(what, ": ", witness.differences.front().Shape(), " after ",
             witness.step < 0 ? "no op" : NameOf(shift.test_case.steps[witness.step].kind));
}

}  // namespace

absl::StatusOr<std::unique_ptr<Judge>> Judge::Open(const JudgeOptions& options) {
  ASSIGN_OR_RETURN(const PropertySpec* spec, FindProperty(options.property));
  ASSIGN_OR_RETURN(auto subjects, TestedSubjects::Open(options, /*isolated=*/false));
  return Open(std::move(subjects), *spec);
}

absl::StatusOr<std::unique_ptr<Judge>> Judge::Open(std::shared_ptr<TestedSubjects> subjects,
                                                   const PropertySpec& spec) {
  const JudgeOptions& options = subjects->options();
  if (options.against && !spec.blames_step) {
    return BadInput("--against does not apply to the property ", spec.name);
  }
  subjects->ForgetWorker();
  Pairing pairing = {subjects->tested().subject.get(), subjects->policy(), subjects->scope()};
  std::unique_ptr<Judge> judge(new Judge(std::move(subjects), spec));
  judge->grid_ = std::make_unique<Lockstep>(pairing);
  pairing.counts = options.counts;
  ASSIGN_OR_RETURN(judge->alone_, spec.make(pairing));
  if (judge->subjects_->other() != nullptr) {
    ASSIGN_OR_RETURN(judge->gate_, BaseGate::Open(*judge->subjects_, spec, *judge->alone_));
  }
  return judge;
}

std::span<const Waiver> Judge::waivers() const {
  return gate_ ? std::span<const Waiver>() : subjects_->tested().waivers;
}

std::string Judge::Lack(const Case& test_case) const {
  const bool limited = test_case.config.history_limit != kDefaultHistory;
  if (limited && !abilities().history_limit && scope().Has(Field::kHistory))
    return "a history limit";
  return abilities().Lack(test_case);
}

std::optional<Verdict> Judge::Loss(const Case& test_case) const {
  const Abilities& now = info().abilities;
  // An op that the subject file calls unimplemented is given up on purpose.
  if ((KindsOf(test_case.steps) & subjects_->tested().unimplemented) != OpSet())
    return std::nullopt;
  std::string lack = now.Lack(test_case);
  if (test_case.config.history_limit != kDefaultHistory && !now.history_limit && lack.empty())
    lack = "a history limit";
  const std::string loss = lack.empty() ? subjects_->lost : "no longer takes " + lack;
  if (loss.empty()) return std::nullopt;
  Verdict verdict = Verdict::Violated(static_cast<int>(test_case.steps.size()) - 1,
                                      {{.flaw = Flaw::kDropped, .actual = loss}});
  verdict.witness.shift = Shift::kRegression;
  return verdict;
}

std::optional<Verdict> Judge::Unplayed(const Case& test_case) {
  const Size size = test_case.config.size;
  if (!admitted_size_) AdmitSize(size);
  const std::vector<Size>& sizes = abilities().sizes;
  const bool slow_size =
      !sizes.empty() && size != admitted_size_ && std::ranges::count(sizes, size) == 0;
  const std::string lack = slow_size ? "this size" : Lack(test_case);
  if (!lack.empty()) return Verdict::Declined(Cat("the subject does not take ", lack));
  return subjects_->has_base() ? Loss(test_case) : std::nullopt;
}

absl::StatusOr<Verdict> Judge::Alone(const Case& test_case, int settled) {
  Evidence evidence = {.settled = settled};
  return subjects_->Ask(*alone_, test_case, evidence);
}

absl::Status Judge::LookAtStart() {
  looked_at_start_ = true;
  ASSIGN_OR_RETURN(const Verdict fresh, Alone({{abilities().Nearest({10, 2})}}));
  Scope rest = scope();
  for (const Difference& one : fresh.witness.differences)
    rest = rest.Without({one.field.value_or(Field::kText)});
  if (rest == scope() || !rest.Has(Field::kText)) return absl::OkStatus();
  subjects_->ForgetWorker();
  ASSIGN_OR_RETURN(past_start_, spec_.make({subjects_->tested().subject.get(), policy(), rest}));
  return absl::OkStatus();
}

// What a fresh terminal has wrong would be put down to every step, so any other fault comes first.
// A waiver or a record has its own way past it.
absl::StatusOr<Verdict> Judge::Ask(const Case& test_case, Evidence& evidence) {
  ASSIGN_OR_RETURN(Verdict verdict, subjects_->Ask(*alone_, test_case, evidence));
  if (!verdict.violated() || verdict.witness.step > evidence.settled || test_case.steps.empty() ||
      spec_.oracle != Oracle::kModel || !waivers().empty() || subjects_->options().record ||
      subjects_->options().counts || verdict.witness.IsBreakdown())
    return verdict;
  if (!looked_at_start_) RETURN_IF_ERROR(LookAtStart());
  if (!past_start_) return verdict;
  ASSIGN_OR_RETURN(Verdict later, subjects_->Ask(*past_start_, test_case, evidence));
  if (later.violated()) return later;
  Evidence of_start = {.trace = evidence.trace};
  ASSIGN_OR_RETURN(Verdict fresh, subjects_->Ask(*alone_, {test_case.config}, of_start));
  return fresh.violated() ? fresh : verdict;
}

absl::StatusOr<Verdict> Judge::Once(const Case& test_case, Evidence& evidence, Shift sought) {
  if (std::optional<Verdict> verdict = Unplayed(test_case)) return *std::move(verdict);
  if (!gate_) return Ask(test_case, evidence);
  absl::StatusOr<Verdict> verdict = gate_->ShiftOf(test_case, evidence, sought);
  const bool alike = subjects_->has_base() || subjects_->other()->info().name == info().name;
  if (evidence.trace != nullptr && alike && spec_.blames_step) {
    std::tie(evidence.trace->actual_label, evidence.trace->expected_label) =
        subjects_->options().given_as;
  }
  return verdict;
}

absl::StatusOr<Ruling> Judge::Rule(const Case& test_case, Evidence& evidence,
                                   const Course& course) {
  evidence = {.trace = evidence.trace, .unreached = evidence.unreached};
  if (std::optional<Verdict> verdict = Unplayed(test_case)) {
    Ruling ruling = {*std::move(verdict)};
    if (ruling.verdict.violated()) ruling.failures = {{test_case, ruling.verdict.witness}};
    return ruling;
  }
  return gate_ ? RuleBeside(test_case, evidence) : RuleAlone(test_case, evidence, course);
}

absl::StatusOr<Ruling> Judge::RuleAlone(const Case& test_case, Evidence& evidence,
                                        const Course& course) {
  const std::span<const Waiver> known = course.waivers.value_or(waivers());
  LeaveOutLoop loop(test_case, known, policy());
  Ruling ruling;
  const auto judge = [&](const Case& rest, int settled) {
    evidence.settled = settled;
    return Ask(rest, evidence);
  };
  const auto beside_model = [&](const Case& rest, int settled) {
    Evidence unused = {.settled = settled};
    return subjects_->Ask(*grid_, rest, unused);
  };
  const auto go_on = [&](const Witness& witness) {
    if (!spec_.blames_step) return false;
    ruling.failures.push_back(loop.FailureOf(witness));
    return ruling.failures.size() < course.most_failures && !subjects_->out_of_time();
  };
  ASSIGN_OR_RETURN(ruling.verdict, loop.Run({spec_.oracle, judge, go_on, false, course.unspared},
                                            beside_model, course.keeps_to_model));
  if (!spec_.blames_step && ruling.verdict.violated())
    ruling.failures = {loop.FailureOf(ruling.verdict.witness)};
  ruling.ops_waived = loop.ops_waived();
  ruling.waivers_used = loop.waivers_used();
  ruling.left_out = loop.left_out();
  if (ruling.failures.empty()) return ruling;
  if (!ruling.verdict.violated()) {
    evidence.ops_judged = static_cast<int>(loop.rest().steps.size() + ruling.failures.size());
  }
  Convict(ruling.failures[0], ruling);
  if (!IsPastLinkLimit(ruling.failures[0])) return ruling;
  return Ruling{Verdict::Declined(Cat("step ", ruling.verdict.witness.step + 1,
                                      " is past the subject's limit of ", abilities().most_links,
                                      " distinct links, or ", abilities().most_link_bytes,
                                      " bytes of them, in use at once"))};
}

absl::StatusOr<Ruling> Judge::RuleBeside(const Case& test_case, Evidence& evidence) {
  Ruling ruling;
  Trace* const trace = std::exchange(evidence.trace, nullptr);
  ASSIGN_OR_RETURN(ruling.verdict, gate_->Walk(test_case, evidence, ruling.failures));
  const Failure* failing = nullptr;
  for (const Failure& one : ruling.failures) {
    const Shift shift = one.witness.shift;
    const bool allowed = subjects_->options().allow_changes && !one.witness.harms;
    if (shift == Shift::kRegression || (shift == Shift::kChange && !allowed) ||
        !subjects_->has_base()) {
      failing = &one;
      Convict(one, ruling);
      break;
    }
    if (const std::string words = ToleratedInWords(one);
        std::ranges::count(ruling.verdict.tolerated, words) == 0) {
      ruling.verdict.tolerated.push_back(words);
    }
  }
  evidence.trace = trace;
  if (trace == nullptr) return ruling;
  RETURN_IF_ERROR(Once(failing != nullptr ? failing->test_case : test_case, evidence).status());
  for (Frame& frame : trace->frames) {
    if (failing != nullptr) frame.step = OriginOf(frame.step, failing->left_out);
  }
  return ruling;
}

// Whether links alone differ, where the model holds more of them than the subject promises to keep.
bool Judge::IsPastLinkLimit(const Failure& failure) const {
  const Case& test_case = failure.test_case;
  const Witness& witness = failure.witness;
  const auto of_link = [](const Difference& one) { return one.field == Field::kLinks; };
  if (abilities().most_links == 0 || !std::ranges::all_of(witness.differences, of_link))
    return false;
  Reference model;
  model.Reset(test_case.config, policy());
  for (const Op& op : std::span(test_case.steps).first(witness.step + 1)) model.Apply(op);
  const State& state = model.state();
  std::set<std::string_view> links = {state.cursor.pen.link};
  const auto add = [&](const Row& row) {
    for (const Cell& cell : row.cells) links.insert(cell.style.link);
  };
  std::ranges::for_each(state.history, add);
  std::ranges::for_each(state.screen, add);
  std::ranges::for_each(state.hidden_screen, add);
  links.erase("");
  size_t bytes = 0;
  for (const std::string_view link : links) bytes += link.size();
  return links.size() > abilities().most_links || bytes > abilities().most_link_bytes;
}

absl::StatusOr<std::vector<WrongWidth>> Judge::Survey(const Case& failing) {
  if (gate_) return std::vector<WrongWidth>();
  ASSIGN_OR_RETURN(const auto answer, subjects_->Apart(SurveyInWorker, alone_.get(), failing));
  const auto* widths = std::get_if<std::vector<WrongWidth>>(&answer);
  return widths != nullptr ? *widths : std::vector<WrongWidth>();
}

std::vector<std::string> Judge::SkippedExpectations(const Seed& seed) const {
  std::vector<std::string> skipped;
  for (const Expectation& expectation : seed.expectations) {
    const std::vector<std::string_view> unshown =
        NamesOf(NeedsOf(expectation).Without(info().scope));
    if (unshown.empty()) continue;
    skipped.push_back(Cat("skipped `expect ", expectation.text, "`: ", info().name,
                          " does not show ", unshown[0]));
  }
  return skipped;
}

absl::StatusOr<Verdict> Judge::Meets(const Seed& seed) {
  ASSIGN_OR_RETURN(const auto answer,
                   subjects_->Apart(MeetsInWorker, subjects_->tested().subject.get(),
                                    seed.test_case, seed.expectations));
  const auto* breakdown = std::get_if<Breakdown>(&answer);
  return breakdown != nullptr ? VerdictOf(*breakdown) : std::get<Verdict>(answer);
}

}  // namespace gridcheck
