// What the commands that judge cases have in common.

#pragma once

#include <string>

#include "properties/internal/checks/judge.h"
#include "properties/internal/triage/seed_keeper.h"
#include "reports/internal/run_record.h"
#include "tools/internal/command_line.h"

namespace gridcheck {

struct SubjectFlags : SubjectNames {
  Flag SubjectFlag() {
    return {"--subject", &subject, "The core under test: a name, or the path of a subject file"};
  }
  Flag AgainstFlag() { return {"--against", &against, "A subject to compare with, not the model"}; }

  Flag BaseFlag() {
    return {"--base", &base,
            "An earlier build of the subject: fail only where it has got worse since"};
  }
  Flag AllowChangesFlag() {
    return {"--allow-changes", &allow_changes,
            "In a gate, accept a change from one wrong result to another"};
  }

  JudgeOptions For(const std::string& property, bool waivers) const;

  bool allow_changes = false;
};

// seeds/regressions in the nearest folder at or above this one that has it, or else in this one.
std::string RegressionsFolder();

// Makes SIGINT, SIGTERM and SIGHUP set a flag.
void CatchInterrupts();
bool Interrupted();

}  // namespace gridcheck
