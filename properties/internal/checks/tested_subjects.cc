#include "properties/internal/checks/tested_subjects.h"

#include <algorithm>

#include "model/base/cat.h"
#include "properties/internal/probes/policies.h"
#include "properties/internal/probes/tiny_case.h"

namespace gridcheck {
namespace {

Abilities CommonAbilities(Abilities one, const Abilities& other) {
  one.wide &= other.wide;
  one.combining &= other.combining;
  one.reflow &= other.reflow;
  one.history_limit &= other.history_limit;
  one.min_size = {std::max(one.min_size.cols, other.min_size.cols),
                  std::max(one.min_size.rows, other.min_size.rows)};
  one.max_size = other.Nearest(one.max_size);
  if (one.sizes.empty() || !other.other_sizes) one.sizes = other.sizes;
  one.other_sizes &= other.other_sizes;
  return one;
}

// A verdict and its evidence, on their way between processes.
struct Judged {
  Verdict verdict;
  Evidence evidence;  // Its pointers only say whether the two below are wanted.
  Trace trace;
  Pairs unreached;

  static void Members(auto& self, auto& visit) {
    visit(self.verdict, self.evidence, self.trace, self.unreached);
  }
};

absl::StatusOr<Judged> JudgeInWorker(Property* const& property, Subject* const& to_restart,
                                     const Case& test_case, const Judged& given) {
  // A fresh terminal is cheap here, so no case fails on what an earlier one left behind.
  if (to_restart != nullptr) RETURN_IF_ERROR(to_restart->Restart());
  Judged judged = given;
  if (given.evidence.trace != nullptr) judged.evidence.trace = &judged.trace;
  if (given.evidence.unreached != nullptr) judged.evidence.unreached = &judged.unreached;
  ReportStep(static_cast<int>(test_case.steps.size()) - 1);
  ASSIGN_OR_RETURN(judged.verdict, property->Judge(test_case, judged.evidence));
  return judged;
}

absl::StatusOr<State> EndStateInWorker(const Case& test_case, Subject* const& subject) {
  ReportStep(static_cast<int>(test_case.steps.size()) - 1);
  return EndState(test_case, *subject);
}

}  // namespace

TestedSubjects::TestedSubjects()
    : worker_([](std::string_view request) {
        WireReader reader(request);
        return reader.Read<Thunk>()(reader);
      }) {}

absl::StatusOr<std::shared_ptr<TestedSubjects>> TestedSubjects::Open(const JudgeOptions& options,
                                                                     bool isolated) {
  if (options.base && options.against) return BadInput("give only one of --base and --against");
  std::shared_ptr<TestedSubjects> subjects(new TestedSubjects);
  ASSIGN_OR_RETURN(subjects->tested_, options.subject());
  if (options.base || options.against) {
    ASSIGN_OR_RETURN(subjects->other_, options.base ? options.base() : options.against());
  }
  subjects->policy_ = subjects->tested_.policy;
  if (options.base) RETURN_IF_ERROR(subjects->AgreeOnPolicy());
  if (!options.waivers) subjects->tested_.waivers.clear();
  for (Waiver& waiver : subjects->tested_.waivers) {
    if (const auto its = FindProperty(waiver.property); its.ok()) waiver.oracle = (*its)->oracle;
  }
  // A fork must not talk to this process's adapter.
  const Subject* other = subjects->other();
  subjects->isolated_ =
      isolated && subjects->info().in_process && (other == nullptr || other->info().in_process);
  subjects->Narrow(options);
  return subjects;
}

// A policy that both builds follow is no news, though no file names it.
absl::Status TestedSubjects::AgreeOnPolicy() {
  if (info().in_process || other()->info().in_process) return absl::OkStatus();
  ASSIGN_OR_RETURN(const ProbeResult before, Probe(*other()));
  ASSIGN_OR_RETURN(const ProbeResult after, Probe(*tested_.subject));
  for (const PolicySpec& spec : AllPolicies()) {
    policy_.*spec.member |= before.policy.*spec.member && after.policy.*spec.member &&
                            !(tested_.policy_off.*spec.member);
  }
  return absl::OkStatus();
}

void TestedSubjects::Omit(const OpSet& ops, std::string reason) {
  const OpSet named =
      (ops & abilities_.ops).Without({OpKind::kSnapshot, OpKind::kPlace, OpKind::kScrollBack});
  if (named != OpSet()) omitted_.push_back({std::move(reason), NamesOf(named)});
  abilities_.ops = abilities_.ops.Without(ops);
}

void TestedSubjects::Narrow(const JudgeOptions& options) {
  options_ = options;
  omitted_.clear();
  abilities_ = (has_base() ? other()->info() : info()).abilities;
  if (options.against) abilities_ = CommonAbilities(abilities_, other()->info().abilities);
  if (tested_.unicode != 0) abilities_.unicode = tested_.unicode;
  OpSet before = other() != nullptr ? other()->info().abilities.ops : OpSet::All();
  // Two terminals that do not reflow need not agree on a resize.
  if (options.against && !abilities_.reflow) before.Set(OpKind::kResize, false);
  if (options.record) before = options.record->ops;
  const bool gate = has_base() || options.record;
  abilities_.ops = OpSet::All();
  Omit(tested_.unimplemented, "the ops that its subject file calls unimplemented");
  Omit(info().abilities.lacking().Without(has_base() ? before : OpSet()),
       "the ops that the subject does not take");
  Omit(options.ignored.value_or(OpSet()), "the ops that the core was seen to ignore");
  Omit(OpSet::All().Without(before),
       gate ? "the ops that it did not have before" : "the ops that the other subject lacks");
  policy_.lacking = abilities_.lacking();

  scope_ = other() != nullptr ? info().scope & other()->info().scope : info().scope;
  Scope shown_before = has_base() ? other()->info().scope : Scope();
  if (options.record) {
    scope_ = options.record->Compared(scope_);
    shown_before = options.record->shows.value_or(Scope());
  }
  const std::vector<std::string_view> gone = NamesOf(shown_before.Without(info().scope));
  lost = gone.empty() ? "" : Cat("no longer shows ", gone[0]);
  const std::vector<std::string_view> unseen = NamesOf(
      Scope::Where([&](Field field) { return !scope_.Has(field) && !SpecOf(field).ours_only; }));
  if (!unseen.empty())
    omitted_.push_back({"the state that does not show", {unseen.begin(), unseen.end()}});
}

bool TestedSubjects::is_own_base() const {
  const Launch& launch = tested_.launch;
  if (!has_base() || launch.command != other_.launch.command) return false;
  if (launch.command.empty()) return options_.given_as.first == options_.given_as.second;
  return launch.folder == other_.launch.folder;
}

absl::StatusOr<Verdict> TestedSubjects::Ask(Property& property, const Case& test_case,
                                            Evidence& evidence) {
  if (options_.cancelled && options_.cancelled()) return absl::CancelledError("interrupted");
  evidence = {
      .trace = evidence.trace, .settled = evidence.settled, .unreached = evidence.unreached};
  if (!isolated_) {
    ReportStep(static_cast<int>(test_case.steps.size()) - 1);
    return property.Judge(test_case, evidence);
  }
  const Judged given = {.evidence = evidence,
                        .unreached = evidence.unreached != nullptr ? *evidence.unreached : Pairs()};
  Subject* const to_restart = keep_ ? nullptr : tested_.subject.get();
  auto answer = Apart(JudgeInWorker, &property, to_restart, test_case, given);
  RETURN_IF_ERROR(answer.status());
  if (const auto* breakdown = std::get_if<Breakdown>(&*answer)) {
    evidence.ops_judged = breakdown->step + 1;
    return VerdictOf(*breakdown);
  }
  auto& judged = std::get<Judged>(*answer);
  evidence.situations = judged.evidence.situations;
  evidence.ops_judged = judged.evidence.ops_judged;
  if (evidence.trace != nullptr) *evidence.trace = std::move(judged.trace);
  if (evidence.unreached != nullptr) *evidence.unreached = judged.unreached;
  return std::move(judged.verdict);
}

absl::StatusOr<std::optional<State>> TestedSubjects::EndStateOf(const Case& test_case,
                                                                Subject& subject) {
  auto answer = Apart(EndStateInWorker, test_case, &subject);
  if (absl::IsAborted(answer.status())) return std::nullopt;
  RETURN_IF_ERROR(answer.status());
  State* const state = std::get_if<State>(&*answer);
  return state != nullptr ? std::optional(std::move(*state)) : std::nullopt;
}

absl::StatusOr<std::variant<std::string, Death>> TestedSubjects::AskWorker(
    std::string_view request) {
  const double share = ShareOfFullWait(wait_, has_hung_);
  RETURN_IF_ERROR(worker_.Send(
      request, share < 0.1 ? kShortPatienceMs : static_cast<int>(share * kPatienceMs)));
  ASSIGN_OR_RETURN(auto answer, worker_.Receive());
  if (const auto* death = std::get_if<Death>(&answer)) has_hung_ |= death->breakdown.hang;
  return answer;
}

absl::Status TestedSubjects::Restart(bool keep) {
  keep_ = keep;
  worker_.Stop();
  absl::Status status = tested_.subject->Restart();
  if (other() != nullptr) status.Update(other()->Restart());
  return status;
}

Wait TestedSubjects::SetWait(Wait wait) {
  tested_.subject->SetWait(wait);
  if (other() != nullptr) other()->SetWait(wait);
  return std::exchange(wait_, wait);
}

}  // namespace gridcheck
