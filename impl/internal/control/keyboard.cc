#include "impl/internal/control/keyboard.h"

#include <algorithm>
#include <vector>

namespace gridcheck::core::internal {

bool SetKeyModifiers(const Sequence& csi, Modes& modes) {
  const bool resets_all = csi.final == 'm' && csi.count == 0;
  const int value = csi.final == 'm' ? csi.Value(1) : 0;
  const bool known = (resets_all || csi.Value(0) == kOtherKeys) && value <= 3;
  if (known) modes.modify_other_keys = value;
  return known;
}

bool ChangeKeyboardFlags(const Sequence& csi, State& state) {
  constexpr int kKnownFlags = 0b11111;
  std::vector<uint8_t>& stack = state.keyboard_stacks[static_cast<int>(state.screen)];
  const int flags = csi.Value(0) & kKnownFlags;
  if (csi.prefix == '>') {
    if (stack.size() == kMaxKeyboardFlags) stack.erase(stack.begin());
    stack.push_back(flags);
  } else if (csi.prefix == '<') {
    stack.resize(std::max(static_cast<int>(stack.size()) - csi.Count(0), 0));
  } else if (const int how = csi.Count(1); how <= 3) {
    if (stack.empty()) stack.push_back(0);
    if (how == 1) stack.back() = flags;
    if (how == 2) stack.back() |= flags;
    if (how == 3) stack.back() &= ~flags;
  } else {
    return false;
  }
  return true;
}

}  // namespace gridcheck::core::internal
