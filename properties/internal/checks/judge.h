// One property on one subject, with the subject's policy and waivers, in this process.
// A caller that has to survive the subject's crashes uses SafeJudge.

#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "properties/internal/catalog/catalog.h"
#include "properties/internal/checks/property.h"
#include "seeds/internal/seed.h"

namespace gridcheck {

struct JudgeOptions {
  std::string property = "grid";
  SubjectOpener subject = OpenerOf("core");
  SubjectOpener against;  // Empty for the model.
  bool waivers = true;
  std::string generator;  // Empty for the property's own mix.
  // Once it returns true, Rule() fails with kCancelled, which cuts a long shrink short.
  std::function<bool()> cancelled;
  std::function<bool(const Difference&)> counts;  // See Pairing.
  // The subject and the one that it is held against, as the user named them. A trace is labelled
  // with these if both call themselves the same, as two builds of one core do.
  std::pair<std::string, std::string> given_as;
  // An earlier build of the subject. If set, only what has got worse since then is a violation.
  SubjectOpener base;
  bool allow_changes = false;
};

class Judge {
 public:
  static absl::StatusOr<std::unique_ptr<Judge>> Open(const JudgeOptions& options);

  const PropertySpec& spec() const { return *spec_; }
  Subject& subject() { return *subject_.subject; }
  const SubjectInfo& info() const { return subject_.subject->info(); }
  std::string against_name() const;
  const SubjectInfo* base() const { return base_.subject ? &base_.subject->info() : nullptr; }
  // What both the subject and the one it is held against can take.
  const Abilities& abilities() const { return abilities_; }
  Scope scope() const { return property_->scope(); }
  const std::vector<Waiver>& waivers() const { return subject_.waivers; }
  const Policy& policy() const { return subject_.policy; }
  std::optional<double> min_judged() const { return subject_.min_judged; }
  // Changes with its abilities, its policies and its waivers.
  uint64_t Setup() const;
  // The path of the subject's record; empty if it has none, or its waivers do not apply.
  const std::string& record() const { return subject_.record; }
  // Whether a subject's crash or hang would be this process's own.
  bool in_process() const { return info().in_process; }

  // The case depends on nothing but the arguments, the property and the abilities.
  void Generate(uint64_t seed, uint64_t index, Case& test_case) const;
  // Those that a campaign reports on; none unless the subject is held to the model by `grid`.
  Pairs ReachablePairs() const;

  // What the case needs and the subject lacks, in words; empty if nothing.
  std::string Lack(const Case& test_case) const;

  // Declines a case that needs what the subject lacks.
  absl::StatusOr<Ruling> Rule(const Case& test_case, Evidence& evidence) {
    return Rule(test_case, evidence, waivers());
  }
  absl::StatusOr<Ruling> Rule(const Case& test_case, Evidence& evidence,
                              std::span<const Waiver> waivers);

  absl::StatusOr<std::vector<WrongWidth>> Survey(const Case& failing) {
    return property_->Survey(failing);
  }

  // With no waivers. The first `settled` steps are known to hold.
  absl::StatusOr<Verdict> Once(const Case& test_case, int settled);

  // Holds the subject to a seed's `expect` lines, as far as it can show what they name.
  absl::StatusOr<Verdict> Meets(const Seed& seed);

  // Those that it cannot show.
  std::vector<std::string> SkippedExpectations(const Seed& seed) const;

  // A sentence if the pinned seed of `waiver` does not fail as the waiver says; otherwise nothing.
  absl::StatusOr<std::vector<std::string>> CheckPinned(const Waiver& waiver);
  absl::Status Restart();
  // Where sizes are slow to get, Rule() declines all but the subject's own and this one, so that
  // shrinking does not start a terminal for each. At first it is that of the first case.
  void AdmitSize(Size size) { admitted_size_ = size; }
  void SetShortWait(bool short_wait) { subject_.subject->SetShortWait(short_wait); }

 private:
  Judge() = default;
  bool IsPastLinkLimit(const Case& test_case, const Witness& witness) const;

  const PropertySpec* spec_ = nullptr;
  OpenedSubject subject_;
  OpenedSubject against_;
  OpenedSubject base_;
  bool allow_changes_ = false;
  std::optional<std::pair<std::string, std::string>> trace_labels_;
  Abilities abilities_;
  std::optional<Size> admitted_size_;
  Recipe recipe_;
  std::function<bool()> cancelled_;
  std::unique_ptr<Property> property_;
  std::unique_ptr<Property> grid_;  // For waivers, whatever the property.
};

}  // namespace gridcheck
