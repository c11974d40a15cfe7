#include "properties/internal/checks/judge.h"

#include <algorithm>
#include <set>
#include <tuple>

#include "absl/strings/str_join.h"
#include "model/base/cat.h"
#include "model/ops/case_hash.h"
#include "properties/internal/checks/base_gate.h"
#include "properties/internal/checks/lockstep.h"
#include "properties/internal/probes/policies.h"
#include "properties/internal/process/progress.h"

namespace gridcheck {
namespace {

Abilities CommonAbilities(Abilities one, const Abilities& other) {
  one.ops = one.ops & other.ops;
  one.vocabulary = std::min(one.vocabulary, other.vocabulary);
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

}  // namespace

absl::StatusOr<std::unique_ptr<Judge>> Judge::Open(const JudgeOptions& options) {
  ASSIGN_OR_RETURN(const PropertySpec* spec, FindProperty(options.property));
  ASSIGN_OR_RETURN(Recipe recipe, WithOnlySource(spec->recipe, options.generator));

  std::unique_ptr<Judge> judge(new Judge);
  judge->spec_ = spec;
  judge->cancelled_ = options.cancelled;
  judge->recipe_ = std::move(recipe);
  ASSIGN_OR_RETURN(judge->subject_, options.subject());
  judge->abilities_ = judge->info().abilities;
  if (judge->subject_.unicode != 0) judge->abilities_.unicode = judge->subject_.unicode;
  if (options.against) {
    if (!spec->blames_step) {
      return BadInput("--against does not apply to the property ", spec->name);
    }
    ASSIGN_OR_RETURN(judge->against_, options.against());
    judge->abilities_ =
        CommonAbilities(judge->abilities_, judge->against_.subject->info().abilities);
    if (judge->against_name() == judge->info().name) judge->trace_labels_ = options.given_as;
  }
  if (options.base) {
    if (options.against) return BadInput("give only one of --base and --against");
    ASSIGN_OR_RETURN(judge->base_, options.base());
    judge->abilities_ = CommonAbilities(judge->abilities_, judge->base()->abilities);
    judge->trace_labels_ = options.given_as;
  } else if (options.allow_changes) {
    return BadInput("--allow-changes needs --base");
  }
  judge->allow_changes_ = options.allow_changes;
  // A waiver is a known difference from the model.
  if (!options.waivers || options.against || options.base) {
    judge->subject_ = {std::move(judge->subject_.subject), judge->subject_.policy};
  }
  judge->abilities_.ops = judge->abilities_.ops.Without(judge->subject_.unimplemented);
  for (Waiver& waiver : judge->subject_.waivers) {
    if (const auto its = FindProperty(waiver.property); its.ok()) waiver.oracle = (*its)->oracle;
  }

  ASSIGN_OR_RETURN(auto property,
                   spec->make({judge->subject_.subject.get(), judge->against_.subject.get(),
                               judge->subject_.policy, options.counts}));
  judge->property_ = std::move(property);
  if (options.base) {
    ASSIGN_OR_RETURN(auto of_base,
                     spec->make({judge->base_.subject.get(), nullptr, judge->base_.policy}));
    if (!spec->blames_step) judge->trace_labels_.reset();
    judge->property_ = std::make_unique<BaseGate>(
        BaseGate::Build{judge->subject_.subject.get(), std::move(judge->property_)},
        BaseGate::Build{judge->base_.subject.get(), std::move(of_base)},
        BaseGate::Options{judge->subject_.policy, spec->blames_step, options.allow_changes});
  }
  judge->grid_ = std::make_unique<Lockstep>(
      Pairing{judge->subject_.subject.get(), nullptr, judge->subject_.policy});
  return judge;
}

std::string Judge::against_name() const {
  return against_.subject ? against_.subject->info().name : "model";
}

void Judge::Generate(uint64_t seed, uint64_t index, Case& test_case) const {
  Rng rng = RngFor(seed, index);
  Abilities abilities = abilities_;
  // Two terminals that do not reflow need not agree on a resize.
  if (against_.subject && !abilities.reflow) abilities.ops.Set(OpKind::kResize, false);
  if (const std::vector<Size>& sizes = abilities_.sizes; !sizes.empty()) {
    constexpr uint64_t kCasesOfOneSize = 100;
    abilities.sizes = {sizes[index / kCasesOfOneSize % sizes.size()]};
  }
  GenerateCase(recipe_, abilities, index, rng, test_case);
}

Pairs Judge::ReachablePairs() const {
  const bool counted = spec_->counts_pairs && !against_.subject && !base_.subject;
  return counted ? Pairs::Reachable(abilities_.ops, abilities_.wide) : Pairs();
}

std::string Judge::Lack(const Case& test_case) const {
  const bool limited = test_case.config.history_limit != kDefaultHistory;
  if (limited && !abilities_.history_limit && scope().Has(Field::kHistory))
    return "a history limit";
  return abilities_.Lack(test_case);
}

absl::StatusOr<Ruling> Judge::Rule(const Case& test_case, Evidence& evidence,
                                   std::span<const Waiver> waivers) {
  if (cancelled_ && cancelled_()) return absl::CancelledError("interrupted");
  const Size size = test_case.config.size;
  if (!admitted_size_) AdmitSize(size);
  const bool slow_size = !abilities_.sizes.empty() && size != admitted_size_ &&
                         std::ranges::count(abilities_.sizes, size) == 0;
  if (const std::string lack = slow_size ? "this size" : Lack(test_case); !lack.empty()) {
    evidence = {.trace = evidence.trace, .unreached = evidence.unreached};
    return Ruling{Verdict::Declined(Cat("the subject does not take ", lack))};
  }
  ReportStep(static_cast<int>(test_case.steps.size()) - 1);
  const auto judge = [&](const Case& attempt, int settled) {
    evidence = {.trace = evidence.trace, .settled = settled, .unreached = evidence.unreached};
    absl::StatusOr<Verdict> verdict = property_->Judge(attempt, evidence);
    if (evidence.trace != nullptr && trace_labels_) {
      std::tie(evidence.trace->actual_label, evidence.trace->expected_label) = *trace_labels_;
    }
    return verdict;
  };
  const auto beside_model = [&](const Case& attempt, int settled) {
    Evidence unused = {.settled = settled};
    return grid_->Judge(attempt, unused);
  };
  ASSIGN_OR_RETURN(Ruling ruling, JudgeWithWaivers(test_case, spec_->oracle, waivers,
                                                   subject_.policy, judge, beside_model));
  if (ruling.verdict.violated() && IsPastLinkLimit(test_case, ruling.verdict.witness)) {
    ruling.verdict = Verdict::Declined(
        Cat("step ", ruling.verdict.witness.step + 1, " is past the subject's limit of ",
            abilities_.most_links, " distinct links, or ", abilities_.most_link_bytes,
            " bytes of them, in use at once"));
  }
  return ruling;
}

// Whether links alone differ, where the model holds more of them than the subject promises to keep.
bool Judge::IsPastLinkLimit(const Case& test_case, const Witness& witness) const {
  const auto of_link = [](const Difference& one) { return one.field == Field::kLinks; };
  if (abilities_.most_links == 0 || !std::ranges::all_of(witness.differences, of_link))
    return false;
  Reference model;
  model.Reset(test_case.config, subject_.policy);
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
  return links.size() > abilities_.most_links || bytes > abilities_.most_link_bytes;
}

uint64_t Judge::Setup() const {
  const Abilities& can = abilities_;
  std::string text = Cat(can.wide, can.combining, can.reflow, can.history_limit, " ",
                         can.min_size.cols, "x", can.min_size.rows);
  if (can.max_size != Abilities().max_size)
    text += Cat(" ", can.max_size.cols, "x", can.max_size.rows);
  if (can.unicode != 0) text += Cat(" ", can.unicode);
  for (const Size size : can.sizes) text += Cat(" ", size.cols, "x", size.rows);
  for (const OpSpec& spec : AllOps()) text += can.ops.Has(spec.kind) ? '+' : '-';
  for (const PolicySpec& spec : AllPolicies()) text += subject_.policy.*spec.member ? '+' : '-';
  for (const Waiver& waiver : waivers()) {
    text +=
        Cat(waiver.name, " ", waiver.max_share, waiver.latent, absl::StrJoin(waiver.paths, " "));
    for (const Condition& condition : waiver.conditions) text += condition.text();
  }
  if (base() != nullptr) text += Cat(base()->name, " ", base()->version, allow_changes_);
  return HashOf({{}, {Op::Print(text)}});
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

absl::StatusOr<Verdict> Judge::Once(const Case& test_case, int settled) {
  ReportStep(static_cast<int>(test_case.steps.size()) - 1);
  Evidence evidence = {.settled = settled};
  return property_->Judge(test_case, evidence);
}

absl::StatusOr<Verdict> Judge::Meets(const Seed& seed) {
  const std::vector<Op>& steps = seed.test_case.steps;
  std::vector<const Expectation*> expectations;
  Script script;
  script.Begin(seed.test_case.config);
  int step = 0;
  for (const Expectation& expectation : seed.expectations) {
    if (!info().scope.HasAll(NeedsOf(expectation))) continue;
    for (; step < expectation.after_steps; ++step) script.Add(steps[step], step);
    script.Read(step - 1);
    expectations.push_back(&expectation);
  }
  auto next = expectations.begin();
  return Play(*subject_.subject, script,
              [&](int after, Reading& reading) -> std::optional<Witness> {
                const std::optional<Difference> difference = Unmet(**next++, reading.state());
                if (!difference) return std::nullopt;
                return Witness{after, {*difference}};
              });
}

absl::StatusOr<std::vector<std::string>> Judge::CheckPinned(const Waiver& waiver) {
  return CheckPinnedSeeds(spec_->name, {&waiver, 1}, subject_.policy,
                          [&](const Case& pinned, int /*settled*/) -> absl::StatusOr<Verdict> {
                            // What can crash a whole terminal can also leave it damaged.
                            if (info().live && NamesFlaw(waiver, Flaw::kCrash))
                              RETURN_IF_ERROR(Restart());
                            subject_.subject->ExpectHang(NamesFlaw(waiver, Flaw::kHang));
                            Evidence evidence;
                            absl::StatusOr<Verdict> verdict = property_->Judge(pinned, evidence);
                            subject_.subject->ExpectHang(false);
                            return verdict;
                          });
}

absl::Status Judge::Restart() {
  absl::Status status = subject_.subject->Restart();
  for (Subject* other : {against_.subject.get(), base_.subject.get()}) {
    if (other != nullptr) status.Update(other->Restart());
  }
  return status;
}

}  // namespace gridcheck
