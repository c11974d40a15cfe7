#include "properties/internal/process/worker.h"

#include <malloc.h>
#include <poll.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <csignal>
#include <cstring>
#include <exception>
#include <optional>

#include "model/base/cat.h"
#include "model/base/text.h"
#include "properties/internal/process/watchdog.h"
#include "properties/internal/process/wire.h"

#ifdef GRIDCHECK_COVERAGE
extern "C" void
__gcov_dump();  // NOLINT(bugprone-reserved-identifier,readability-identifier-naming)
#endif

namespace gridcheck {
namespace {

constexpr int kOutOfMemoryStatus = 125;

bool SendMessage(int fd, std::string_view body) {
  const std::string message = Cat(Pack(body.size()), body);
  for (std::string_view rest = message; !rest.empty();) {
    const ssize_t sent = send(fd, rest.data(), rest.size(), MSG_NOSIGNAL);
    if (sent < 0 && errno != EINTR) return false;
    if (sent > 0) rest.remove_prefix(sent);
  }
  return true;
}

std::optional<std::string> ReceiveBytes(int fd, size_t size) {
  std::string bytes(size, '\0');
  for (size_t done = 0; done < size;) {
    const ssize_t got = read(fd, &bytes[done], size - done);
    if (got == 0 || (got < 0 && errno != EINTR)) return std::nullopt;
    if (got > 0) done += got;
  }
  return bytes;
}

std::optional<std::string> ReceiveMessage(int fd) {
  const std::optional<std::string> size = ReceiveBytes(fd, sizeof(size_t));
  return size ? ReceiveBytes(fd, WireReader(*size).Read<size_t>()) : std::nullopt;
}

// The service ends here, and with it any process that it started.
// NOLINTNEXTLINE(performance-unnecessary-value-param)
void Serve(Worker::Service service, int fd) {
  while (const std::optional<std::string> request = ReceiveMessage(fd)) {
    const int patience_ms = WireReader(*request).Read<int>();
    if (patience_ms != kUnwatched) ArmWatchdog(patience_ms);
    CurrentProgress()->working = true;
    if (!SendMessage(fd, service(std::string_view(*request).substr(sizeof patience_ms)))) return;
    CurrentProgress()->working = false;
  }
}

// Never returns into the parent's code, and runs none of its exit handlers.
[[noreturn]] void BecomeWorker(const Worker::Service& service, int fd, pid_t parent) {
  prctl(PR_SET_PDEATHSIG, SIGKILL);
  if (getppid() != parent) _exit(1);
  // Ctrl-C is for the parent, which decides what was finished.
  setpgid(0, 0);
  std::signal(SIGINT, SIG_DFL);
  std::signal(SIGTERM, SIG_DFL);
  std::signal(SIGTTOU, SIG_IGN);
  const rlimit no_core_files = {0, 0};
  setrlimit(RLIMIT_CORE, &no_core_files);
  // Each case frees what the next one needs, and fresh pages are slow to get.
  constexpr int kHeapKept = 32 << 20;
  mallopt(M_TRIM_THRESHOLD, 2 * kHeapKept);
  mallopt(M_MMAP_THRESHOLD, kHeapKept);
  // Being noexcept, this turns a subject's exception into a crash like any other.
  [&]() noexcept {
    try {
      Serve(service, fd);
    } catch (const std::bad_alloc&) {
      _exit(kOutOfMemoryStatus);
    }
  }();
#ifdef GRIDCHECK_COVERAGE
  __gcov_dump();
#endif
  _exit(0);
}

Breakdown BreakdownFor(int wait_status, const Progress& progress) {
  const int step = progress.step;
  if (progress.last_words[0] != '\0') return {step, false, Printable(progress.last_words.data())};
  if (WIFSIGNALED(wait_status)) {
    return {step, false, Cat("killed by SIG", sigabbrev_np(WTERMSIG(wait_status)))};
  }
  if (WEXITSTATUS(wait_status) == kHangExitStatus) return {step, true, "no answer in time"};
  return {step, false, Cat("exited with status ", WEXITSTATUS(wait_status))};
}

}  // namespace

Worker::~Worker() {
  Stop();
  if (progress_ != nullptr) munmap(progress_, sizeof(Progress));
}

absl::Status Worker::Start() {
  if (progress_ == nullptr) {
    void* shared =
        mmap(nullptr, sizeof(Progress), PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    if (shared == MAP_FAILED) return absl::ErrnoToStatus(errno, "cannot start a worker");
    progress_ = static_cast<Progress*>(shared);
  }
  new (progress_) Progress();
  std::array<int, 2> ends = {};
  if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()) != 0) {
    return absl::ErrnoToStatus(errno, "cannot start a worker");
  }
  const pid_t parent = getpid();
  pid_ = fork();
  if (pid_ == 0) {
    close(ends[0]);
    CurrentProgress() = progress_;
    BecomeWorker(service_, ends[1], parent);
  }
  const int error = errno;
  close(ends[1]);
  if (pid_ < 0) {
    close(ends[0]);
    return absl::ErrnoToStatus(error, "cannot start a worker");
  }
  fd_ = ends[0];
  return absl::OkStatus();
}

absl::Status Worker::Send(std::string_view request, int patience_ms) {
  if (pid_ < 0) {
    RETURN_IF_ERROR(Start());
  }
  busy_ = true;
  // If the process is gone, Receive() says how it ended.
  SendMessage(fd_, Cat(Pack(patience_ms), request));
  return absl::OkStatus();
}

absl::StatusOr<std::variant<std::string, Death>> Worker::Receive() {
  std::optional<std::string> reply = ReceiveMessage(fd_);
  busy_ = false;
  if (reply) return *std::move(reply);
  const int ending = Reap();
  if (WIFEXITED(ending) && WEXITSTATUS(ending) == kOutOfMemoryStatus)
    return absl::ResourceExhaustedError("out of memory");
  const Breakdown breakdown = BreakdownFor(ending, *progress_);
  // A subject that corrupts the heap can end the process at any time after it has first run.
  if (progress_->beats == 0) return absl::InternalError(Cat("a worker ended: ", breakdown.message));
  return Death{progress_->case_index, breakdown};
}

void Worker::Stop() {
  if (pid_ < 0) return;
  // An idle worker gets time to close its subject. Other forks hold this socket too, so only a
  // shutdown tells it to.
  constexpr int kClosingMs = 5000;
  shutdown(fd_, SHUT_WR);
  pollfd ended = {fd_, POLLIN, 0};
  poll(&ended, 1, busy_ ? kClosingMs / 10 : kClosingMs);
  if (busy_ && (ended.revents & POLLIN) != 0 && ReceiveMessage(fd_)) poll(&ended, 1, kClosingMs);
  kill(pid_, SIGKILL);
  Reap();
  busy_ = false;
}

int Worker::Reap() {
  int status = 0;
  while (waitpid(pid_, &status, 0) < 0 && errno == EINTR) {
  }
  close(fd_);
  pid_ = fd_ = -1;
  return status;
}

}  // namespace gridcheck
