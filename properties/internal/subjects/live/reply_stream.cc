#include "properties/internal/subjects/live/reply_stream.h"

#include <algorithm>
#include <cstdint>
#include <cstdlib>
#include <utility>

namespace gridcheck {
namespace {

bool IsDeviceAttributes(std::string_view reply) {
  return reply.starts_with("\x1b[?") && reply.ends_with('c');
}

}  // namespace

std::optional<Position> ReadCursorReport(std::string_view reply) {
  if (!reply.starts_with("\x1b[") ||
      reply.find_first_not_of("0123456789;-", 2) + 1 != reply.size() || !reply.ends_with('R')) {
    return std::nullopt;
  }
  const auto number = [](std::string_view text) {
    constexpr int64_t kMost = 1'000'000;
    const int64_t value = std::strtoll(std::string(text).c_str(), nullptr, 10);
    return static_cast<int>(std::clamp(value, -kMost, kMost));
  };
  const size_t gap = reply.find(';');
  if (gap == std::string_view::npos) return std::nullopt;
  return Position{number(reply.substr(2)) - 1, number(reply.substr(gap + 1)) - 1};
}

void ReplyStream::Feed(std::string_view bytes) {
  for (const char byte : bytes) Take(byte);
}

void ReplyStream::Take(char byte) {
  const bool in_string = sequence_.starts_with("\x1bP");
  if (sequence_.ends_with('\x1b') && !(in_string && byte == '\\')) {
    sequence_ = byte == '[' || byte == 'P' ? std::string{'\x1b', byte} : "";
    if (byte == '\x1b') sequence_ = byte;
  } else if (byte == '\x1b' && !in_string) {
    sequence_ = byte;
  } else if (!sequence_.empty()) {
    sequence_ += byte;
    if (in_string ? sequence_.ends_with("\x1b\\") : byte >= '@') return Finish();
    if ((!in_string && byte < ' ') || sequence_.size() > kMaxBatchBytes) sequence_.clear();
  }
}

void ReplyStream::Finish() {
  reply_bytes_ += sequence_.size();
  if (reply_bytes_ > kMaxBatchBytes && replies_.size() > 2) {
    replies_.erase(replies_.begin(), replies_.end() - 2);
    reply_bytes_ = 0;
  }
  replies_.push_back(std::exchange(sequence_, ""));
  const size_t count = replies_.size();
  if (count < 3 || !IsDeviceAttributes(replies_[count - 1]) ||
      !IsDeviceAttributes(replies_[count - 2])) {
    return;
  }
  const std::optional<Position> reported = ReadCursorReport(replies_[count - 3]);
  if (!reported) return;
  replies_.resize(count - 3);
  batches_.push_back({std::exchange(replies_, {}), *reported});
  reply_bytes_ = 0;
}

}  // namespace gridcheck
