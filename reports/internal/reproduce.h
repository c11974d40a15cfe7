// Shell commands that show a finding again on another machine, in any folder. Each holds its own
// input, since a report is often read without the files that were written beside it.

#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "reports/internal/run_record.h"

namespace gridcheck {

// What the subject was given up to the failure, as `bytes`, `resize` and `snapshot` steps. There is
// a write for each step, unless the property is about writes.
Case AsWrites(const Finding& finding);

struct CommandPart {
  std::string text;
  // If set, `text` is one unquoted word that may be different on the reader's machine, and this
  // says what it names. Otherwise `text` is shell text.
  std::string_view names;
};

// Replays the finding's seed on the subjects that the seed names, or in the linked program.
std::vector<CommandPart> PortableReplay(const Finding& finding);
std::string ShellText(const std::vector<CommandPart>& parts);

struct TerminalRecipe {
  // Resets and resizes the terminal that it runs in, sends the steps up to the failing one, and
  // holds the screen until Enter or Ctrl-C.
  std::string line;
  // What no such line can be sure to do, as sentences.
  std::vector<std::string> needs;
};
TerminalRecipe RecipeForTerminal(const Finding& finding);

}  // namespace gridcheck
