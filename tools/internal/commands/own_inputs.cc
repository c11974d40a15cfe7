#include "tools/internal/commands/own_inputs.h"

#include <sys/stat.h>
#include <unistd.h>

#include <optional>
#include <utility>

#include "model/base/cat.h"
#include "model/base/status.h"
#include "model/base/text.h"

namespace gridcheck {
namespace {

std::optional<std::pair<dev_t, ino_t>> RegularFileAt(const std::string& path, int standard_fd) {
  struct stat file = {};
  const int result = path == "-" ? fstat(standard_fd, &file) : stat(path.c_str(), &file);
  if (result != 0 || !S_ISREG(file.st_mode)) return std::nullopt;
  return std::pair(file.st_dev, file.st_ino);
}

}  // namespace

absl::Status CheckInputsAreSpared(const std::vector<std::string>& inputs,
                                  const std::vector<std::string>& outputs) {
  for (const std::string& output : outputs) {
    const auto written = RegularFileAt(output, STDOUT_FILENO);
    for (const std::string& input : inputs) {
      if (!written || written != RegularFileAt(input, STDIN_FILENO)) continue;
      return BadInput(output == "-" ? "standard output" : Printable(output),
                      ": cannot be written, since it is also read as ",
                      input == "-" ? "standard input" : Printable(input));
    }
  }
  return absl::OkStatus();
}

}  // namespace gridcheck
