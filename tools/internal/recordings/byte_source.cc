#include "tools/internal/recordings/byte_source.h"

#include <fcntl.h>
#include <poll.h>
#include <unistd.h>
#include <zlib.h>

#include <cerrno>
#include <system_error>

#include "model/base/cat.h"
#include "model/base/text.h"

namespace gridcheck {
namespace {

constexpr size_t kSourceBlock = 64 << 10;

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

ByteSource::ByteSource(int fd, std::string name) : fd_(fd), name_(std::move(name)) {}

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
  buffer_.resize(kept + kSourceBlock);
  const size_t got = inflater_ == nullptr ? ReadSome(&buffer_[kept], kSourceBlock)
                                          : InflateSome(&buffer_[kept], kSourceBlock);
  buffer_.resize(kept + got);
  ended_ = got == 0 || !status_.ok();
}

size_t ByteSource::ReadSome(char* into, size_t room) {
  while (true) {
    const ssize_t got = read(fd_, into, room);
    if (got >= 0) return got;
    if (errno == EAGAIN) {
      pollfd readable = {.fd = fd_, .events = POLLIN};
      poll(&readable, 1, -1);
    } else if (errno != EINTR) {
      status_ = CannotRead(name_);
      return 0;
    }
  }
}

size_t ByteSource::InflateSome(char* into, size_t room) {
  z_stream& stream = inflater_->stream;
  stream.next_out = reinterpret_cast<Bytef*>(into);
  stream.avail_out = room;
  while (stream.avail_out == room) {
    const int result = inflate(&stream, Z_NO_FLUSH);
    if (result == Z_STREAM_END) {
      // Files that were joined with cat have several members.
      inflateReset(&stream);
      inflater_->between_members = true;
    } else if (result == Z_OK) {
      inflater_->between_members = false;
    } else if (result == Z_BUF_ERROR) {
      inflater_->packed.resize(kSourceBlock);
      stream.next_in = reinterpret_cast<Bytef*>(inflater_->packed.data());
      stream.avail_in = ReadSome(inflater_->packed.data(), kSourceBlock);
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
