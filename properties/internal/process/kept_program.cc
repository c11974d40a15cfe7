#include "properties/internal/process/kept_program.h"

#include <fcntl.h>
#include <poll.h>
#include <pty.h>
#include <sys/ioctl.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <csignal>
#include <cstdio>
#include <cstring>
#include <filesystem>

#include "model/base/cat.h"
#include "properties/internal/process/child_process.h"
#include "properties/internal/process/family.h"

namespace gridcheck {
namespace {

constexpr size_t kKeptOutputBytes = 1024;
constexpr int kLifeline = 3;  // In the keeper.

std::vector<char*> CStrings(std::vector<std::string>& words) {
  std::vector<char*> pointers;
  pointers.reserve(words.size() + 1);
  for (std::string& word : words) pointers.push_back(word.data());
  pointers.push_back(nullptr);
  return pointers;
}

[[noreturn]] void BecomeProgram(ProgramPlan plan, int output) {
  if (plan.pty) {
    setsid();
    ioctl(output, TIOCSCTTY, 0);
    dup2(output, STDIN_FILENO);
  }
  dup2(output, STDOUT_FILENO);
  dup2(output, STDERR_FILENO);
  closefrom(STDERR_FILENO + 1);
  for (int signal = 1; signal < NSIG; ++signal) std::signal(signal, SIG_DFL);
  const rlimit no_core_files = {0, 0};
  setrlimit(RLIMIT_CORE, &no_core_files);
  if (plan.folder.empty() || chdir(plan.folder.c_str()) == 0) {
    execvpe(plan.command[0].c_str(), CStrings(plan.command).data(),
            CStrings(plan.environment).data());
  }
  dprintf(STDERR_FILENO, "cannot run it: %s\n", strerror(errno));
  _exit(127);
}

// Returns whether any child is left.
bool ReapEnded() {
  pid_t reaped = 0;
  while ((reaped = waitpid(-1, nullptr, WNOHANG)) > 0) {
  }
  return reaped == 0;
}

// SIGTERM lets a display server remove its socket, which is outside the scratch folder.
void EndFamily() {
  constexpr int kGraceMilliseconds = 300;
  for (int waited = 0; ReapEnded(); ++waited) {
    if (waited % kGraceMilliseconds == 0 || (waited > kGraceMilliseconds && waited % 20 == 0)) {
      for (const pid_t pid : DescendantsOf(getpid())) kill(pid, waited == 0 ? SIGTERM : SIGKILL);
    }
    poll(nullptr, 0, 1);
  }
}

void KeepLastOutput(int& output, std::string& last) {
  std::array<char, 16384> buffer;  // NOLINT(*-member-init): read() fills it.
  const ssize_t count = read(output, buffer.data(), buffer.size());
  if (count <= 0) {
    output = -1;
    return;
  }
  last.append(buffer.data(), count);
  if (last.size() > kKeptOutputBytes) last.erase(0, last.size() - kKeptOutputBytes);
}

// Drains the program's output until the lifeline is shut, and tells it how the program ended.
void WatchProgram(pid_t program, int output) {
  std::string last;
  while (true) {
    std::array<pollfd, 2> waits = {{{kLifeline, POLLIN}, {output, POLLIN}}};
    poll(waits.data(), waits.size(), output < 0 && program > 0 ? 2 : 50);
    if (waits[0].revents != 0) return;
    int status = 0;
    if (waits[1].revents != 0) {
      KeepLastOutput(output, last);
    } else if (program > 0 && waitpid(program, &status, WNOHANG) == program) {
      program = 0;
      const std::string message = Cat(status, " ", last);
      send(kLifeline, message.data(), message.size(), MSG_NOSIGNAL);
    }
  }
}

[[noreturn]] void BecomeKeeper(const ProgramPlan& plan, int lifeline) {
  prctl(PR_SET_CHILD_SUBREAPER, 1);
  setpgid(0, 0);
  for (const int signal : {SIGINT, SIGTERM, SIGHUP}) std::signal(signal, SIG_IGN);
  dup2(lifeline, kLifeline);
  closefrom(kLifeline + 1);
  const int nothing = open("/dev/null", O_RDWR);
  for (int stream = 0; stream < kLifeline; ++stream) dup2(nothing, stream);

  const Size size = plan.pty.value_or(Size());
  const winsize window = {static_cast<uint16_t>(size.rows), static_cast<uint16_t>(size.cols)};
  std::array<int, 2> ends = {};
  const int failed =
      plan.pty ? openpty(ends.data(), &ends[1], nullptr, nullptr, &window) : pipe(ends.data());
  const pid_t program = failed == 0 ? fork() : -1;
  if (program == 0) BecomeProgram(plan, ends[1]);
  if (program > 0) {
    close(ends[1]);
    WatchProgram(program, ends[0]);
    close(ends[0]);
  }
  EndFamily();
  std::error_code ignored;
  if (!plan.scratch.empty()) std::filesystem::remove_all(plan.scratch, ignored);
  _exit(0);
}

}  // namespace

absl::StatusOr<std::unique_ptr<KeptProgram>> KeptProgram::Start(const ProgramPlan& plan) {
  std::array<int, 2> ends = {};
  if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()) != 0) {
    return absl::ErrnoToStatus(errno, "cannot start a process");
  }
  const pid_t keeper = fork();
  if (keeper == 0) BecomeKeeper(plan, ends[1]);
  const int error = errno;
  close(ends[1]);
  if (keeper > 0) return std::unique_ptr<KeptProgram>(new KeptProgram(keeper, ends[0]));
  close(ends[0]);
  return absl::ErrnoToStatus(error, "cannot start a process");
}

KeptProgram::~KeptProgram() {
  // Forks of this process hold the socket too, so closing it would not tell the keeper.
  shutdown(lifeline_, SHUT_WR);
  while (waitpid(keeper_, nullptr, 0) < 0 && errno == EINTR) {
  }
  close(lifeline_);
}

const std::optional<KeptProgram::Ending>& KeptProgram::AwaitEnd(int milliseconds) {
  pollfd told = {lifeline_, POLLIN};
  if (ending_ || poll(&told, 1, milliseconds) <= 0) return ending_;
  std::string message(2 * kKeptOutputBytes, '\0');
  const ssize_t count = read(lifeline_, message.data(), message.size());
  if (count <= 0) return ending_ = Ending{"could not be started", "", true};
  message.resize(count);
  const int status = std::stoi(message);
  return ending_ =
             Ending{EndingInWords(status), message.substr(message.find(' ') + 1), status != 0};
}

}  // namespace gridcheck
