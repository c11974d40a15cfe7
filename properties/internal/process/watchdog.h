// Ends a worker whose subject has stopped making progress.

#pragma once

namespace gridcheck {

inline constexpr int kHangExitStatus = 124;

// From now on the process exits with kHangExitStatus if, while working, it reports no progress for
// `patience_ms` of CPU time. CPU time does not run out because the machine is busy; a subject that
// blocks is caught by the clock, at ten times the patience and at least ten seconds.
void ArmWatchdog(int patience_ms);

}  // namespace gridcheck
