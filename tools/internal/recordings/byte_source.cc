#include "tools/internal/recordings/byte_source.h"

#include <fcntl.h>
#include <poll.h>
#include <unistd.h>
#include <zlib.h>

#include <cerrno>
#include <csignal>
#include <system_error>

#include "model/base/cat.h"
#include "model/base/text.h"

namespace gridcheck {
namespace {

constexpr std::chrono::milliseconds kMoment(200);

volatile std::sig_atomic_t caught_signal = 0;

absl::Status CannotRead(const std::string& name) {
  return BadInput(name, ": cannot read: ", std::generic_category().message(errno));
}

}  // namespace

struct ByteSource::Inflater {
  z_stream stream = {};
  std::string packed;
  bool between_members = false;
};

absl::StatusOr<std::unique_ptr<ByteSource>> ByteSource::Open(const std::string& path) {
  const bool standard = path == "-";
  const std::string name = standard ? "standard input" : Printable(path);
  const int fd =
      standard ? fcntl(STDIN_FILENO, F_DUPFD_CLOEXEC, 3) : open(path.c_str(), O_RDONLY | O_CLOEXEC);
  if (fd < 0) return CannotRead(name);
  return std::make_unique<ByteSource>(fd, name);
}

void ByteSource::EndOnSignals() {
  struct sigaction action = {};
  action.sa_handler = [](int number) { caught_signal = number; };
  action.sa_flags = SA_RESTART | SA_RESETHAND;
  for (const int number : {SIGINT, SIGTERM}) sigaction(number, &action, nullptr);
}

void ByteSource::RaiseCaughtSignal() {
  if (caught_signal != 0) std::raise(caught_signal);
}

ByteSource::ByteSource(int fd, std::string name, size_t block_bytes)
    : fd_(fd), name_(std::move(name)), block_bytes_(block_bytes) {}

ByteSource::~ByteSource() {
  if (inflater_ != nullptr) inflateEnd(&inflater_->stream);
  close(fd_);
}

void ByteSource::Gunzip() {
  inflater_ = std::make_unique<Inflater>();
  inflater_->packed = buffer_.substr(start_);
  inflater_->stream.next_in = reinterpret_cast<Bytef*>(inflater_->packed.data());
  inflater_->stream.avail_in = inflater_->packed.size();
  buffer_.resize(start_);
  constexpr int kGzipWindow = MAX_WBITS + 16;
  ended_ = inflateInit2(&inflater_->stream, kGzipWindow) != Z_OK;
  if (ended_) status_ = absl::ResourceExhaustedError("out of memory for gzip");
}

std::string_view ByteSource::PeekLine(size_t from, size_t limit) {
  for (size_t searched = 0;;) {
    std::string_view line = Peek(from + searched + 1);
    line = line.substr(std::min(from, line.size()), limit);
    const size_t newline = line.find('\n', searched);
    if (newline != std::string_view::npos) return line.substr(0, newline + 1);
    if (line.size() == searched || line.size() == limit) return line;
    searched = line.size();
  }
}

void ByteSource::Refill() {
  buffer_.erase(0, start_);
  start_ = 0;
  const size_t kept = buffer_.size();
  buffer_.resize(kept + block_bytes_);
  const size_t got = inflater_ == nullptr ? ReadSome(&buffer_[kept], block_bytes_)
                                          : InflateSome(&buffer_[kept], block_bytes_);
  buffer_.resize(kept + got);
  ended_ = got == 0 || !status_.ok();
}

// False if a signal has ended the input. One more read is allowed, for what is in the pipe.
bool ByteSource::AwaitInput() {
  pollfd readable = {.fd = fd_, .events = POLLIN};
  while (caught_signal == 0) {
    if (waited_ >= kMoment && on_idle_) on_idle_();
    if (waited_ >= kMoment) waited_ = {};
    if (poll(&readable, 1, 0) > 0) return true;
    const auto started = std::chrono::steady_clock::now();
    poll(&readable, 1, kMoment.count());
    waited_ += std::chrono::steady_clock::now() - started;
  }
  return !std::exchange(signalled_, true) && poll(&readable, 1, 0) > 0;
}

size_t ByteSource::ReadSome(char* into, size_t room) {
  while (AwaitInput()) {
    const ssize_t got = read(fd_, into, room);
    if (got >= 0) return got;
    if (errno == EAGAIN || errno == EINTR) continue;
    status_ = CannotRead(name_);
    break;
  }
  return 0;
}

size_t ByteSource::InflateSome(char* into, size_t room) {
  z_stream& stream = inflater_->stream;
  stream.next_out = reinterpret_cast<Bytef*>(into);
  stream.avail_out = room;
  while (stream.avail_out == room) {
    // Tapes and block devices pad a file with zeros.
    while (inflater_->between_members && stream.avail_in > 0 && *stream.next_in == 0) {
      ++stream.next_in;
      --stream.avail_in;
    }
    const int result = inflate(&stream, Z_NO_FLUSH);
    if (result == Z_STREAM_END) {
      // Files that were joined with cat have several members.
      inflateReset(&stream);
      inflater_->between_members = true;
    } else if (result == Z_OK) {
      inflater_->between_members = false;
    } else if (result == Z_BUF_ERROR) {
      inflater_->packed.resize(block_bytes_);
      stream.next_in = reinterpret_cast<Bytef*>(inflater_->packed.data());
      stream.avail_in = ReadSome(inflater_->packed.data(), block_bytes_);
      cut_off_ = stream.avail_in == 0 && !inflater_->between_members;
      if (stream.avail_in == 0) break;
    } else {
      status_ = BadInput(name_, ": damaged gzip data: ", stream.msg == nullptr ? "" : stream.msg);
      break;
    }
  }
  return room - stream.avail_out;
}

}  // namespace gridcheck
