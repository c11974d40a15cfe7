// The reference grid: the physics of docs/rules.md, as plain loops over rows of cells. It is
// written to be read. model/reference/rules.cc says which op calls which rule.
#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "model/grid/policy.h"
#include "model/state/state.h"

namespace gridcheck {

// Is told of the text that leaves the main screen.
class ScreenWatcher {
 public:
  virtual void OnScrolledOff(const Row& row) = 0;
  virtual void OnCleared(const std::vector<Row>& screen) = 0;
  // The last row that scrolled off no longer goes on in the next.
  virtual void OnLineEnded() = 0;

 protected:
  ~ScreenWatcher() = default;
};

// The rules name the members of State directly: `cursor`, `margins`, `screen` and so on.
struct Grid : State {
  Config config;
  Policy policy;
  ScreenWatcher* watcher = nullptr;
  uint64_t rows_scrolled_off = 0;           // Into the history, whatever its limit.
  int extra_history = 0;                    // Room beyond that limit, which resizes have made.
  bool addressed = false;                   // CUP or HVP has come since the last text.
  std::array<bool, 2> saved_autowrap = {};  // Beside each saved cursor, for a policy.

  Cell& At(Position at) { return screen[at.row].cells[at.col]; }
  const Cell& At(Position at) const { return screen[at.row].cells[at.col]; }

  // print.cc
  bool Fits(int col, int width) const;
  void Print(char32_t code_point, int width);
  void Place(Cell cell, int cells_to_insert);
  void WrapLine(Wrap mark);
  void JoinMark(char32_t mark);

  // cursor.cc
  void CancelWrap();
  void MoveTo(int row, int col);
  void MoveFromOrigin(int row, int col);
  Position FromOrigin() const;
  void CursorUp(int count);
  void CursorDown(int count);
  void CursorForward(int count);
  void CursorBack(int count);
  void CarriageReturn();
  void TabForward(int count);
  void TabBack(int count);
  void ClearTabs(int selector);

  // scroll.cc
  void Index();
  void ReverseIndex();
  void InsertLines(int count);
  void DeleteLines(int count);
  void ScrollUp(Margins box, int count, bool feeds_history);
  void Scroll(Margins box, int rows_up);
  void PushHistory(Row row);
  void EraseHistory();

  // edit.cc
  Cell Erased() const;
  bool SplitsWide(int row, int col) const;
  void SplitBefore(int row, int col);
  void EraseCells(int row, int first, int last);
  void EraseRows(int first, int last);
  void EraseCharacters(int count);
  void EraseInLine(int selector);
  void EraseInDisplay(int selector);
  void InsertCharacters(int count);
  void DeleteCharacters(int count);
  void FillWithE();

  // margins.cc
  Margins WholeScreen() const { return {0, size.rows - 1, 0, size.cols - 1}; }
  Margins OriginBox() const { return cursor.origin_mode ? margins : WholeScreen(); }
  bool IsFullWidth(Margins box) const { return box.left == 0 && box.right == size.cols - 1; }
  int RightEdgeFrom(int col) const { return col > margins.right ? size.cols - 1 : margins.right; }
  bool InsideRows() const;
  bool InsideColumns() const;
  void SetRowMargins(int top, int bottom);
  void SetColumnMargins(int left, int right);
  void AllowColumnMargins(bool on);

  // screens.cc
  void SaveCursor();
  void RestoreCursor();
  void ShowScreen(bool alternate);
  void SoftReset();
  void FullReset();
};

}  // namespace gridcheck
