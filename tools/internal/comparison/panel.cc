#include "tools/internal/comparison/panel.h"

#include <algorithm>
#include <utility>

#include "model/base/status.h"
#include "model/base/text.h"
#include "properties/internal/probes/tiny_case.h"

namespace gridcheck {
namespace {

std::string FirstLineOf(const absl::Status& status) {
  const std::string message(status.message());
  return Printable(message.substr(0, message.find('\n')));
}

}  // namespace

absl::StatusOr<Panel> Panel::Open(std::vector<std::string> names) {
  const bool chosen = !names.empty();
  if (!chosen) {
    names = PeerNames();
    std::erase_if(names, [](const std::string& name) { return !DescribeSubject(name).ok(); });
    names.insert(names.begin(), "core");
  }
  Panel panel;
  RETURN_IF_ERROR(panel.Admit("model"));
  for (const std::string& name : names) {
    // One that nobody asked for by name is listed with its error.
    if (const absl::Status status = panel.Admit(name); chosen && !status.ok()) return status;
  }
  return panel;
}

absl::Status Panel::Admit(const std::string& name) {
  if (!opened_.contains(name)) {
    names_.push_back(name);
    opened_.emplace(name, OpenSubject(name));
  }
  return opened_.at(name).status();
}

CaseComparison Panel::Compare(const Case& test_case, const std::string& accused) {
  const auto found = opened_.find(accused);
  const bool present = found != opened_.end() && found->second.ok();
  // A finding is where its subject departs from the model under that subject's own policies.
  const State expected = EndState(test_case, present ? found->second->policy : Policy());
  std::vector<Testimony> testimonies;
  testimonies.reserve(names_.size());
  // A fault can leave a live terminal damaged past any reset, so the one in question is new.
  const bool renews = present && found->second->subject->info().costs.lasts_through_crashes;
  if (renews) found->second->subject->Restart().IgnoreError();
  for (const std::string& name : names_) testimonies.push_back(Hear(name, test_case, expected));
  if (renews) found->second->subject->Restart().IgnoreError();
  return SortIntoCamps(std::move(testimonies), Printable(accused), expected);
}

void Panel::Class(Finding& finding, const std::string& subject) {
  if (finding.oracle != Oracle::kModel || !finding.seed.earlier.empty()) return;
  const CaseComparison comparison = Compare(finding.seed.test_case, subject);
  Diagnosis& diagnosis = finding.diagnosis;
  if (comparison.standing == Standing::kContested) diagnosis.contested = comparison.reason;
  if (comparison.standing != Standing::kLoneFault) return;
  diagnosis.contested.clear();
  diagnosis.alone = comparison.reason;
}

Testimony Panel::Hear(const std::string& name, const Case& test_case, const State& likely) {
  Testimony said = {.subject = Printable(name), .ours = name == "model" || name == "core"};
  const absl::StatusOr<OpenedSubject>& opened = opened_.at(name);
  if (!opened.ok()) {
    said.excuse = FirstLineOf(opened.status());
    return said;
  }
  if (const absl::StatusOr<SubjectFile> file = DescribeSubject(name); file.ok()) {
    said.family = file->family;
  }
  Subject& subject = *opened->subject;
  Abilities can = subject.info().abilities;
  can.ops = can.ops.Without(opened->unimplemented);
  said.version = subject.info().version;
  said.scope = subject.info().scope;
  if (const std::string lack = can.Lack(test_case); !lack.empty() && name != "model") {
    said.excuse = "does not take " + lack;
    return said;
  }
  if (test_case.config.history_limit != kDefaultHistory && !can.history_limit) {
    said.scope.Set(Field::kHistory, false);
  }
  absl::StatusOr<State> state = EndState(test_case, subject, {likely}, said.scope);
  if (state.ok()) {
    said.state = *std::move(state);
  } else {
    (absl::IsAborted(state.status()) ? said.breakdown : said.excuse) = FirstLineOf(state.status());
  }
  return said;
}

}  // namespace gridcheck
