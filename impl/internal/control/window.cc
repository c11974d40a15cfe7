#include "impl/internal/control/window.h"

#include <string>
#include <utility>
#include <vector>

#include "impl/internal/control/replies.h"
#include "impl/internal/screen/emulator.h"

namespace gridcheck::core::internal {
namespace {

// The other selector is for the icon's name, which the core does not keep.
bool NamesTitle(int selector) { return selector == 0 || selector == 2; }

void PushTitle(int selector, State& state) {
  std::vector<std::string>& stack = state.title_stack;
  std::string title = NamesTitle(selector) || stack.empty() ? state.title : stack.back();
  if (stack.size() == kMaxSavedTitles) stack.erase(stack.begin());
  stack.push_back(std::move(title));
}

void PopTitle(int selector, Emulator& emulator) {
  std::vector<std::string>& stack = emulator.state().title_stack;
  if (stack.empty()) return;
  std::string title = std::move(stack.back());
  stack.pop_back();
  if (NamesTitle(selector)) emulator.SetTitle(std::move(title));
}

}  // namespace

bool OperateWindow(const Sequence& csi, Emulator& emulator) {
  State& state = emulator.state();
  // clang-format off
  switch (const int operation = csi.Value(0)) {
    case 8:  return emulator.RequestSize(csi.Value(2) == 0 ? state.cols : csi.Value(2),
                                         csi.Value(1) == 0 ? state.rows : csi.Value(1));
    case 18: ReportSize(emulator); return true;
    case 22: PushTitle(csi.Value(1), state); return true;
    case 23: PopTitle(csi.Value(1), emulator); return true;
    default: return operation >= 24 && emulator.RequestSize(state.cols, operation);
  }
  // clang-format on
}

bool SetColumnsPerPage(int cols, Emulator& emulator) {
  if (!emulator.options().allow_resize || (cols != 0 && cols != 80 && cols != 132)) return false;
  emulator.state().modes.columns_132 = cols == 132;
  return emulator.RequestSize(std::max(cols, 80), emulator.state().rows);
}

bool SetLinesPerScreen(int rows, Emulator& emulator) {
  return rows >= 1 && rows <= 255 && emulator.RequestSize(emulator.state().cols, rows);
}

}  // namespace gridcheck::core::internal
