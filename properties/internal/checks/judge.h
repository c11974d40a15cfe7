// The verdicts of one property on the subjects of a run.

#pragma once

#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "properties/internal/checks/base_gate.h"
#include "properties/internal/checks/tested_subjects.h"
#include "seeds/internal/seed.h"

namespace gridcheck {

struct Ruling {
  Verdict verdict;  // Of its first failure, whose step is counted in the case as it was given.
  int ops_waived = 0;
  std::vector<Match> waivers_used;  // See LeaveOutLoop.
  std::vector<Failure> failures;    // Each without the steps that were left out before it.
  std::vector<int> left_out;
};

// How far to go with a case.
struct Course {
  size_t most_failures = 1;
  // For a property that holds the subject to itself: first leave out all steps that `grid` fails.
  bool keeps_to_model = false;
  std::optional<std::span<const Waiver>> waivers;  // In place of the subject's.
  size_t unspared = 0;                             // See LeaveOutLoop.
};

class Judge {
 public:
  // Without isolation. A caller that has to survive the subject's crashes uses SafeJudge.
  static absl::StatusOr<std::unique_ptr<Judge>> Open(const JudgeOptions& options);
  // Fails with FailedPrecondition if a subject cannot take the property.
  static absl::StatusOr<std::unique_ptr<Judge>> Open(std::shared_ptr<TestedSubjects> subjects,
                                                     const PropertySpec& spec);

  const PropertySpec& spec() const { return spec_; }
  TestedSubjects& subjects() const { return *subjects_; }
  const SubjectInfo& info() const { return subjects_->info(); }
  const Abilities& abilities() const { return subjects_->abilities(); }
  const Policy& policy() const { return subjects_->policy(); }
  Scope scope() const { return alone_->scope(); }
  // A waiver is a known difference from the model, so beside another subject there are none.
  std::span<const Waiver> waivers() const;
  BaseGate* gate() const { return gate_.get(); }  // Null without another subject.

  // What the case needs and a run leaves out, in words; empty if nothing.
  std::string Lack(const Case& test_case) const;
  // A regression, if the core has taken the case before and the subject says that it cannot.
  std::optional<Verdict> Loss(const Case& test_case) const;

  // Declines a case that needs what the run leaves out.
  absl::StatusOr<Ruling> Rule(const Case& test_case, Evidence& evidence, const Course& course = {});

  // With no step left out. Beside another subject, `sought` is as for BaseGate::ShiftOf().
  absl::StatusOr<Verdict> Once(const Case& test_case, Evidence& evidence,
                               Shift sought = Shift::kNone);
  // The same, of the subject by itself.
  absl::StatusOr<Verdict> Alone(const Case& test_case, int settled = 0);

  absl::StatusOr<std::vector<WrongWidth>> Survey(const Case& failing);

  // Holds the subject to a seed's `expect` lines, as far as it can show what they name.
  absl::StatusOr<Verdict> Meets(const Seed& seed);
  // Those that it cannot show.
  std::vector<std::string> SkippedExpectations(const Seed& seed) const;

  // Where sizes are slow to get, it declines all but the subject's own and this one, so that
  // shrinking does not start a terminal for each. At first it is that of the first case.
  void AdmitSize(Size size) { admitted_size_ = size; }

 private:
  Judge(std::shared_ptr<TestedSubjects> subjects, const PropertySpec& spec)
      : subjects_(std::move(subjects)), spec_(spec) {}

  // The verdict on a case that need not be played.
  std::optional<Verdict> Unplayed(const Case& test_case);
  absl::Status LookAtStart();
  absl::StatusOr<Verdict> Ask(const Case& test_case, Evidence& evidence);
  absl::StatusOr<Ruling> RuleAlone(const Case& test_case, Evidence& evidence, const Course& course);
  absl::StatusOr<Ruling> RuleBeside(const Case& test_case, Evidence& evidence);
  bool IsPastLinkLimit(const Failure& failure) const;

  std::shared_ptr<TestedSubjects> subjects_;
  const PropertySpec& spec_;
  std::optional<Size> admitted_size_;
  std::unique_ptr<Property> alone_;
  std::unique_ptr<Property> grid_;        // For the waivers that speak of the model.
  std::unique_ptr<Property> past_start_;  // Blind to what a fresh terminal has wrong, if anything.
  bool looked_at_start_ = false;
  std::unique_ptr<BaseGate> gate_;
};

}  // namespace gridcheck
