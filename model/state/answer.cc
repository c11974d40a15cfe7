#include "model/state/answer.h"

#include <cstdint>
#include <cstdlib>

namespace gridcheck {

bool SayTheSame(const Answer& expected, const Answer& actual, bool exact) {
  if (expected.query != actual.query) return false;
  if (exact && !expected.bytes.empty() && !expected.rendition)
    return expected.bytes == actual.bytes;
  const bool open = expected.open || (actual.open && !exact);
  if (open && (expected.topic.empty() || actual.topic.empty())) return true;
  if (expected.topic != actual.topic) return false;
  if (open) return true;

  std::vector<int> numbers = actual.numbers;
  if (expected.query == OpKind::kDectabsr && expected.leeway > 0) {
    std::erase_if(numbers, [&](int col) { return col > expected.leeway; });
  }
  if (expected.query == OpKind::kDecrqcra && numbers[0] >= 0) {
    const int apart = std::abs(static_cast<int16_t>(expected.numbers[0] - numbers[0]));
    return apart % ' ' == 0 && apart / ' ' <= expected.leeway;
  }
  return expected.numbers == numbers;
}

}  // namespace gridcheck
