#include "properties/internal/fuzz/stream_input.h"
#include "model/ops/op_table.h"

namespace gridcheck {
namespace {

// 0 at the end of the input.
int PopFuzzByte(std::string_view& input) {
  if (input.empty()) return 0;
  const auto byte = static_cast<uint8_t>(input[0]);
  input.remove_prefix(1);
  return byte;
}

// Mostly small, where the corners are, and sometimes wide enough for the core's fast paths.
Size PopFuzzSize(std::string_view& input) {
  const int cols = PopFuzzByte(input);
  return {1 + (cols < 192 ? cols % 12 : 2 * (cols - 192)), 1 + PopFuzzByte(input) % 6};
}

}  // namespace

Case CaseFromFuzzInput(std::string_view input) {
  Case test_case;
  test_case.config.size = PopFuzzSize(input);
  test_case.config.history_limit = PopFuzzByte(input) % 8;
  std::vector<Op>& steps = test_case.steps;
  while (!input.empty()) {
    const bool marked = input.size() > 1 && input[0] == '\xFF';
    if (marked && (input[1] == 'S' || input[1] == 'C')) {
      steps.push_back(Op::Of(input[1] == 'S' ? OpKind::kSnapshot : OpKind::kCut));
      input.remove_prefix(2);
    } else if (marked && input[1] == 'R') {
      input.remove_prefix(2);
      const Size size = PopFuzzSize(input);
      steps.push_back(Op::Of(OpKind::kResize, size.cols, size.rows));
    } else {
      if (steps.empty() || steps.back().kind != OpKind::kBytes) steps.push_back({OpKind::kBytes});
      steps.back().text += static_cast<char>(PopFuzzByte(input));
    }
  }
  return test_case;
}

}  // namespace gridcheck
