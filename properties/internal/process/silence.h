// Measures what a process group does while nothing is heard from it, so that a hang can be told
// from a wait for a processor on a loaded machine.

#pragma once

#include <sys/types.h>

#include <chrono>
#include <optional>

namespace gridcheck {

// Of the processes that are in it now, and the children that they have reaped.
double CpuSecondsOfGroup(pid_t group);

class Silence {
 public:
  // With `descendants`, the group is all that descends from that process.
  explicit Silence(pid_t group, bool descendants = false)
      : group_(group), descendants_(descendants) {}

  // Call often. It looks at the group only every so often, so a short silence costs nothing.
  void Measure();

  double busy_seconds() const { return busy_seconds_; }  // CPU time.
  double idle_seconds() const { return idle_seconds_; }  // Time with every process asleep.

 private:
  using Clock = std::chrono::steady_clock;

  pid_t group_;
  bool descendants_;
  Clock::time_point last_look_ = Clock::now();
  double between_looks_ = 0.008;  // In seconds. It grows, because a look is not cheap.
  std::optional<double> last_cpu_seconds_;
  double busy_seconds_ = 0;
  double idle_seconds_ = 0;
};

}  // namespace gridcheck
