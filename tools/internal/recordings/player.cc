#include "tools/internal/recordings/player.h"

#include <charconv>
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

void Player::SetSizeFromOutput(std::string_view output) {
  if (begun_ || !output.starts_with(kSizeSequenceStart)) return;
  output.remove_prefix(kSizeSequenceStart.size());
  const auto take = [&output](char ending, int limit) {
    int number = 0;
    const char* const stop = std::from_chars(output.begin(), output.end(), number).ptr;
    const bool ends = stop != output.end() && *stop == ending;
    output = {ends ? stop + 1 : output.end(), output.end()};
    return ends && number <= limit ? number : 0;
  };
  const int rows = take(';', kMaxRows);
  const int cols = take('t', kMaxCols);
  if (rows > 0 && cols > 0) SetSize(cols, rows, "");
}

void Player::Write(std::string_view bytes) {
  if (bytes.empty()) return;
  Begin();
  if (ok()) Fail(sink_.Write(bytes));
}

bool Player::TakeRecord(ByteSource& source, uint64_t length, bool is_output) {
  const auto place = [&] { return Cat(source.name(), ": byte ", source.offset()); };
  if (length > kMaxEventBytes) {
    Fail(BadInput(place(), ": a record of ", length, " bytes is past the limit of ",
                  kMaxEventBytes));
    return false;
  }
  const std::string_view data = source.Peek(length).substr(0, length);
  if (is_output) {
    SetSizeFromOutput(data);
    Write(data);
  }
  source.Skip(data.size());
  if (data.size() < length) WarnCutOff(place());
  return ok() && data.size() == length;
}

void Player::Idle() {
  if (begun_ && ok()) Fail(sink_.Idle());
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
