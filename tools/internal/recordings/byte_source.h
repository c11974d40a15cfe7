// A file or standard input, read through a window that can look ahead.

#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <string_view>

#include "absl/status/statusor.h"

namespace gridcheck {

// An error ends the input early and stays in status(). Views last until the next look ahead.
class ByteSource {
 public:
  // "-" is standard input.
  static absl::StatusOr<std::unique_ptr<ByteSource>> Open(const std::string& path);

  ByteSource(int fd, std::string name);  // Takes over `fd`.
  ByteSource(const ByteSource&) = delete;
  ByteSource& operator=(const ByteSource&) = delete;
  ~ByteSource();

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
  size_t ReadSome(char* into, size_t room);
  size_t InflateSome(char* into, size_t room);

  int fd_;
  std::string name_;
  std::unique_ptr<Inflater> inflater_;
  std::string buffer_;
  size_t start_ = 0;
  uint64_t offset_ = 0;
  bool ended_ = false;
  bool cut_off_ = false;
  absl::Status status_;
};

}  // namespace gridcheck
