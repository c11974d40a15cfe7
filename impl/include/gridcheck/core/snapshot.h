// A terminal's state as escape sequences.

#pragma once

#include <string>

#include "gridcheck/core/terminal.h"

namespace gridcheck::core {

struct SnapshotOptions {
  // End with Terminal::unfinished(). Turn it off to write sequences of your own before that tail.
  bool unfinished = true;
  // Only this many of the history's newest rows.
  int history_rows = kMaxHistoryRows;
  // Start with sequences that make a used terminal as good as a fresh one, which RIS alone does
  // not.
  bool reset = false;
};

// The bytes that bring a fresh terminal with the same size and options to the state of `terminal`.
// Any xterm-like terminal can replay them; docs/embedding.md lists the rare states that only this
// core restores.
std::string Snapshot(const Terminal& terminal, const SnapshotOptions& options = {});

}  // namespace gridcheck::core
