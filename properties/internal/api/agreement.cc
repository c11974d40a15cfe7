// The assertions of gridcheck/gen.h.

#include <cstdio>
#include <cstdlib>
#include <ostream>

#include "model/base/cat.h"
#include "properties/internal/api/target.h"
#include "properties/internal/triage/diagnosis.h"
#include "properties/internal/triage/judge_set.h"
#include "reports/internal/reports.h"

namespace gridcheck {
namespace {

Part PartOf(const Difference& difference) {
  const Area area = difference.area;
  if (area == Area::kHistory) return Part::kHistory;
  if (area == Area::kScreen || area == Area::kHiddenScreen || area == Area::kSize)
    return Part::kCells;
  constexpr Scope kBesideModes = {Field::kOriginMode, Field::kCharsets, Field::kMargins,
                                  Field::kTabStops};
  const Field field = difference.field.value_or(Field::kCursor);
  return kBesideModes.Has(field) || FieldsOf<Modes, Settings>().Has(field) ? Part::kModes
                                                                           : Part::kCursor;
}

// rapidcheck does not say which failure is its last, so each is saved in place of the one before.
absl::Status SaveLatest(const SubjectNames& names, Part part, Finding& finding) {
  static std::map<std::tuple<std::string, std::string, Part>, std::pair<Case, std::string>> drafts;
  auto& [earlier_case, earlier_path] = drafts[{names.subject, finding.seed.property, part}];
  if (!earlier_path.empty() && Simpler(finding.seed.test_case, earlier_case))
    std::remove(earlier_path.c_str());
  const char* out = std::getenv("GRIDCHECK_OUT");
  bool is_new = false;
  absl::Status saved = names.SaveFinding(
      finding, Cat(out != nullptr && *out != '\0' ? out : "gridcheck-runs", "/seeds"), "", &is_new);
  if (finding.seed_path != earlier_path) earlier_path = is_new ? finding.seed_path : "";
  earlier_case = finding.seed.test_case;
  return saved;
}

Agreement AgreementOn(const Target& target, const Case& test_case, const std::string& property,
                      Part part) {
  SafeJudge& judge = target.judges().For(property, part);
  const absl::StatusOr<Verdict> verdict = judge.Rule(test_case);
  if (!verdict.ok()) return {false, Cat("no verdict: ", verdict.status().message())};
  if (verdict->outcome == Outcome::kDeclined) RC_DISCARD(verdict->reason);
  if (!verdict->violated()) return {true, "held"};

  const FailureKey key(test_case, verdict->witness, judge.judge().spec().blames_step);
  Finding finding = {.seed = {.property = property, .test_case = test_case, .finding = key.Name()},
                     .witness = verdict->witness,
                     .trace = judge.TraceOf(test_case, *verdict).value_or(Trace())};
  Diagnose(finding, judge.judge());
  const absl::Status saved = SaveLatest(target.judges().names, part, finding);
  return {false,
          Cat(FindingSummary(finding, /*color=*/false), "\n",
              saved.ok() ? "To replay:\n" + finding.replay_command : Cat(saved.message()), "\n"),
          finding.seed_path};
}

}  // namespace

Target::Target(check::Core core) : judges_(std::make_shared<Judges>()) {
  judges_->names = {.subject = core.name, .linked = true};
  judges_->subject = [core = std::move(core)] { return OpenLinked(core); };
}

// An adapter is slow to start, and a name always means the same one.
Target::Target(const char* subject) {
  static std::map<std::string, std::shared_ptr<Judges>> by_name;
  std::shared_ptr<Judges>& known = by_name[subject];
  if (known == nullptr) {
    known = std::make_shared<Judges>(
        Judges{OpenerOf(subject), {.subject = subject, .program = "gridcheck"}});
  }
  judges_ = known;
}

SafeJudge& Target::Judges::For(const std::string& property, Part part) {
  std::unique_ptr<SafeJudge>& judge = opened[{property, part}];
  if (judge != nullptr) return *judge;
  JudgeOptions options = {.property = property, .subject = subject};
  if (part != Part::kAll)
    options.counts = [part](const Difference& one) { return PartOf(one) == part; };
  if (!ignored) {
    const absl::StatusOr<JudgeSet> set = JudgeSet::Open(options, /*isolated=*/true);
    if (set.ok()) ignored = set->subjects().options().ignored;
  }
  options.ignored = ignored;
  absl::StatusOr<std::unique_ptr<SafeJudge>> fresh = SafeJudge::Open(options);
  if (!fresh.ok()) RC_FAIL(std::string(fresh.status().message()));
  return *(judge = *std::move(fresh));
}

Agreement Agrees(const Target& target, const Case& test_case, Part part) {
  return AgreementOn(target, test_case, JudgeOptions().property, part);
}

Agreement Holds(const Target& target, const Case& test_case, const std::string& property) {
  return AgreementOn(target, test_case, property, Part::kAll);
}

std::ostream& operator<<(std::ostream& out, const Agreement& agreement) {
  return out << agreement.summary;
}

}  // namespace gridcheck
