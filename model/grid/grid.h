// The reference grid: docs/rules.md as plain loops over an array of cells. It takes ops, never
// bytes. Each subject has a file of its own in this folder.

#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "model/grid/log.h"
#include "model/internal/policy.h"
#include "model/internal/situation.h"
#include "model/internal/state.h"

namespace gridcheck {

// The rules name the fields of State directly: `cursor`, `margins`, `screen` and so on.
class Grid : private State {
 public:
  void Reset(const Config& config, const Policy& policy);
  // Takes any op but kBytes, kCut and kSnapshot.
  void Apply(const Op& op);

  // The log keeps no history, so this sets the limit to 0. Call it on a fresh grid.
  void KeepLog();
  std::string FinishedLog() const;

  const State& state() const { return *this; }
  const Situations& situations() const { return situations_; }
  uint64_t rows_scrolled_off() const { return rows_scrolled_off_; }

 private:
  // grid.cc
  void Control(const Op& op);
  bool PolicyKeepsWrap(OpKind kind) const;

  // print.cc
  void PrintText(std::string_view text);
  void PrintCharacter(char32_t code_point, int width);
  void Put(char32_t text, int width, const Style& style, int cells_to_insert);
  void WrapLine(Wrap mark);
  void JoinMark(char32_t mark);
  void JoinCluster(char32_t code_point);
  void Repeat(int count);
  int RightEdgeFrom(int col) const { return col > margins.right ? size.cols - 1 : margins.right; }
  bool Fits(int col, int width) const;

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
  void ResizeTabs();

  // scroll.cc
  void Index();
  void ReverseIndex();
  void InsertLines(int count);
  void DeleteLines(int count);
  void ScrollUp(Margins box, int count, bool feeds_history);
  void ScrollDown(Margins box, int count);
  void StartScroll(Margins box);
  void MoveSlice(Margins box, int from, int to);
  void PushHistory(const Row& row);
  void DropHistory(size_t keep);
  Row SpareRow();
  bool IsFullWidth(Margins box) const { return box.left == 0 && box.right == size.cols - 1; }
  bool InsideColumns() const {
    return cursor.at.col >= margins.left && cursor.at.col <= margins.right;
  }
  bool InsideRows() const {
    return cursor.at.row >= margins.top && cursor.at.row <= margins.bottom;
  }

  // edit.cc
  Cell Erased() const {
    if (policy_.erase_ignores_background) return {};
    return {.style = {.background = cursor.pen.background}};
  }
  void SplitBefore(int row, int col, Situation situation = Situation::kWideCutByEdit);
  void EraseCells(int row, int first, int last);
  void EraseRows(int first, int last);
  void EraseCharacters(int count);
  void EraseInLine(int selector);
  void EraseInDisplay(int selector);
  void InsertCharacters(int count);
  void DeleteCharacters(int count);
  void FillWithE();

  // modes.cc
  void SetMode(OpKind mode, bool on);
  void SetRowMargins(int top, int bottom);
  void SetColumnMargins(int left, int right);
  void SaveCursor();
  void RestoreCursor();
  void ShowScreen(bool alternate);
  void SoftReset();
  void FullReset();
  void BlankScreen(std::vector<Row>& rows);
  Margins WholeScreen() const { return {0, size.rows - 1, 0, size.cols - 1}; }
  const std::vector<Row>& MainScreen() const {
    return modes.alternate_screen ? hidden_screen : screen;
  }

  // resize.cc
  void Resize(Size to);
  void Reflow(Size from, std::vector<Row>& rows, const std::vector<Cursor*>& cursors);

  Cell& At(Position at) { return screen[at.row].cells[at.col]; }
  void Note(Situation situation, bool reached = true) { situations_.Note(situation, reached); }

  Config config_;
  Policy policy_;
  Situations situations_;
  std::optional<RowLog> log_;
  uint64_t rows_scrolled_off_ = 0;
  std::vector<Row> spare_rows_;  // Kept for their memory alone.
};

}  // namespace gridcheck
