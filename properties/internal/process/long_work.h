// Tells the user how far one long case has come, on standard error.

#pragma once

#include <string>

namespace gridcheck {

// While one lives, work that has taken some seconds says so every few seconds, whether it is done
// in this process or in one forked from it.
class LongWork {
 public:
  // Says what is being done, as "grid".
  explicit LongWork(std::string label);
  LongWork(const LongWork&) = delete;
  LongWork& operator=(const LongWork&) = delete;
  ~LongWork();

  // Call as often as is convenient.
  static void Note(int step, int last_step);

 private:
  std::string label_;
  LongWork* outer_;
};

}  // namespace gridcheck
