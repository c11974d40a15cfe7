#include "properties/internal/checks/log_text.h"

#include <algorithm>
#include <utility>

#include "model/base/text.h"

namespace gridcheck {

Policy LogPolicy(Policy policy) {
  policy.erase_keeps_pending_wrap = true;
  policy.pending_wrap_spares_last_cell = true;
  policy.erase_ends_line_above = true;
  return policy;
}

Verdict LogsDiffer(int step, std::string path, std::string_view expected, std::string_view actual) {
  constexpr size_t kShown = 60;
  const size_t same = std::ranges::mismatch(expected, actual).in1 - expected.begin();
  const size_t line = expected.substr(0, same).find_last_of('\n') + 1;
  const size_t from = same - line > kShown / 2 ? same - kShown / 2 : line;
  return Verdict::Violated(step, {{.flaw = Flaw::kLostText,
                                   .part = std::move(path),
                                   .expected = Quote(expected.substr(from, kShown)),
                                   .actual = Quote(actual.substr(from, kShown))}});
}

}  // namespace gridcheck
