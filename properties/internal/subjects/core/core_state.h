// The core's state in the checker's vocabulary, read through the core's public interface.

#pragma once

#include <string_view>

#include "gridcheck/core/terminal.h"
#include "model/grid/policy.h"
#include "model/state/fields.h"
#include "model/state/state.h"

namespace gridcheck {

// For a core that takes all ops, and erases as the model does under `policy`.
core::Options OptionsFor(const Config& config, const Policy& policy = {});
Style StyleOf(const core::Terminal& terminal, const core::Style& from);

class CoreReader {
 public:
  // Give it the terminal's replies, for State::replies and State::cursor_report.
  void OnReply(std::string_view reply);
  void ForgetReplies();

  // Fills `state`, reusing its buffers.
  void Read(const core::Terminal& terminal, State& state);

  // If this holds, so does Same(expected, what Read() gives, scope, newest). It reads every cell as
  // Read() does, but keeps no copy.
  bool Equals(const core::Terminal& terminal, const State& expected, Scope scope,
              size_t newest = SIZE_MAX);
  // The same, of no rows but the cursor's and those that the core says have changed.
  bool ChangesEqual(core::Terminal& terminal, const State& expected, Scope scope);

 private:
  void ReadRegisters(const core::Terminal& terminal, Registers& registers) const;

  Registers registers_;  // Its replies are always up to date.
  core::RowBuffer buffer_;
};

}  // namespace gridcheck
