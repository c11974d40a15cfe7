// Tells a supervising process how far an in-process subject has come, so that its crash or hang
// can be put down to a case and a step.

#pragma once

#include <array>
#include <atomic>
#include <cstdint>
#include <string>

namespace gridcheck {

// A crash, an exception or a hang: a fault of the subject, and so a finding.
struct Breakdown {
  int step = -1;
  bool hang = false;
  std::string message;  // Short and free of control bytes.
};

struct Progress {
  std::atomic<uint64_t> case_index = 0;
  std::atomic<int> step = -1;         // The latest step that may be running.
  std::atomic<uint64_t> beats = 0;    // Stands still in a hang.
  std::atomic<bool> working = false;  // On a task, not waiting for one.
  // A sanitizer's one line on why it ends the process. The last byte stays 0.
  std::array<char, 200> last_words = {};
};

// Where this process reports. A worker points it at memory that it shares with its parent.
inline Progress*& CurrentProgress() {
  static Progress unwatched;
  static Progress* current = &unwatched;
  return current;
}

inline void ReportStep(int step) {
  Progress& progress = *CurrentProgress();
  progress.step.store(step, std::memory_order_relaxed);
  progress.beats.store(progress.beats.load(std::memory_order_relaxed) + 1,
                       std::memory_order_relaxed);
}

}  // namespace gridcheck
