#include "properties/internal/process/child_process.h"

#include <fcntl.h>
#include <poll.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <csignal>
#include <cstring>

#include "model/base/cat.h"
#include "model/base/text.h"
#include "properties/internal/process/silence.h"

namespace gridcheck {
namespace {

constexpr size_t kKeptErrorBytes = 4096;
constexpr int kPollMilliseconds = 10;

struct Pipe {
  int read_end = -1;
  int write_end = -1;
};

// Returns 0 or an errno. A `group` of 0 starts a new one, and a stream of -1 is closed.
int SpawnInGroup(std::vector<std::string> command, const std::string& folder, pid_t group,
                 const std::array<int, 3>& streams, pid_t& pid) {
  std::vector<char*> arguments;
  arguments.reserve(command.size() + 1);
  for (std::string& word : command) arguments.push_back(word.data());
  arguments.push_back(nullptr);

  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  for (int stream = 0; stream < 3; ++stream) {
    if (streams[stream] < 0) {
      posix_spawn_file_actions_addclose(&actions, stream);
    } else {
      posix_spawn_file_actions_adddup2(&actions, streams[stream], stream);
    }
  }
  posix_spawn_file_actions_addclosefrom_np(&actions, 3);
  if (!folder.empty()) posix_spawn_file_actions_addchdir_np(&actions, folder.c_str());

  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  sigset_t signals;
  sigemptyset(&signals);
  posix_spawnattr_setsigmask(&attributes, &signals);
  sigfillset(&signals);
  posix_spawnattr_setsigdefault(&attributes, &signals);
  posix_spawnattr_setpgroup(&attributes, group);
  posix_spawnattr_setflags(&attributes,
                           POSIX_SPAWN_SETPGROUP | POSIX_SPAWN_SETSIGMASK | POSIX_SPAWN_SETSIGDEF);

  const int error =
      posix_spawnp(&pid, arguments[0], &actions, &attributes, arguments.data(), environ);
  posix_spawnattr_destroy(&attributes);
  posix_spawn_file_actions_destroy(&actions);
  if (error != 0) pid = 0;
  return error;
}

void Reap(pid_t pid) {
  while (pid > 0 && waitpid(pid, nullptr, 0) < 0 && errno == EINTR) {
  }
}

// Appends what is ready, and closes the conversation (`fd` becomes -1) at the end of the stream.
bool ReadReady(int& fd, std::string& into) {
  if (fd < 0) return false;
  std::array<char, 65536> buffer;  // NOLINT(*-member-init): read() fills it.
  const ssize_t count = read(fd, buffer.data(), buffer.size());
  if (count > 0) into.append(buffer.data(), count);
  if (count == 0) fd = -1;
  return count > 0;
}

}  // namespace

std::string EndingInWords(int status) {
  return WIFSIGNALED(status)
             ? Cat("died of signal ", WTERMSIG(status), " (", strsignal(WTERMSIG(status)), ")")
             : Cat("exited with status ", WEXITSTATUS(status));
}

absl::StatusOr<std::unique_ptr<ChildProcess>> ChildProcess::Start(
    const std::vector<std::string>& command, const std::string& folder) {
  std::unique_ptr<ChildProcess> child(new ChildProcess);
  std::array<Pipe, 4> pipes;
  for (Pipe& pipe : pipes) {
    std::array<int, 2> ends = {};
    if (pipe2(ends.data(), O_CLOEXEC) != 0) {
      return absl::InternalError(Cat("cannot make a pipe: ", strerror(errno)));
    }
    pipe = {ends[0], ends[1]};
    child->descriptors_.insert(child->descriptors_.end(), ends.begin(), ends.end());
  }
  const auto [lifeline, input, output, errors] = pipes;

  int error = SpawnInGroup({"/bin/sh", "-c", "read -r _; kill -KILL 0"}, "", 0,
                           {lifeline.read_end, -1, -1}, child->guard_);
  if (error == 0) {
    error = SpawnInGroup(command, folder, child->guard_,
                         {input.read_end, output.write_end, errors.write_end}, child->pid_);
  }
  if (error != 0) {
    return absl::UnavailableError(Cat("cannot run ", Quote(command[0]), ": ", strerror(error)));
  }
  // The read end of its input stays open here, so writing to a dead child raises no SIGPIPE.
  for (const int fd : {lifeline.read_end, output.write_end, errors.write_end}) {
    close(fd);
    std::erase(child->descriptors_, fd);
  }
  child->input_ = input.write_end;
  child->output_ = output.read_end;
  child->error_output_ = errors.read_end;
  for (const int fd : {input.write_end, output.read_end, errors.read_end}) {
    fcntl(fd, F_SETFL, O_NONBLOCK);
  }
  return child;
}

ChildProcess::~ChildProcess() {
  if (pid_ > 0) kill(pid_, SIGKILL);  // It may have left the group.
  if (guard_ > 0) kill(-guard_, SIGKILL);
  for (const int fd : descriptors_) close(fd);
  Reap(pid_);
  Reap(guard_);
}

ChildProcess::Event ChildProcess::Await(Patience patience, std::string_view& line) {
  if (TakeLine(line)) return Event::kLine;
  Silence silence(guard_);
  while (true) {
    const bool received = Exchange();
    if (TakeLine(line)) return Event::kLine;
    if (inbox_.size() > kMaxLineBytes) return Event::kLineTooLong;
    if (!received && HasEnded()) {
      while (inbox_.size() <= kMaxLineBytes && ReadReady(output_, inbox_)) {
      }
      return TakeLine(line) ? Event::kLine : Event::kEnded;
    }
    silence.Measure();
    if (silence.busy_seconds() > patience.busy_seconds) return Event::kBusy;
    if (silence.idle_seconds() > patience.idle_seconds) return Event::kIdle;
  }
}

double ChildProcess::CpuSeconds() const { return CpuSecondsOfGroup(guard_); }

const std::string& ChildProcess::errors() {
  // Twice empties a pipe, and a child that writes without end cannot keep us here.
  if (ReceiveErrors()) ReceiveErrors();
  return errors_;
}

bool ChildProcess::TakeLine(std::string_view& line) {
  const size_t end = inbox_.find('\n', searched_);
  if (end == std::string::npos) {
    inbox_.erase(0, taken_);
    taken_ = 0;
    searched_ = inbox_.size();
    return false;
  }
  line = std::string_view(inbox_).substr(taken_, end - taken_);
  taken_ = searched_ = end + 1;
  return true;
}

// Moves bytes both ways for one short wait. Returns whether any standard output came.
bool ChildProcess::Exchange() {
  Send();
  std::array<pollfd, 3> streams = {
      {{output_, POLLIN}, {error_output_, POLLIN}, {outbox_.empty() ? -1 : input_, POLLOUT}}};
  // A child that closed its output is about to end.
  poll(streams.data(), streams.size(), output_ < 0 ? 1 : kPollMilliseconds);
  if (streams[1].revents != 0) ReceiveErrors();
  return streams[0].revents != 0 && ReadReady(output_, inbox_);
}

void ChildProcess::Send() {
  if (outbox_.empty()) return;
  const ssize_t count = write(input_, outbox_.data() + sent_, outbox_.size() - sent_);
  if (count > 0) sent_ += count;
  if (sent_ < outbox_.size()) return;
  outbox_.clear();
  sent_ = 0;
}

bool ChildProcess::ReceiveErrors() {
  const bool received = ReadReady(error_output_, errors_);
  if (errors_.size() > kKeptErrorBytes) errors_.erase(0, errors_.size() - kKeptErrorBytes);
  return received;
}

bool ChildProcess::HasEnded() {
  int status = 0;
  if (pid_ > 0 && waitpid(pid_, &status, WNOHANG) == pid_) {
    pid_ = 0;
    ending_ = EndingInWords(status);
  }
  return pid_ == 0;
}

}  // namespace gridcheck
