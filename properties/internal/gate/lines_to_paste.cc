// Writes the lines that a failing gate offers for the subject file.

#include <algorithm>
#include <set>
#include <utility>

#include "absl/strings/str_split.h"
#include "model/base/cat.h"
#include "model/base/words.h"
#include "properties/internal/gate/intentions.h"
#include "properties/internal/probes/tiny_case.h"
#include "reports/internal/gate_rule.h"
#include "seeds/internal/lines.h"

namespace gridcheck {
namespace {

// A waiver gets those of these that hold wherever the shift was seen.
constexpr std::string_view kNarrowingFacts[] = {
    "pending_wrap", "origin_mode", "insert_mode", "not autowrap", "alternate_screen",
    "region",       "slice",       "width == 2",  "width == 0",   "arg1 == 0"};

class PasteWriter {
 public:
  PasteWriter(const JudgeSet& judges, std::vector<const Sighting*> sightings)
      : judges_(judges), policy_(judges.subjects().policy()), left_(std::move(sightings)) {
    std::erase_if(left_, [](const Sighting* one) {
      const Difference& first = one->failure.witness.differences[0];
      return first.IsBreakdown() || first.flaw == Flaw::kDropped;
    });
  }

  absl::StatusOr<std::string> Write(std::span<const Finding> findings) && {
    for (const Finding& finding : findings) {
      AddPolicy(finding);
      const Difference& first = finding.witness.differences[0];
      constexpr std::string_view kOfOp = "no longer takes the op ";
      if (first.flaw == Flaw::kDropped && first.actual.starts_with(kOfOp))
        lines_ += Cat("unimplemented ", first.actual.substr(kOfOp.size()), "\n");
    }
    for (const Finding& finding : findings) RETURN_IF_ERROR(AddWaiver(finding));
    constexpr int kMostUnshrunk = 6;
    for (int tries = 0; !left_.empty() && tries < kMostUnshrunk; ++tries) {
      const Sighting& one = *left_[0];
      const PropertySpec& spec = judges_.at(one.property).judge().spec();
      RETURN_IF_ERROR(AddWaiver(
          {.seed = {.property = std::string(spec.name), .test_case = one.failure.test_case},
           .witness = one.failure.witness,
           .oracle = spec.oracle,
           .diagnosis = {.title = one.name}}));
    }
    return std::move(lines_);
  }

 private:
  void AddPolicy(const Finding& finding) {
    const absl::StatusOr<const PolicySpec*> spec = PolicyNamed({finding.diagnosis.cause});
    if (!spec.ok() || !policies_.insert(*spec).second) return;
    Policy other = policy_;
    other.*(*spec)->member = !(other.*(*spec)->member);
    lines_ += Cat("policy ", (*spec)->name, other.*(*spec)->member ? "\n" : " off\n");
    std::erase_if(left_, [&](const Sighting* one) {
      Reference with;
      Reference without;
      with.Reset(one->failure.test_case.config, other);
      without.Reset(one->failure.test_case.config, policy_);
      return std::ranges::any_of(one->failure.test_case.steps, [&](const Op& op) {
        with.Apply(op);
        without.Apply(op);
        return !Same(with.state(), without.state(), Scope::All());
      });
    });
  }

  // Whether a waiver with that `when` line speaks for the sighting, whatever differs there.
  bool Reaches(const std::string& when, bool latent, Oracle oracle,
               const Sighting& sighting) const {
    if (judges_.at(sighting.property).judge().spec().oracle != oracle) return false;
    Failure failure = sighting.failure;
    failure.witness.differences.resize(1);
    const Waiver waiver = {.conditions = {Condition::Parse(SplitWords(when).value()).value()},
                           .paths = {failure.witness.differences[0].Shape()},
                           .latent = latent,
                           .oracle = oracle};
    return IsCovered(failure, oracle, {&waiver, 1}, policy_);
  }

  std::vector<const Sighting*> Reached(const std::string& when, bool latent, Oracle oracle) const {
    std::vector<const Sighting*> reached = left_;
    std::erase_if(reached,
                  [&](const Sighting* one) { return !Reaches(when, latent, oracle, *one); });
    return reached;
  }

  // It is about the op of the finding that most of the sightings have.
  absl::Status AddWaiver(const Finding& finding) {
    const Oracle oracle = finding.oracle;
    if (finding.witness.IsBreakdown() || PolicyNamed({finding.diagnosis.cause}).ok())
      return absl::OkStatus();
    const std::vector<Op>& steps = finding.seed.test_case.steps;
    std::vector<std::pair<std::string, bool>> choices = {{"any", true}};
    if (oracle == Oracle::kModel && !steps.empty()) {
      choices = {{std::string(NameOf(steps.back().kind)), false}};
      for (const std::string& op : NamesOf(OpsAtWork(finding))) choices.emplace_back(op, true);
    }
    std::vector<const Sighting*> reached;
    std::pair<std::string, bool> best;
    for (const auto& choice : choices) {
      std::vector<const Sighting*> its = Reached(choice.first, choice.second, oracle);
      // Many cases have an op by chance, so looking back has to gain much.
      if (2 * its.size() <= 3 * reached.size()) continue;
      reached = std::move(its);
      best = choice;
    }
    if (reached.empty()) return absl::OkStatus();
    std::erase_if(left_, [&](const Sighting* one) { return std::ranges::count(reached, one) > 0; });
    return WriteWaiver(finding, best.first, best.second, reached);
  }

  absl::Status WriteWaiver(const Finding& finding, const std::string& op, bool latent,
                           std::span<const Sighting* const> reached) {
    constexpr size_t kFewestToNarrow = 10;
    std::string when = op;
    for (const std::string_view fact : kNarrowingFacts) {
      const std::string narrower = Cat(when, when == op ? " if " : " and ", fact);
      if (reached.size() >= kFewestToNarrow &&
          std::ranges::all_of(reached, [&](const Sighting* one) {
            return Reaches(narrower, latent, finding.oracle, *one);
          })) {
        when = narrower;
      }
    }
    std::set<std::string> paths;
    for (const Sighting* one : reached) {
      for (const Difference& difference : one->failure.witness.differences) {
        const std::string path = Spellings(difference).widest();
        paths.insert(latent ? path.substr(0, path.find_first_of(".[")) : path);
      }
    }
    const Seed pin = {.property = finding.seed.property, .test_case = finding.seed.test_case};
    ASSIGN_OR_RETURN(const std::string result, ResultOn(*judges_.For(pin.property), pin.test_case));
    std::string name = Cat(op, "-", result);
    while (!names_.insert(name).second) name += "+";
    lines_ += Cat("waiver ", name, "\n  reason On purpose: ", finding.diagnosis.title, ".\n  when ",
                  when, "\n", WrappedLines("  paths", {paths.begin(), paths.end()}),
                  latent ? "  latent\n" : "", "  intended ", result, "\n");
    const std::string text = FormatSeed(pin);
    for (const absl::string_view line : absl::StrSplit(text, '\n', absl::SkipWhitespace())) {
      if (line.find("gridcheck-seed") != 0 && line != "property grid")
        lines_ += Cat("  pin ", line, "\n");
    }
    return absl::OkStatus();
  }

  const JudgeSet& judges_;
  const Policy& policy_;
  std::vector<const Sighting*> left_;  // Those that the lines so far do not excuse.
  std::set<const PolicySpec*> policies_;
  std::set<std::string> names_;
  std::string lines_;
};

}  // namespace

absl::StatusOr<std::string> LinesThatMeanIt(const JudgeSet& judges,
                                            std::span<const Finding> findings,
                                            std::vector<const Sighting*> sightings) {
  return PasteWriter(judges, std::move(sightings)).Write(findings);
}

}  // namespace gridcheck
