#include "tools/internal/recordings/player.h"

#include <utility>

#include "model/base/cat.h"

namespace gridcheck {

void Player::SetSize(int64_t cols, int64_t rows, std::string_view place) {
  if (request_.cols || cols <= 0) cols = size_.cols;
  if (request_.rows || rows <= 0) rows = size_.rows;
  if (cols > kMaxCols || rows > kMaxRows) {
    return Fail(BadInput(place, ": the size ", cols, "x", rows, " is past the limit of ", kMaxCols,
                         "x", kMaxRows, "; --cols and --rows override it"));
  }
  const Size size = {static_cast<int>(cols), static_cast<int>(rows)};
  if (std::exchange(size_, size) != size && begun_ && ok()) Fail(sink_.Resize(size));
}

void Player::Write(std::string_view bytes) {
  if (bytes.empty()) return;
  Begin();
  if (ok()) Fail(sink_.Write(bytes));
}

void Player::WarnCutOff(std::string_view place) {
  Warn(Cat(place, ": the recording is cut off; it is used up to here"));
}

absl::StatusOr<std::vector<std::string>> Player::Finish() {
  Begin();
  if (!ok()) return status_;
  return warnings_;
}

void Player::Begin() {
  if (ok() && !std::exchange(begun_, true)) Fail(sink_.Begin(size_));
}

}  // namespace gridcheck
