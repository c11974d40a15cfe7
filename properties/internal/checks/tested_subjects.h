// The subject of a run and the one that it is held to, if any: what they take, and how to ask them
// without sharing their fate.

#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <tuple>
#include <utility>
#include <variant>
#include <vector>

#include "model/base/status.h"
#include "properties/internal/catalog/catalog.h"
#include "properties/internal/checks/property.h"
#include "properties/internal/process/wire.h"
#include "properties/internal/process/worker.h"
#include "properties/internal/record/record.h"
#include "reports/internal/run_record.h"

namespace gridcheck {

struct JudgeOptions {
  std::string property = "grid";
  SubjectOpener subject = OpenerOf("core");
  SubjectOpener against;  // Empty for the model.
  bool waivers = true;
  std::string generator;  // Empty for the property's own mix.
  // Once it returns true, judging fails with kCancelled.
  std::function<bool()> cancelled;
  std::function<bool(const Difference&)> counts;  // See Pairing.
  // The subject and the one that it is held against, as the user named them. A trace is labelled
  // with these if both call themselves the same, as two builds of one core do.
  std::pair<std::string, std::string> given_as;
  // An earlier build of the subject. If set, only what has got worse since then is a violation.
  SubjectOpener base;
  bool allow_changes = false;
  // A run settles these once, for all of its processes.
  std::optional<OpSet> ignored;  // By the core, as far as was seen.
  std::shared_ptr<const Record> record;
  // Once it returns true, a case ends at its next failure, and shrinking keeps what it has.
  std::function<bool()> out_of_time;
};

class TestedSubjects {
 public:
  // If `isolated`, a subject of this process is run in a worker, so that it can crash or hang.
  static absl::StatusOr<std::shared_ptr<TestedSubjects>> Open(const JudgeOptions& options,
                                                              bool isolated);

  // Takes in `ignored` and `record`. Judges that were opened before do not follow.
  void Narrow(const JudgeOptions& options);

  const JudgeOptions& options() const { return options_; }
  const OpenedSubject& tested() const { return tested_; }
  const SubjectInfo& info() const { return tested_.subject->info(); }
  // The base, or the subject that stands in for the model; null if there is neither.
  Subject* other() const { return other_.subject.get(); }
  bool has_base() const { return options_.base != nullptr; }
  bool is_own_base() const;
  bool out_of_time() const { return options_.out_of_time && options_.out_of_time(); }

  // The one set of what cases may use. In a gate it is what the core could do before.
  const Abilities& abilities() const { return abilities_; }
  const std::vector<Omission>& omitted() const { return omitted_; }
  const Policy& policy() const { return policy_; }
  Scope scope() const { return scope_; }
  // What the base or the record showed or passed and the subject cannot, in words; empty if
  // nothing.
  std::string lost;

  absl::StatusOr<Verdict> Ask(Property& property, const Case& test_case, Evidence& evidence);
  // What `subject`, one of the two, shows after the last step; nothing if it breaks down.
  absl::StatusOr<std::optional<State>> EndStateOf(const Case& test_case, Subject& subject);

  // Calls `task` where the subjects run. A worker is a fork, so pointers to what existed when the
  // last judge was opened hold there too.
  template <typename Result, typename... Arguments>
  absl::StatusOr<std::variant<Result, Breakdown>> Apart(
      absl::StatusOr<Result> (*task)(const Arguments&...), const Arguments&... arguments);

  // Nothing of earlier cases is left afterwards. With `keep`, what later ones leave stays.
  absl::Status Restart(bool keep = false);
  void ForgetWorker() { worker_.Stop(); }
  // Returns the wait as it was.
  Wait SetWait(Wait wait);

 private:
  using Thunk = std::string (*)(WireReader&);

  TestedSubjects();
  absl::Status AgreeOnPolicy();
  void Omit(const OpSet& ops, std::string reason);
  absl::StatusOr<std::variant<std::string, Death>> AskWorker(std::string_view request);

  JudgeOptions options_;
  OpenedSubject tested_;
  OpenedSubject other_;
  Abilities abilities_;
  std::vector<Omission> omitted_;
  Policy policy_;
  Scope scope_;
  bool isolated_ = false;
  bool keep_ = false;
  bool has_hung_ = false;
  Wait wait_ = Wait::kFull;
  Worker worker_;
};

template <typename Result, typename... Arguments>
absl::StatusOr<std::variant<Result, Breakdown>> TestedSubjects::Apart(
    absl::StatusOr<Result> (*task)(const Arguments&...), const Arguments&... arguments) {
  if (!isolated_) return task(arguments...);
  const Thunk thunk = [](WireReader& reader) {
    const auto its_task = reader.Read<decltype(task)>();
    return PackResult(std::apply(its_task, std::tuple{reader.Read<Arguments>()...}));
  };
  ASSIGN_OR_RETURN(const auto answer, AskWorker(Pack(thunk, task, arguments...)));
  if (const auto* death = std::get_if<Death>(&answer)) return death->breakdown;
  return UnpackResult<Result>(std::get<std::string>(answer));
}

}  // namespace gridcheck
