#include "tools/internal/playback/pty_session.h"

#include <fcntl.h>
#include <poll.h>
#include <spawn.h>
#include <sys/ioctl.h>
#include <sys/signalfd.h>
#include <sys/wait.h>
#include <termios.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <chrono>
#include <csignal>
#include <cstdlib>
#include <system_error>

#include "model/base/cat.h"
#include "model/base/text.h"
#include "tools/internal/playback/typist.h"

namespace gridcheck {
namespace {

// A program that asks and never reads loses the answers past this.
constexpr size_t kMaxUnreadInput = 1 << 20;
constexpr int kPauseMilliseconds = 50;

// By these a program would take itself to be in the caller's terminal or multiplexer.
constexpr std::string_view kTerminalVariables =
    " TERM COLUMNS LINES TERMCAP COLORTERM COLORFGBG WINDOWID TERM_PROGRAM TERM_PROGRAM_VERSION"
    " TERM_SESSION_ID TERM_FEATURES TMUX TMUX_PANE STY ZELLIJ ZELLIJ_PANE_ID ZELLIJ_SESSION_NAME"
    " LC_TERMINAL LC_TERMINAL_VERSION ITERM_SESSION_ID ITERM_PROFILE KITTY_WINDOW_ID KITTY_PID"
    " KITTY_LISTEN_ON KITTY_INSTALLATION_DIR WEZTERM_PANE WEZTERM_EXECUTABLE WEZTERM_UNIX_SOCKET"
    " ALACRITTY_WINDOW_ID ALACRITTY_SOCKET ALACRITTY_LOG GHOSTTY_RESOURCES_DIR GHOSTTY_BIN_DIR"
    " KONSOLE_VERSION KONSOLE_DBUS_SESSION VTE_VERSION GNOME_TERMINAL_SCREEN XTERM_VERSION"
    " WT_SESSION WT_PROFILE_ID TERMINAL_EMULATOR INSIDE_EMACS VIM_TERMINAL ";

absl::Status PtyError(std::string_view action, int error) {
  return absl::UnavailableError(
      Cat("cannot ", action, ": ", std::generic_category().message(error)));
}

std::vector<char*> NullEnded(std::vector<std::string>& strings) {
  std::vector<char*> pointers(strings.size() + 1);
  for (size_t i = 0; i < strings.size(); ++i) pointers[i] = strings[i].data();
  return pointers;
}

std::vector<std::string> PtyEnvironment(const std::string& term) {
  std::vector<std::string> variables = {"TERM=" + term};
  for (char** entry = environ; *entry != nullptr; ++entry) {
    const std::string_view variable = *entry;
    const std::string_view name = variable.substr(0, variable.find('='));
    if (kTerminalVariables.find(Cat(" ", name, " ")) != std::string_view::npos) continue;
    variables.emplace_back(variable);
  }
  return variables;
}

class PtySession {
 public:
  PtySession(const PtyRequest& request, core::Terminal& terminal)
      : request_(request), terminal_(terminal), input_(request.input_fd) {
    sigset_t child_signal;
    sigemptyset(&child_signal);
    sigaddset(&child_signal, SIGCHLD);
    std::signal(SIGCHLD, SIG_DFL);  // If it were ignored, the exit status would be lost.
    sigprocmask(SIG_BLOCK, &child_signal, &old_mask_);
    child_events_ = signalfd(-1, &child_signal, SFD_CLOEXEC | SFD_NONBLOCK);
    terminal_.SetCallbacks({.reply = [this](std::string_view bytes) { Queue(bytes); },
                            .resized = [this](int cols, int rows) { SetWindowSize(cols, rows); }});
  }
  PtySession(const PtySession&) = delete;
  PtySession& operator=(const PtySession&) = delete;

  ~PtySession() {
    terminal_.SetCallbacks({});
    for (const int fd : {master_, slave_, child_events_}) {
      if (fd >= 0) close(fd);
    }
    sigprocmask(SIG_SETMASK, &old_mask_, nullptr);
  }

  absl::Status Start() {
    std::array<char, 64> path = {};
    master_ = posix_openpt(O_RDWR | O_NOCTTY | O_CLOEXEC | O_NONBLOCK);
    if (master_ >= 0 && unlockpt(master_) == 0 &&
        ptsname_r(master_, path.data(), path.size()) == 0) {
      // Held open here too, so that a program that closes its streams does not hang the line up.
      slave_ = open(path.data(), O_RDWR | O_NOCTTY | O_CLOEXEC);
    }
    termios settings = {};
    if (slave_ < 0 || child_events_ < 0 || tcgetattr(slave_, &settings) != 0) {
      return PtyError("open a pseudo-terminal", errno);
    }
    settings.c_iflag |= IUTF8;
    tcsetattr(slave_, TCSANOW, &settings);
    SetWindowSize(terminal_.state().cols, terminal_.state().rows);
    const int error = Spawn(path.data());
    return error == 0 ? absl::OkStatus() : PtyError("run " + Quote(request_.argv[0]), error);
  }

  int Wait() {
    int status = 0;
    while (waitpid(child_, &status, WNOHANG) == 0) {
      const int patience = MillisecondsLeft();
      if (patience == 0) {
        kill(-child_, SIGKILL);
        waitpid(child_, &status, 0);
        return kTimedOutStatus;
      }
      Exchange(patience);
    }
    // Bounded, since a process that the program left behind may write for ever.
    for (size_t drained = 0, got = 1; got > 0 && drained < (1U << 20U); drained += got) {
      got = ReadOutput();
    }
    return WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
  }

 private:
  int Spawn(const char* slave_path) {
    posix_spawnattr_t attributes;
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setflags(&attributes,
                             POSIX_SPAWN_SETSID | POSIX_SPAWN_SETSIGMASK | POSIX_SPAWN_SETSIGDEF);
    posix_spawnattr_setsigmask(&attributes, &old_mask_);
    sigset_t all_signals;
    sigfillset(&all_signals);
    posix_spawnattr_setsigdefault(&attributes, &all_signals);
    // A session's leader gets the first terminal that it opens as its controlling one.
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, slave_path, O_RDWR, 0);
    posix_spawn_file_actions_adddup2(&actions, STDIN_FILENO, STDOUT_FILENO);
    posix_spawn_file_actions_adddup2(&actions, STDIN_FILENO, STDERR_FILENO);
    std::vector<std::string> argv = request_.argv;
    std::vector<std::string> variables = PtyEnvironment(request_.term);
    const int error = posix_spawnp(&child_, argv[0].c_str(), &actions, &attributes,
                                   NullEnded(argv).data(), NullEnded(variables).data());
    posix_spawn_file_actions_destroy(&actions);
    posix_spawnattr_destroy(&attributes);
    return error;
  }

  // -1 for no end.
  int MillisecondsLeft() const {
    if (!request_.timeout_seconds) return -1;
    const auto left = std::chrono::ceil<std::chrono::milliseconds>(
        started_ + std::chrono::seconds(*request_.timeout_seconds) -
        std::chrono::steady_clock::now());
    return static_cast<int>(std::clamp<int64_t>(left.count(), 0, 60'000));
  }

  void Exchange(int patience) {
    if (unread_.empty()) unread_ = typist_.Next(slave_, HasPaused(), terminal_);
    if (typist_.unfinished() && (patience < 0 || patience > kPauseMilliseconds)) {
      patience = kPauseMilliseconds;
    }
    std::array<pollfd, 3> waits = {
        {{master_, static_cast<int16_t>(unread_.empty() ? POLLIN : POLLIN | POLLOUT), 0},
         {typist_.wants_input() ? input_ : -1, POLLIN, 0},
         {child_events_, POLLIN, 0}}};
    if (poll(waits.data(), waits.size(), patience) <= 0) return;
    if (waits[0].revents != 0) ReadOutput();
    if (waits[1].revents != 0) ReadInput();
    signalfd_siginfo event = {};
    while (waits[2].revents != 0 && read(child_events_, &event, sizeof event) > 0) continue;
    const ssize_t written = unread_.empty() ? 0 : write(master_, unread_.data(), unread_.size());
    if (written <= 0) return;
    unread_.erase(0, written);
    last_typed_ = std::chrono::steady_clock::now();
  }

  // A program that never stops writing gets its turn all the same.
  bool HasPaused() const {
    constexpr std::chrono::milliseconds kPause(kPauseMilliseconds);
    const auto now = std::chrono::steady_clock::now();
    return now - last_typed_ >= (now - last_output_ >= kPause ? kPause : 10 * kPause);
  }

  size_t ReadOutput() {
    const ssize_t got = read(master_, block_.data(), block_.size());
    if (got <= 0) return 0;
    last_output_ = std::chrono::steady_clock::now();
    terminal_.Feed({block_.data(), static_cast<size_t>(got)});
    return got;
  }

  void ReadInput() {
    const ssize_t got = read(input_, block_.data(), block_.size());
    if (got > 0) {
      typist_.Add({block_.data(), static_cast<size_t>(got)});
    } else if (got == 0 || (errno != EINTR && errno != EAGAIN)) {
      typist_.EndInput();
    }
  }

  void Queue(std::string_view bytes) {
    if (unread_.size() < kMaxUnreadInput) unread_ += bytes;
  }

  void SetWindowSize(int cols, int rows) const {
    const winsize size = {static_cast<uint16_t>(rows), static_cast<uint16_t>(cols), 0, 0};
    ioctl(master_, TIOCSWINSZ, &size);
  }

  const PtyRequest& request_;
  core::Terminal& terminal_;
  std::chrono::steady_clock::time_point started_ = std::chrono::steady_clock::now();
  sigset_t old_mask_ = {};
  int input_;
  int master_ = -1;
  int slave_ = -1;
  int child_events_ = -1;
  pid_t child_ = 0;
  std::string unread_;  // Answers and typed input that the program has yet to get.
  Typist typist_;
  std::chrono::steady_clock::time_point last_typed_ = started_;
  std::chrono::steady_clock::time_point last_output_ = started_;
  std::array<char, 1 << 16> block_ = {};
};

}  // namespace

absl::StatusOr<int> RunOnPty(const PtyRequest& request, core::Terminal& terminal) {
  PtySession session(request, terminal);
  RETURN_IF_ERROR(session.Start());
  return session.Wait();
}

}  // namespace gridcheck
