#include "properties/internal/process/silence.h"

#include <dirent.h>
#include <unistd.h>

#include <algorithm>
#include <cstdint>
#include <fstream>
#include <sstream>
#include <string>

#include "absl/strings/numbers.h"
#include "model/base/cat.h"
#include "properties/internal/process/family.h"

namespace gridcheck {
namespace {

// A longer gap means that this process was stopped or starved, which is not the child's doing.
constexpr double kLongestCountedGap = 0.25;

struct GroupActivity {
  double cpu_seconds = 0;
  bool awake = false;
};

// See proc(5) for the fields of /proc/PID/stat.
void AddActivity(pid_t pid, GroupActivity& activity) {
  std::string line;
  std::getline(std::ifstream(Cat("/proc/", pid, "/stat")), line);
  std::istringstream fields(line.substr(line.rfind(')') + 1));
  char state = 0;
  fields >> state;
  activity.awake |= state == 'R' || state == 'D';
  constexpr int kUserTime = 14;
  constexpr int kChildrenSystemTime = 17;
  int64_t value = 0;
  for (int field = 4; field <= kChildrenSystemTime && fields >> value; ++field) {
    if (field < kUserTime) continue;
    activity.cpu_seconds += static_cast<double>(value) / static_cast<double>(sysconf(_SC_CLK_TCK));
  }
}

// Without /proc a group seems asleep, so the clock alone decides.
GroupActivity ActivityOf(pid_t group) {
  GroupActivity activity;
  DIR* processes = opendir("/proc");
  if (processes == nullptr) return activity;
  while (const dirent* entry = readdir(processes)) {
    pid_t pid = 0;
    if (absl::SimpleAtoi(entry->d_name, &pid) && getpgid(pid) == group) AddActivity(pid, activity);
  }
  closedir(processes);
  return activity;
}

GroupActivity ActivityBelow(pid_t ancestor) {
  GroupActivity activity;
  for (const pid_t pid : DescendantsOf(ancestor)) AddActivity(pid, activity);
  return activity;
}

}  // namespace

double CpuSecondsOfGroup(pid_t group) { return ActivityOf(group).cpu_seconds; }

void Silence::Measure() {
  const Clock::time_point now = Clock::now();
  const double gap = std::chrono::duration<double>(now - last_look_).count();
  if (gap < between_looks_) return;
  last_look_ = now;
  between_looks_ = std::min(1.2 * between_looks_, kLongestCountedGap / 2);
  const GroupActivity activity = descendants_ ? ActivityBelow(group_) : ActivityOf(group_);
  const double used = activity.cpu_seconds - last_cpu_seconds_.value_or(activity.cpu_seconds);
  last_cpu_seconds_ = activity.cpu_seconds;
  if (used > 0) {
    busy_seconds_ += used;
  } else if (!activity.awake) {
    idle_seconds_ += std::min(gap, kLongestCountedGap);
  }
}

}  // namespace gridcheck
