// Talks to a terminal through its tty. An Aborted error means that the terminal has gone, and
// DeadlineExceeded that it has stopped answering.

#pragma once

#include <sys/types.h>

#include <string>
#include <string_view>

#include "absl/functional/function_ref.h"
#include "absl/status/statusor.h"
#include "properties/internal/process/child_process.h"
#include "properties/internal/subjects/live/reply_stream.h"

namespace gridcheck {

class TtyLink {
 public:
  struct Ends {
    int tty = -1;      // Raw. None of the three blocks.
    int dump = -1;     // The FIFO that screen dumps come from.
    int ask = -1;      // The FIFO that asks for one.
    pid_t keeper = 0;  // The terminal descends from it; 0 if it is out of sight.
  };

  // Takes the descriptors over.
  explicit TtyLink(Ends ends) : ends_(ends) {}
  TtyLink(const TtyLink&) = delete;
  TtyLink& operator=(const TtyLink&) = delete;
  ~TtyLink();

  void set_patience(Patience patience) { patience_ = patience; }
  bool has_answered() const { return has_answered_; }

  // The bytes go out while an answer is awaited.
  void Send(std::string_view bytes) { outbox_ += bytes; }
  size_t unsent_bytes() const { return outbox_.size() - sent_; }
  // What came before the answer to the next fence.
  absl::StatusOr<Batch> Receive();
  // Sends `bytes` and a fence, when no other fence is due.
  absl::StatusOr<Batch> Ask(std::string_view bytes);

  // Call before a dump is asked for.
  void ForgetDump();
  void AskForDump(int cursor_row);
  // The dump, once it has `count` of `terminator`.
  absl::StatusOr<std::string> ReceiveDump(char terminator, int count);

 private:
  absl::Status Await(absl::FunctionRef<bool()> done);

  Ends ends_;
  Patience patience_ = {20, 20};
  bool has_answered_ = false;
  std::string outbox_;
  size_t sent_ = 0;
  ReplyStream stream_;
  std::string dump_;
};

}  // namespace gridcheck
