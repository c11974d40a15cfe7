// gridcheck compare: plays seeds on many subjects, and shows who agrees with whom.

#include <iostream>
#include <memory>
#include <string>
#include <vector>

#include "model/base/cat.h"
#include "model/base/text.h"
#include "reports/internal/output_folder.h"
#include "seeds/internal/files.h"
#include "seeds/internal/seed.h"
#include "tools/internal/commands/commands.h"
#include "tools/internal/commands/own_inputs.h"
#include "tools/internal/comparison/comparison_text.h"
#include "tools/internal/comparison/panel.h"
#include "tools/internal/upkeep/generated_pages.h"

namespace gridcheck {
namespace {

struct CompareArguments {
  std::vector<std::string> paths;
  std::string subject;
  std::vector<std::string> with;
  std::string html;
  std::string svg;
  bool save = false;
};

absl::StatusOr<int> CompareSeeds(const CompareArguments& args) {
  for (const std::string& out : {args.html, args.svg}) {
    if (!out.empty() && ReadSeed(out).ok()) {
      return BadInput(Printable(out), ": is a seed file; give the output another name");
    }
    RETURN_IF_ERROR(CheckWritable(out));
  }
  for (const std::vector<std::string>& inputs : {args.paths, args.with, {args.subject}}) {
    RETURN_IF_ERROR(CheckInputsAreSpared(inputs, {args.html, args.svg, "-"}));
  }
  std::vector<Seed> seeds;
  for (const std::string& path : args.paths) {
    ASSIGN_OR_RETURN(seeds.emplace_back(), ReadSeed(path));
  }
  ASSIGN_OR_RETURN(Panel panel, Panel::Open(args.with));
  if (!args.subject.empty()) RETURN_IF_ERROR(panel.Admit(args.subject));
  std::vector<ComparedSeed> compared;
  for (size_t i = 0; i < seeds.size(); ++i) {
    const Case& test_case = seeds[i].test_case;
    // A seed may come from anyone, so a subject that it names is heard only if it is on the panel.
    const std::string& accused = args.subject.empty() ? seeds[i].subject : args.subject;
    compared.push_back({args.paths[i], test_case, panel.Compare(test_case, accused)});
    std::cout << (i > 0 ? "\n" : "") << ComparisonInWords(compared.back()) << std::flush;
    if (args.save)
      RETURN_IF_ERROR(SaveStanding(args.paths[i], seeds[i], compared.back().comparison));
  }
  if (!args.html.empty()) RETURN_IF_ERROR(WriteFileAtomically(args.html, ComparisonPage(compared)));
  if (!args.svg.empty()) RETURN_IF_ERROR(WriteFileAtomically(args.svg, AgreementPicture(compared)));
  return kExitClean;
}

}  // namespace

Command CompareCommand() {
  const auto args = std::make_shared<CompareArguments>();
  return {
      "compare",
      "Play seeds on every installed subject, and show who agrees with whom",
      "gridcheck compare wrap.seed --html wrap.html",
      {{"SEED", &args->paths, "Seed files", /*required=*/true},
       {"--subject", &args->subject, "The subject in question, if not the one that a seed names"},
       {"--with", &args->with, "Compare with this subject, not with all; may be repeated"},
       {"--html", &args->html, "Also write a page here"},
       {"--svg", &args->svg, "Also write a picture of how often each pair agrees"},
       {"--save", &args->save,
        "For gridcheck's own findings: write each one's class into its seed"}},
      [args] { return CompareSeeds(*args); }};
}

}  // namespace gridcheck
