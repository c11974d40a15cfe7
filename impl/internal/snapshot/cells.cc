#include "impl/internal/snapshot/cells.h"

#include "impl/internal/concat.h"
#include "impl/internal/control/placement.h"
#include "impl/internal/store/row.h"
#include "impl/internal/terminal_access.h"

namespace gridcheck::core::internal {
namespace {

// Where the run of erased cells with this background that ends the row starts.
int ErasedFrom(const RowView& row, Color background) {
  const Style erased = {.background = background};
  int col = row.size();
  while (col > 0 && row.glyphs[col - 1] == Glyph() && SameStyle(row.styles[col - 1], erased)) --col;
  return col;
}

// Wraps from the last column, where a plain wrap must be pending, and leaves the cursor at the
// start of the next row. The character that wraps is a default blank, or is replaced by them:
// erasing it would clear the mark in terminals that keep it on the second row.
void WriteWrap(Wrap mark, SnapshotWriter& writer) {
  writer.SetPen({});
  if (mark == Wrap::kPadded) {
    writer.Csi({writer.state().cols}, "G");
    writer.Write(kWideSpace);
    writer.Write("\r ");
  }
  writer.Write(" \r");
}

// Paints a blank row from its start, without its mark.
void WriteRowCells(const RowView& row, SnapshotWriter& writer) {
  if (row.wrap != Wrap::kNone) {
    writer.PrintCells(row, 0, row.wrap == Wrap::kPadded ? ErasedFrom(row, Color()) : row.size());
    return;
  }
  const Color background = row.styles.back().background;
  int end = ErasedFrom(row, background);
  // EL in the first column might take the mark from the row above.
  const bool cuts = writer.terminal().options().erase_ends_line_above;
  if (end == 0 && background != Color() && cuts) end = 1;
  writer.PrintCells(row, 0, end);
  if (end < row.size() && background != Color()) {
    writer.SetPen({.background = background});
    writer.Csi({}, "K");
  }
}

void WriteRowAndAdvance(const RowView& row, SnapshotWriter& writer) {
  WriteRowCells(row, writer);
  if (row.wrap != Wrap::kNone) {
    WriteWrap(row.wrap, writer);
    return;
  }
  writer.SetPen({});  // A scroll fills the new row with the pen's background.
  writer.Write("\r\n");
}

// Wrapping on the last row would scroll. So the mark is made on the first row of the blank screen
// and scrolled down; or, if there is only one, by a wrap from outside the right margin.
void MarkLastRow(Wrap mark, SnapshotWriter& writer) {
  const State& state = writer.state();
  if (state.rows == 1) {
    writer.SetDecMode(69, true);
    writer.Csi({1, 2}, "s");
  }
  writer.SetPen({});
  writer.Csi({state.cols}, "G");
  writer.Write(" ");
  WriteWrap(mark, writer);
  if (state.rows == 1) {
    writer.SetDecMode(69, false);
  } else {
    writer.Csi({state.rows - 1}, "T");
  }
  writer.Csi({}, "H");
}

}  // namespace

void WriteHistory(int most_rows, SnapshotWriter& writer) {
  const Terminal& terminal = writer.terminal();
  const int size = terminal.history_size();
  const Emulator& emulator = TerminalAccess::EmulatorOf(terminal);
  const auto note = [&](std::string_view name, int rows) {
    writer.Osc(Concat(kPlacementOsc, ";", kPlacementName, ";", name, ";", rows));
  };
  if (emulator.extra_history_rows() > 0) note(kExtraRows, emulator.extra_history_rows());
  if (size == 0 || most_rows <= 0) return;
  RowBuffer buffer;
  for (int index = std::max(size - most_rows, 0); index < size; ++index) {
    WriteRowAndAdvance(terminal.history_row(index, buffer), writer);
  }
  writer.Write(std::string(terminal.state().rows - 1, '\n'));
  writer.Csi({}, "H");
  if (emulator.logged_rows() > 0) note(kUnloggedRows, size - emulator.logged_rows());
}

void WriteScreen(Screen screen, SnapshotWriter& writer) {
  const Terminal& terminal = writer.terminal();
  const int last = terminal.state().rows - 1;
  if (const Wrap mark = terminal.row(screen, last).wrap; mark != Wrap::kNone) {
    MarkLastRow(mark, writer);
  }
  const int used = UsedRows(terminal, screen);
  for (int index = 0; index < used; ++index) {
    (index == last ? WriteRowCells : WriteRowAndAdvance)(terminal.row(screen, index), writer);
  }
}

int UsedRows(const Terminal& terminal, Screen screen) {
  int used = terminal.state().rows;
  for (; used > 0; --used) {
    const RowView row = terminal.row(screen, used - 1);
    if (row.wrap != Wrap::kNone || ErasedFrom(row, Color()) > 0) break;
  }
  return used;
}

}  // namespace gridcheck::core::internal
