#include <iostream>
#include <memory>

#include "absl/strings/str_format.h"
#include "absl/strings/str_join.h"
#include "model/base/cat.h"
#include "model/base/text.h"
#include "properties/internal/catalog/catalog.h"
#include "properties/internal/checks/property.h"
#include "properties/internal/probes/conformance.h"
#include "tools/internal/commands/commands.h"
#include "tools/internal/upkeep/generated_pages.h"

namespace gridcheck {
namespace {

struct SubjectsArguments {
  std::string check;
  bool policies = false;
};

std::string PropertiesTakenBy(const OpenedSubject& opened) {
  std::vector<std::string> names;
  for (const PropertySpec& spec : AllProperties()) {
    if (spec.make({opened.subject.get(), opened.policy}).ok()) {
      names.emplace_back(spec.name);
    }
  }
  return absl::StrJoin(names, " ");
}

int ListSubjects() {
  std::vector<std::string> names = PeerNames();
  names.insert(names.begin(), {"core", "model"});
  const auto row = [](const std::string& name, const std::string& version,
                      const std::string& rest) {
    std::cout << absl::StrFormat("%-13s %-25s %s\n", Printable(name), version, rest);
  };
  row("SUBJECT", "VERSION", "PROPERTIES");
  for (const std::string& name : names) {
    // A terminal takes long to start.
    if (IsLiveTerminal(name) && DescribeSubject(name).ok()) {
      row(name, "a live terminal", "grid");
      continue;
    }
    const absl::StatusOr<OpenedSubject> opened = OpenSubject(name);
    if (opened.ok()) {
      row(name, opened->subject->info().version, PropertiesTakenBy(*opened));
    } else if (absl::IsNotFound(opened.status())) {
      row(name, "-", std::string(opened.status().message()));
    } else {
      row(name, "-", Cat("does not start; see `gridcheck subjects --check ", Printable(name), "`"));
    }
  }
  std::cout
      << "\nFor a core of your own, give --subject the path of its adapter or subject file.\n";
  return kExitClean;
}

absl::StatusOr<int> CheckSubject(const std::string& name) {
  ASSIGN_OR_RETURN(const OpenedSubject opened, OpenSubject(name));
  const SubjectInfo& info = opened.subject->info();
  const std::vector<std::string_view> shown = NamesOf(info.scope);
  std::cout << info.name << ' ' << info.version << "\nshows: "
            << absl::StrJoin(std::vector<std::string>(shown.begin(), shown.end()), " ")
            << "\ntakes: " << PropertiesTakenBy(opened) << '\n';
  ASSIGN_OR_RETURN(const Conformance conformance, CheckConformance(*opened.subject));
  std::cout << conformance.summary;
  return conformance.passed ? kExitClean : kExitNoVerdict;
}

absl::StatusOr<int> RunSubjects(const SubjectsArguments& args) {
  if (!args.check.empty()) return CheckSubject(args.check);
  if (!args.policies) return ListSubjects();
  ASSIGN_OR_RETURN(const std::string page, PolicyTable());
  std::cout << page;
  return kExitClean;
}

}  // namespace

Command SubjectsCommand() {
  const auto args = std::make_shared<SubjectsArguments>();
  return {"subjects",
          "List the terminal cores that can be checked, or test an adapter",
          "gridcheck subjects --check ./my_adapter.py",
          {{"--check", &args->check, "Test this subject's adapter against the protocol"},
           {"--policies", &args->policies, "Print the policies of each core, as Markdown"}},
          [args] { return RunSubjects(*args); }};
}

}  // namespace gridcheck
