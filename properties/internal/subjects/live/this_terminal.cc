// Borrows the terminal that gridcheck was typed in. A process of its own gives it back, so that
// this happens even after SIGKILL.

#include <fcntl.h>
#include <sys/ioctl.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/ptrace.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <termios.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <iostream>
#include <thread>

#include "model/base/cat.h"
#include "properties/internal/subjects/live/habits.h"
#include "properties/internal/subjects/live/terminal_source.h"

namespace gridcheck {
namespace {

// Shared by all processes that are forked from the borrower.
struct Loan {
  pid_t borrower = 0;
  pid_t restorer = 0;
  int tty = -1;
  int turns = -1;  // A file whose lock gives one process at a time the terminal.
  int lifeline = -1;
};

Loan& TheLoan() {
  static Loan loan;
  return loan;
}

bool LockTurn(int16_t type) {
  struct flock whole = {};
  whole.l_type = type;
  return fcntl(TheLoan().turns, F_SETLKW, &whole) == 0;
}

// A process outside the foreground may use a tty only if it is not its controlling one.
void LeaveJobControl() { ioctl(TheLoan().tty, TIOCNOTTY); }

std::unique_ptr<TtyLink> LinkToLoan() {
  return std::make_unique<TtyLink>(TtyLink::Ends{.tty = fcntl(TheLoan().tty, F_DUPFD_CLOEXEC, 3)});
}

void CopyHeldOutput(int held, int stream) {
  std::array<char, 4096> buffer = {};
  lseek(held, 0, SEEK_SET);
  for (ssize_t count = 0; (count = read(held, buffer.data(), buffer.size())) > 0;) {
    if (write(stream, buffer.data(), count) != count) return;
  }
}

// What takes the terminal back to where it is now, from its alternate screen.
absl::StatusOr<std::string> WayBack(TtyLink& link) {
  std::string queries = "\x1b[?1049h";
  for (const ShownMode& mode : kShownModes) queries += QueryAbout(mode.field);
  ASSIGN_OR_RETURN(const Batch before, link.Ask(""));
  ASSIGN_OR_RETURN(const Batch modes, link.Ask(queries));
  std::string bytes = ResetBytes({.borrowed = true}, {}) + "\x1b[?1049l";
  for (const std::string& reply : modes.replies) {
    if (reply.ends_with(";1$y")) bytes += reply.substr(0, reply.size() - 4) + "h";
  }
  // Where both screens share one saved cursor, the cases have overwritten it.
  return Cat(bytes, "\x1b[", before.reported.row + 1, ";", before.reported.col + 1, "H");
}

// The shell takes the tty back as soon as it hears that the borrower has ended, and would read the
// answers that are still due. But a process has not ended until its tracer lets go of all its
// threads. So the borrower has an idle thread, which names itself on `lifeline`, and the restorer
// traces that until it has itself ended.
void OfferThread(int lifeline) {
  prctl(PR_SET_PTRACER, TheLoan().restorer);
  std::thread([lifeline] {
    sigset_t all;
    sigfillset(&all);
    pthread_sigmask(SIG_BLOCK, &all, nullptr);
    const pid_t thread = gettid();
    send(lifeline, &thread, sizeof thread, MSG_NOSIGNAL);
    while (true) pause();
  }).detach();
}

bool HoldThread(int lifeline) {
  pid_t thread = 0;
  return recv(lifeline, &thread, sizeof thread, MSG_WAITALL) == sizeof thread &&
         ptrace(PTRACE_SEIZE, thread, nullptr, nullptr) == 0;
}

// Says on `lifeline` whether the terminal answers, and restores it once that is shut.
[[noreturn]] void BecomeRestorer(int lifeline, std::array<int, 2> held) {
  for (const int signal : {SIGINT, SIGTERM, SIGHUP, SIGQUIT, SIGPIPE}) std::signal(signal, SIG_IGN);
  setpgid(0, 0);
  LeaveJobControl();
  const int tty = TheLoan().tty;
  termios before = {};
  tcgetattr(tty, &before);
  termios raw = before;
  cfmakeraw(&raw);
  raw.c_lflag |= ISIG | NOFLSH;  // Ctrl-C still works, and loses no answer.
  raw.c_cc[VSUSP] = _POSIX_VDISABLE;
  if (!HoldThread(lifeline)) raw.c_cc[VQUIT] = _POSIX_VDISABLE;
  tcsetattr(tty, TCSADRAIN, &raw);

  const std::unique_ptr<TtyLink> link = LinkToLoan();
  link->set_patience({5, 5});
  const absl::StatusOr<std::string> way_back = WayBack(*link);
  char byte = way_back.ok() ? 1 : 0;
  send(lifeline, &byte, 1, MSG_NOSIGNAL);
  while (read(lifeline, &byte, 1) < 0 && errno == EINTR) {
  }
  if (way_back.ok()) {
    LockTurn(F_WRLCK);
    // A process that was killed may have left answers on their way. None must reach the shell.
    absl::Status status = link->Ask(*way_back).status();
    link->set_patience({0.2, 0.2});
    while (status.ok()) status = link->Receive().status();
  }
  tcsetattr(tty, TCSAFLUSH, &before);
  CopyHeldOutput(held[1], STDERR_FILENO);
  CopyHeldOutput(held[0], STDOUT_FILENO);
  _exit(0);
}

void GiveBack() {
  const Loan& loan = TheLoan();
  if (getpid() != loan.borrower) return;
  std::cout.flush();
  std::fflush(nullptr);
  shutdown(loan.lifeline, SHUT_WR);
  while (waitpid(loan.restorer, nullptr, 0) < 0 && errno == EINTR) {
  }
}

absl::Status Borrow() {
  Loan& loan = TheLoan();
  loan.tty = open("/dev/tty", O_RDWR | O_NONBLOCK | O_CLOEXEC);
  if (loan.tty < 0 || tcgetpgrp(loan.tty) != getpgrp()) {
    return BadInput("`here` is the terminal that gridcheck is typed in, and this gridcheck is not ",
                    "in the foreground of one. Over ssh, give `ssh -t`.");
  }
  std::cout.flush();
  dprintf(loan.tty, "%s",
          "gridcheck will send test sequences to this terminal's alternate screen, and ask it\n"
          "where the cursor is. Do not type or resize meanwhile; Ctrl-C stops it. Your screen\n"
          "and scrollback come back afterwards, followed by the results.\n");
  const std::array<int, 2> held = {memfd_create("out", MFD_CLOEXEC),
                                   memfd_create("err", MFD_CLOEXEC)};
  loan.turns = memfd_create("turns", MFD_CLOEXEC);
  std::array<int, 2> ends = {};
  if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()) != 0 ||
      (loan.restorer = fork()) < 0) {
    return absl::ErrnoToStatus(errno, "cannot start a process");
  }
  if (loan.restorer == 0) {
    close(ends[0]);
    BecomeRestorer(ends[1], held);
  }
  close(ends[1]);
  loan.lifeline = ends[0];
  loan.borrower = getpid();
  std::atexit(GiveBack);
  OfferThread(loan.lifeline);
  dup2(held[0], STDOUT_FILENO);
  dup2(held[1], STDERR_FILENO);
  char answers = 0;
  while (read(loan.lifeline, &answers, 1) < 0 && errno == EINTR) {
  }
  if (answers == 0) return absl::UnavailableError("this terminal does not answer CPR and DA1");
  return absl::OkStatus();
}

class ThisTerminal final : public TerminalSource {
 public:
  absl::StatusOr<TtyLink*> Take(Size /*size*/) override {
    while (!LockTurn(F_WRLCK)) {
      if (errno != EINTR) return absl::ErrnoToStatus(errno, "cannot share this terminal");
    }
    return link_.get();
  }

  void Release() override { LockTurn(F_UNLCK); }

  absl::StatusOr<std::string> Bury(const absl::Status& loss) override {
    return absl::UnavailableError(Cat("this terminal ", loss.message()));
  }

 private:
  std::unique_ptr<TtyLink> link_ = LinkToLoan();
};

}  // namespace

absl::StatusOr<std::unique_ptr<TerminalSource>> BorrowThisTerminal() {
  static const absl::Status kBorrowed = Borrow();
  RETURN_IF_ERROR(kBorrowed);
  if (getpid() != TheLoan().borrower) LeaveJobControl();
  return std::make_unique<ThisTerminal>();
}

}  // namespace gridcheck
