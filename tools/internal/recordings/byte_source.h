// A file or standard input, read through a window that can look ahead.

#pragma once

#include <chrono>
#include <cstdint>
#include <functional>
#include <memory>
#include <string>
#include <string_view>
#include <utility>

#include "absl/status/statusor.h"

namespace gridcheck {

// An error ends the input early and stays in status(). Views last until the next look ahead.
class ByteSource {
 public:
  // "-" is standard input.
  static absl::StatusOr<std::unique_ptr<ByteSource>> Open(const std::string& path);

  // From now on SIGINT and SIGTERM end every input, once what has arrived is read. A second signal
  // ends the process.
  static void EndOnSignals();
  // Ends the process by the signal that came, if one did.
  static void RaiseCaughtSignal();

  // Takes over `fd`, and reads up to `block_bytes` at a time.
  ByteSource(int fd, std::string name, size_t block_bytes = 64 << 10);
  ByteSource(const ByteSource&) = delete;
  ByteSource& operator=(const ByteSource&) = delete;
  ~ByteSource();

  // `on_idle` is called whenever waiting for input has added up to a moment.
  void set_on_idle(std::function<void()> on_idle) { on_idle_ = std::move(on_idle); }

  // From here on, gives what the rest of the input unpacks to as gzip.
  void Gunzip();

  // All that is buffered, which is at least `count` bytes unless the input ends first. It waits for
  // no more than that, so a live stream is not held up.
  std::string_view Peek(size_t count = 1) {
    while (buffer_.size() - start_ < count && !ended_) Refill();
    return std::string_view(buffer_).substr(start_);
  }
  // The line that starts `from` bytes ahead, with its '\n' if that comes within `limit` bytes.
  std::string_view PeekLine(size_t from, size_t limit);
  void Skip(size_t count) {
    start_ += count;
    offset_ += count;
  }

  const std::string& name() const { return name_; }  // Safe to print.
  uint64_t offset() const { return offset_; }
  const absl::Status& status() const { return status_; }
  // Whether the input ended in the middle of a gzip stream.
  bool cut_off() const { return cut_off_; }

 private:
  struct Inflater;

  void Refill();
  bool AwaitInput();
  size_t ReadSome(char* into, size_t room);
  size_t InflateSome(char* into, size_t room);

  int fd_;
  std::string name_;
  size_t block_bytes_;
  std::function<void()> on_idle_;
  std::chrono::steady_clock::duration waited_ = {};
  bool signalled_ = false;
  std::unique_ptr<Inflater> inflater_;
  std::string buffer_;
  size_t start_ = 0;
  uint64_t offset_ = 0;
  bool ended_ = false;
  bool cut_off_ = false;
  absl::Status status_;
};

}  // namespace gridcheck
