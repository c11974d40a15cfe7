#include "seeds/internal/files.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <filesystem>
#include <system_error>

#include "absl/cleanup/cleanup.h"
#include "model/base/cat.h"
#include "model/base/text.h"

namespace gridcheck {
namespace {

absl::Status FileError(const std::string& path, const char* action, int error) {
  return {absl::ErrnoToStatusCode(error),
          Cat(Printable(path), ": cannot ", action, ": ", std::generic_category().message(error))};
}

// Returns 0 or an errno.
int WriteAndSync(const std::string& path, std::string_view contents) {
  const int fd = open(path.c_str(), O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0666);
  if (fd < 0) return errno;
  const absl::Cleanup closer = [fd] { close(fd); };
  while (!contents.empty()) {
    const ssize_t written = write(fd, contents.data(), contents.size());
    if (written < 0 && errno != EINTR) return errno;
    if (written > 0) contents.remove_prefix(written);
  }
  // EINVAL: a pipe or a device, which has nothing to sync.
  return fdatasync(fd) == 0 || errno == EINVAL ? 0 : errno;
}

absl::Status WriteBeside(const std::string& path, std::string_view contents, unsigned flags) {
  std::error_code error;
  const std::filesystem::path folder = std::filesystem::path(path).parent_path();
  if (!folder.empty()) std::filesystem::create_directories(folder, error);
  if (error) return FileError(folder, "create the folder", error.value());

  const std::string draft = Cat(path, ".", getpid(), ".tmp");
  int failure = WriteAndSync(draft, contents);
  if (failure == 0 && renameat2(AT_FDCWD, draft.c_str(), AT_FDCWD, path.c_str(), flags) != 0) {
    failure = errno;
  }
  // Some file systems cannot rename without replacing; a link never replaces.
  if (failure == EINVAL && flags != 0) failure = link(draft.c_str(), path.c_str()) == 0 ? 0 : errno;
  unlink(draft.c_str());
  return failure == 0 ? absl::OkStatus() : FileError(path, "write", failure);
}

}  // namespace

absl::StatusOr<std::string> ReadFile(const std::string& path, size_t max_bytes) {
  const int fd = open(path.c_str(), O_RDONLY | O_CLOEXEC);
  if (fd < 0) return FileError(path, "read", errno);
  const absl::Cleanup closer = [fd] { close(fd); };
  const auto too_large = [&] {
    return absl::OutOfRangeError(
        Cat(Printable(path), ": larger than the limit of ", max_bytes, " bytes"));
  };
  struct stat facts = {};
  if (fstat(fd, &facts) == 0 && S_ISREG(facts.st_mode) &&
      static_cast<size_t>(facts.st_size) > max_bytes) {
    return too_large();
  }
  std::string contents;
  std::array<char, 1 << 16> block = {};
  while (true) {
    const ssize_t got = read(fd, block.data(), block.size());
    if (got == 0) return contents;
    if (got < 0 && errno == EINTR) continue;
    if (got < 0) return FileError(path, "read", errno);
    if (contents.size() + got > max_bytes) return too_large();
    contents.append(block.data(), got);
  }
}

absl::Status WriteFileAtomically(const std::string& path, std::string_view contents) {
  // Renaming over a device, a pipe or a link, such as /dev/stdout, would replace it.
  struct stat facts = {};
  if (lstat(path.c_str(), &facts) == 0 && !S_ISREG(facts.st_mode)) {
    const int failure = WriteAndSync(path, contents);
    return failure == 0 ? absl::OkStatus() : FileError(path, "write", failure);
  }
  return WriteBeside(path, contents, 0);
}

absl::Status WriteNewFile(const std::string& path, std::string_view contents) {
  return WriteBeside(path, contents, RENAME_NOREPLACE);
}

}  // namespace gridcheck
