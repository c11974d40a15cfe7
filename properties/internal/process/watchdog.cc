#include "properties/internal/process/watchdog.h"

#include <sys/time.h>
#include <unistd.h>

#include <algorithm>
#include <atomic>
#include <csignal>

#include "properties/internal/process/progress.h"

namespace gridcheck {
namespace {

struct Vigil {
  std::atomic<uint64_t> last_beats = 0;
  std::atomic<int> still_ticks = 0;
  std::atomic<int> allowed_ticks = 0;
};
Vigil cpu_vigil;
Vigil clock_vigil;

void OnTick(int signal) {
  Vigil& vigil = signal == SIGPROF ? cpu_vigil : clock_vigil;
  const Progress& progress = *CurrentProgress();
  const uint64_t beats = progress.beats;
  if (vigil.last_beats.exchange(beats) != beats || !progress.working) {
    vigil.still_ticks = 0;
  } else if (++vigil.still_ticks >= vigil.allowed_ticks) {
    _exit(kHangExitStatus);
  }
}

void StartVigil(Vigil& vigil, int signal, int timer, int tick_ms, int patience_ms) {
  const bool started = vigil.allowed_ticks.exchange(std::max(1, patience_ms / tick_ms)) != 0;
  if (started) return;
  struct sigaction action = {};
  action.sa_handler = OnTick;
  action.sa_flags = SA_RESTART;
  sigaction(signal, &action, nullptr);
  const timeval tick = {0, tick_ms * 1000L};
  const itimerval every = {tick, tick};
  setitimer(timer, &every, nullptr);
}

}  // namespace

void ArmWatchdog(int patience_ms) {
  StartVigil(cpu_vigil, SIGPROF, ITIMER_PROF, 25, patience_ms);
  StartVigil(clock_vigil, SIGALRM, ITIMER_REAL, 500, std::max(10 * patience_ms, 10'000));
}

}  // namespace gridcheck
