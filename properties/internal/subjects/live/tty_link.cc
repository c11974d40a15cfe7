#include "properties/internal/subjects/live/tty_link.h"

#include <poll.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <chrono>
#include <cstdio>
#include <utility>

#include "model/base/cat.h"
#include "properties/internal/process/silence.h"

namespace gridcheck {
namespace {

// Appends what is ready. False at the end of the stream.
bool AppendReady(int fd, std::string& into) {
  std::array<char, 16384> buffer;  // NOLINT(*-member-init): read() fills it.
  const ssize_t count = read(fd, buffer.data(), buffer.size());
  if (count > 0) into.append(buffer.data(), count);
  return count > 0 || (count < 0 && (errno == EAGAIN || errno == EINTR));
}

}  // namespace

TtyLink::~TtyLink() {
  for (const int fd : {ends_.tty, ends_.dump, ends_.ask}) close(fd);
}

absl::StatusOr<Batch> TtyLink::Receive() {
  RETURN_IF_ERROR(Await([&] { return !stream_.batches().empty(); }));
  Batch batch = std::move(stream_.batches().front());
  stream_.batches().pop_front();
  has_answered_ = true;
  return batch;
}

absl::StatusOr<Batch> TtyLink::Ask(std::string_view bytes) {
  Send(bytes);
  Send(kFence);
  return Receive();
}

void TtyLink::ForgetDump() {
  do {
    dump_.clear();
    AppendReady(ends_.dump, dump_);
  } while (!dump_.empty());
}

void TtyLink::AskForDump(int cursor_row) { dprintf(ends_.ask, "%d\n", cursor_row); }

absl::StatusOr<std::string> TtyLink::ReceiveDump(char terminator, int count) {
  // Another process may be making the dump, so it gets longer than an answer.
  const Patience usual = patience_;
  patience_ = {2 * usual.busy_seconds, 2 * usual.idle_seconds};
  const absl::Status status = Await([&] { return std::ranges::count(dump_, terminator) >= count; });
  patience_ = usual;
  if (absl::IsDeadlineExceeded(status)) {
    RETURN_IF_ERROR(Ask("").status());  // A terminal that still answers has not hung.
    return absl::UnavailableError("the terminal answers, but no whole screen came to ${dump}");
  }
  RETURN_IF_ERROR(status);
  return std::exchange(dump_, "");
}

absl::Status TtyLink::Await(absl::FunctionRef<bool()> done) {
  constexpr int kLinkPollMilliseconds = 20;
  // No process has the id -1, so for a terminal out of sight the clock alone decides.
  Silence silence(ends_.keeper > 0 ? ends_.keeper : -1, /*descendants=*/true);
  // Looking at processes is costly, and most answers come long before this.
  const auto measure_from = std::chrono::steady_clock::now() + std::chrono::milliseconds(200);
  while (!done()) {
    if (sent_ < outbox_.size()) {
      sent_ += std::max<ssize_t>(0, write(ends_.tty, &outbox_[sent_], outbox_.size() - sent_));
    }
    if (sent_ == outbox_.size()) outbox_.resize(sent_ = 0);
    std::array<pollfd, 2> waits = {
        {{ends_.tty, static_cast<int16_t>(POLLIN | (outbox_.empty() ? 0 : POLLOUT))},
         {dump_.size() < kMaxLineBytes ? ends_.dump : -1, POLLIN}}};
    poll(waits.data(), waits.size(), kLinkPollMilliseconds);
    if (waits[1].revents != 0) AppendReady(ends_.dump, dump_);
    if ((waits[0].revents & ~POLLOUT) != 0) {
      std::string bytes;
      if (!AppendReady(ends_.tty, bytes)) return absl::AbortedError("closed its tty");
      stream_.Feed(bytes);
    }
    if (std::chrono::steady_clock::now() < measure_from) continue;
    silence.Measure();
    if (silence.busy_seconds() > patience_.busy_seconds) {
      return absl::DeadlineExceededError("kept computing and did not answer");
    }
    if (silence.idle_seconds() > patience_.idle_seconds) {
      return absl::DeadlineExceededError("stopped answering");
    }
  }
  return absl::OkStatus();
}

}  // namespace gridcheck
