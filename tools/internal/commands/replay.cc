// gridcheck replay: runs seed files and shows both grids.

#include <unistd.h>

#include <iostream>
#include <map>
#include <memory>

#include "model/base/cat.h"
#include "model/base/text.h"
#include "properties/internal/triage/diagnosis.h"
#include "properties/internal/triage/safe_judge.h"
#include "reports/internal/output_folder.h"
#include "reports/internal/phrases.h"
#include "reports/internal/reports.h"
#include "reports/internal/verdict_rule.h"
#include "seeds/internal/files.h"
#include "tools/internal/commands/commands.h"
#include "tools/internal/commands/judging.h"
#include "tools/internal/commands/own_inputs.h"

namespace gridcheck {
namespace {

struct ReplayFlags {
  std::vector<std::string> paths;
  SubjectFlags subjects;
  std::string property;
  std::string html;
  bool step = false;
  bool quiet = false;
};

// At a terminal, waits for Enter. Returns false if the user has seen enough.
bool AwaitEnter() {
  if (isatty(STDIN_FILENO) == 0 || isatty(STDOUT_FILENO) == 0) return true;
  std::cout << "Enter for the next step, q to stop: " << std::flush;
  std::string answer;
  return std::getline(std::cin, answer) && answer != "q";
}

void ShowFrames(const Finding& finding, bool every_step) {
  const std::vector<Frame>& frames = finding.trace.frames;
  const bool color = WantsColor(STDOUT_FILENO);
  for (const Frame& frame : frames) {
    const bool last = &frame == &frames.back();
    if (!every_step && !last) continue;
    if (frame.step < 0) {
      std::cout << "\nAt the start:\n";
    } else {
      std::cout << "\nAfter step " << frame.step + 1 << ", "
                << ToText(finding.seed.test_case.steps[frame.step]) << ":\n";
    }
    std::cout << SideBySide(finding.trace, frame, color);
    if (!last && !AwaitEnter()) return;
  }
}

std::string Headline(const Verdict& verdict, const Seed& seed, const std::string& subject) {
  const std::string what = Cat(seed.property, " on ", Printable(subject));
  if (verdict.violated()) return Cat(what, " violated: ", InWords(verdict.witness, seed.test_case));
  if (verdict.outcome == Outcome::kDeclined) return Cat(what, " declined: ", verdict.reason);
  if (seed.subject.empty() || seed.subject == subject) return Cat(what, " held");
  return Cat(what, " held (the seed was found with --subject ", Printable(seed.subject), ")");
}

// A seed that was found elsewhere mostly holds on the core, which must not pass for a mended bug.
Verdict DeclineForOtherSubject(const std::string& path, const Seed& seed) {
  std::cout << Printable(path) << ": no verdict: it was found on " << Printable(seed.subject)
            << ", and no --subject was given. To see its failure, run:\n  "
            << Printable(SubjectNames{seed.subject, seed.against}.ReplayCommand(path))
            << "\nTo replay it on gridcheck's own core, give --subject core.\n";
  return Verdict::Declined("it was found on another subject");
}

class Replayer {
 public:
  explicit Replayer(const ReplayFlags& flags) : flags_(flags) {}

  absl::StatusOr<Verdict> Replay(const std::string& path, Seed seed) {
    if (!flags_.property.empty()) seed.property = flags_.property;
    std::unique_ptr<SafeJudge>& judge = judges_[seed.property];
    const absl::Status ready =
        judge ? judge->judge().subjects().Restart() : Open(seed.property, judge);
    absl::StatusOr<Verdict> verdict = ready.ok() ? judge->Replay(seed) : ready;
    if (!verdict.ok()) return BadInput(Printable(path), ": ", verdict.status().message());
    std::cout << Printable(path) << ": " << Headline(*verdict, seed, flags_.subjects.subject)
              << '\n';

    std::vector<std::string> notes = judge->judge().SkippedExpectations(seed);
    notes.insert(notes.end(), verdict->tolerated.begin(), verdict->tolerated.end());
    for (const std::string& note : notes) std::cout << "  " << Printable(note) << '\n';
    if (verdict->outcome == Outcome::kDeclined) notes.insert(notes.begin(), verdict->reason);
    const bool show =
        !flags_.quiet && (verdict->violated() || flags_.step || flags_.paths.size() == 1);
    if (!show && flags_.html.empty()) return verdict;
    ASSIGN_OR_RETURN(Trace trace, judge->TraceOf(seed.test_case, *verdict, seed.earlier));
    // The grids come from a second play.
    const bool differs = !trace.frames.empty() && !trace.frames.back().differences.empty();
    if (differs && verdict->outcome == Outcome::kHeld && flags_.subjects.base.empty()) {
      verdict = Verdict::Declined("it failed when played again, so there is no verdict");
      std::cout << "  But " << verdict->reason << ".\n";
      notes.insert(notes.begin(), verdict->reason);
    }
    seed.subject = flags_.subjects.subject;
    seed.against = flags_.subjects.against;
    Finding finding = {.seed = seed,
                       .witness = verdict->witness,
                       .original_steps = static_cast<int>(seed.test_case.steps.size()),
                       .seed_path = path,
                       .replay_command = flags_.subjects.ReplayCommand(path),
                       .trace = std::move(trace),
                       .oracle = judge->judge().spec().oracle,
                       .base = flags_.subjects.base};
    std::optional<Cause> cause;
    if (verdict->violated() && seed.earlier.empty() && seed.expectations.empty()) {
      ASSIGN_OR_RETURN(cause, FindCause(*judge, EndingAt(seed.test_case, verdict->witness)));
    }
    Diagnose(finding, judge->judge(), cause);
    if (show && verdict->violated()) {
      std::cout << "  " << HeadlineOf(finding) << '\n';
      for (const std::string& sentence : ExplanationOf(finding))
        std::cout << "  " << sentence << '\n';
    }
    if (show) ShowFrames(finding, flags_.step);
    if (flags_.html.empty()) return verdict;
    RETURN_IF_ERROR(WriteFileAtomically(flags_.html, SeedPage(finding, StatusOf(*verdict), notes)));
    return verdict;
  }

 private:
  absl::Status Open(const std::string& property, std::unique_ptr<SafeJudge>& judge) const {
    ASSIGN_OR_RETURN(auto opened,
                     SafeJudge::Open(flags_.subjects.For(property, /*waivers=*/false)));
    judge = std::move(opened);
    return absl::OkStatus();
  }

  const ReplayFlags& flags_;
  std::map<std::string, std::unique_ptr<SafeJudge>> judges_;  // By property.
};

absl::StatusOr<int> ReplayFromFlags(ReplayFlags flags) {
  const bool subject_given = !flags.subjects.subject.empty();
  if (!subject_given) flags.subjects.subject = "core";
  if (!flags.html.empty() && flags.paths.size() != 1) return BadInput("--html takes one seed");
  if (!flags.html.empty() && ReadSeed(flags.html).ok()) {
    return BadInput(Printable(flags.html), ": is a seed file; give --html another name");
  }
  const SubjectFlags& named = flags.subjects;
  RETURN_IF_ERROR(CheckInputsAreSpared({named.subject, named.against, named.base}, {flags.html}));
  RETURN_IF_ERROR(CheckInputsAreSpared(flags.paths, {flags.html, "-"}));
  RETURN_IF_ERROR(CheckWritable(flags.html));
  RETURN_IF_ERROR(WithdrawFile(flags.html));
  std::vector<Seed> seeds;
  for (const std::string& path : flags.paths) {
    ASSIGN_OR_RETURN(Seed seed, ReadSeed(path));
    seeds.push_back(std::move(seed));
  }
  Replayer replayer(flags);
  RunRecord record;
  for (size_t i = 0; i < seeds.size(); ++i) {
    const bool foreign = !subject_given && !seeds[i].subject.empty() && seeds[i].subject != "core";
    ASSIGN_OR_RETURN(const Verdict verdict,
                     foreign ? DeclineForOtherSubject(flags.paths[i], seeds[i])
                             : replayer.Replay(flags.paths[i], std::move(seeds[i])));
    ConcludeCase(verdict, record);
  }
  return ExitStatus(record.status);
}

}  // namespace

Command ReplayCommand() {
  const auto flags = std::make_shared<ReplayFlags>();
  flags->subjects.subject.clear();
  return {
      .name = "replay",
      .summary = "Run seed files, with no waivers, and show both grids side by side",
      .example = "gridcheck replay build/runs/grid-xtermjs/seeds/*.seed --subject xtermjs --step",
      .flags =
          {
              {"SEED", &flags->paths, "Seed files", /*required=*/true},
              flags->subjects.SubjectFlag(),
              flags->subjects.AgainstFlag(),
              flags->subjects.BaseFlag(),
              flags->subjects.AllowChangesFlag(),
              {"--property", &flags->property, "Judge by this property, not the seed's own"},
              {"--step", &flags->step, "Show the grids after every op"},
              {"--quiet", &flags->quiet, "Show no grids"},
              {"--html", &flags->html, "Also write a page that steps through the seed"},
          },
      .run = [flags] { return ReplayFromFlags(*flags); },
  };
}

}  // namespace gridcheck
