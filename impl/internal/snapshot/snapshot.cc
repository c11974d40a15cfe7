#include "gridcheck/core/snapshot.h"

#include "impl/internal/snapshot/cells.h"
#include "impl/internal/snapshot/cursors.h"
#include "impl/internal/snapshot/settings.h"
#include "impl/internal/snapshot/writer.h"

namespace gridcheck::core {
namespace internal {
namespace {

void WriteScreenAndSavedCursor(Screen screen, SnapshotWriter& writer) {
  WriteScreen(screen, writer);
  if (screen == writer.state().screen) WriteConformanceLevel(writer);
  WriteKeyboardStack(screen, writer);
  if (const std::optional<Cursor>& saved = writer.state().saved_cursor(screen)) {
    WriteSavedCursor(screen, *saved, writer);
  }
}

// More terminals know 1049 than 47, but it saves a cursor, so it serves only if there is one.
int SwitchingMode(const State& state) { return state.saved_cursor(Screen::kMain) ? 1049 : 47; }

// It comes first, while the cursor that 1049 saves and restores is still the default.
void WriteHiddenAlternateScreen(SnapshotWriter& writer) {
  const State& state = writer.state();
  if (UsedRows(writer.terminal(), Screen::kAlternate) == 0 &&
      !state.saved_cursor(Screen::kAlternate) && state.keyboard_stacks.back().empty()) {
    return;
  }
  writer.SetDecMode(SwitchingMode(state), true);
  WriteScreenAndSavedCursor(Screen::kAlternate, writer);
  writer.SetPen({});
  writer.SetDecMode(SwitchingMode(state), false);
  writer.Csi({}, "H");
}

void EnterAlternateScreen(SnapshotWriter& writer) {
  const State& state = writer.state();
  if (const std::optional<Cursor>& saved = state.saved_cursor(Screen::kMain)) {
    // 1049 saves the cursor again, and clears with its background.
    writer.Write(kDecrc);
    writer.AssumePen(saved->pen);
    writer.SetDecMode(1049, true);
    writer.LeaveCursor(*saved);
    writer.SetPen({});
    if (saved->pen.background != Color()) writer.Csi({2}, "J");
  } else {
    writer.SetDecMode(47, true);
  }
  writer.Csi({}, "H");
}

}  // namespace
}  // namespace internal

std::string Snapshot(const Terminal& terminal, const SnapshotOptions& options) {
  internal::SnapshotWriter writer(terminal);
  const bool on_alternate = terminal.state().screen == Screen::kAlternate;
  if (options.reset) internal::WriteReset(writer);
  internal::WriteEarlySettings(writer);
  if (!on_alternate) internal::WriteHiddenAlternateScreen(writer);
  internal::WriteHistory(options.history_rows, writer);
  internal::WriteScreenAndSavedCursor(Screen::kMain, writer);
  if (on_alternate) {
    internal::EnterAlternateScreen(writer);
    internal::WriteScreenAndSavedCursor(Screen::kAlternate, writer);
  }
  internal::WriteLiveState(writer);
  if (options.unfinished) writer.Write(terminal.unfinished());
  return writer.Take();
}

}  // namespace gridcheck::core
