// The agent is gridcheck under another name, started by the terminal under test. It hands its tty
// to the gridcheck that started the terminal, so that no byte needs to be relayed.

#pragma once

namespace gridcheck {

// In the terminal's private folder: a link to gridcheck, and one that the agent makes to its tty.
inline constexpr const char* kAgentName = "gridcheck-agent";
inline constexpr const char* kAgentsTtyName = "tty";

// Returns only if this process was not started as the agent.
void ServeIfAgent();

}  // namespace gridcheck
