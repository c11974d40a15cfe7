#include "model/extensions/stacks.h"

#include <utility>
#include <vector>

namespace gridcheck {
namespace {

constexpr size_t kMostTitles = 10;
constexpr size_t kMostKeyboardFlags = 8;
constexpr int kFlagValues = 32;

template <typename Item>
void PushDroppingOldest(std::vector<Item>& stack, Item item, size_t most) {
  stack.push_back(std::move(item));
  if (stack.size() > most) stack.erase(stack.begin());
}

auto& KeyboardStack(auto& registers) {
  return registers.settings.keyboard_stacks[registers.modes.alternate_screen ? 1 : 0];
}

}  // namespace

void PushTitle(Settings& settings, int selector) {
  const bool repeats = selector != 0 && selector != 2 && !settings.title_stack.empty();
  PushDroppingOldest(settings.title_stack, repeats ? settings.title_stack.back() : settings.title,
                     kMostTitles);
}

void PopTitle(Settings& settings, int selector) {
  if (settings.title_stack.empty()) return;
  if (selector == 0 || selector == 2) settings.title = settings.title_stack.back();
  settings.title_stack.pop_back();
}

void PushKeyboardFlags(Registers& registers, int flags) {
  PushDroppingOldest(KeyboardStack(registers), flags % kFlagValues, kMostKeyboardFlags);
}

void PopKeyboardFlags(Registers& registers, int count) {
  std::vector<int>& stack = KeyboardStack(registers);
  for (; count > 0 && !stack.empty(); --count) stack.pop_back();
}

void SetKeyboardFlags(Registers& registers, int flags, int how) {
  if (how > 3) return;
  const int old = KeyboardFlags(registers);
  PopKeyboardFlags(registers, 1);
  PushKeyboardFlags(registers, how == 1 ? flags : how == 2 ? old | flags : old & ~flags);
}

int KeyboardFlags(const Registers& registers) {
  const std::vector<int>& stack = KeyboardStack(registers);
  return stack.empty() ? 0 : stack.back();
}

}  // namespace gridcheck
