#include "impl/internal/log/log_output.h"

#include <algorithm>

namespace gridcheck::core::internal {

void LogOutput::Write(std::string_view text) {
  if (expected_.empty()) return Append(text);
  const std::string_view ahead = std::string_view(expected_).substr(matched_, text.size());
  if (text.starts_with(ahead)) {
    matched_ += ahead.size();
    if (matched_ < expected_.size()) return;
    text.remove_prefix(ahead.size());
    expected_ = {};
    matched_ = 0;
    return Append(text);
  }
  const std::string_view same(expected_.data(), matched_);
  const std::string line_start(same.substr(same.rfind('\n') + 1));
  Settle();
  Append(line_start);
  Append(text);
}

void LogOutput::Flush() {
  if (!piece_.empty()) sink_(piece_);
  piece_.clear();
}

void LogOutput::ExpectAgain(std::string text) {
  expected_ = std::move(text.append(expected_, matched_));
  matched_ = 0;
}

void LogOutput::Settle() {
  expected_ = {};
  matched_ = 0;
  if (in_line_) Append("\n");
}

void LogOutput::Append(std::string_view text) {
  constexpr size_t kPieceBytes = size_t{64} << 10;
  if (text.empty()) return;
  piece_ += text;
  in_line_ = text.back() != '\n';
  if (piece_.size() >= kPieceBytes) Flush();
}

}  // namespace gridcheck::core::internal
