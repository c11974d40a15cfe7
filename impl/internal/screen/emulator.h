// The terminal without its parser: the state, the cells, and an operation for each control
// function. Coordinates are 0-based and counts are at least 1. docs/rules.md has the rules.

#pragma once

#include <algorithm>
#include <array>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "gridcheck/core/callbacks.h"
#include "gridcheck/core/options.h"
#include "gridcheck/core/state.h"
#include "impl/internal/screen/history_watcher.h"
#include "impl/internal/screen/mode_table.h"
#include "impl/internal/simd/engine.h"
#include "impl/internal/store/grid.h"
#include "impl/internal/store/history.h"
#include "impl/internal/store/links.h"
#include "impl/internal/store/pins.h"

namespace gridcheck::core::internal {

// The part of a row or of the screen that EL or ED erases, numbered as their parameter.
enum class Extent { kFromCursor, kToCursor, kAll };

// What DECCARA or DECRARA does to a style: first it clears, then it flips. The bits are
// Attribute's.
struct StyleChange {
  // It stands in for the underline, which is no Attribute, since neither changes italics.
  static constexpr uint8_t kUnderlined = kItalic;

  uint8_t clear = 0;
  uint8_t flip = 0;
};

class Emulator {
 public:
  // What may have happened since the last text, which tells a clear from a redraw.
  enum SinceText : uint8_t { kAddressed = 1, kCleared = 2, kHistoryErased = 4 };

  // What has become of a place.
  struct Whereabouts {
    enum Fate : uint8_t {
      kUntracked,
      kThere,
      kOverwritten,
      kRemoved,    // `at` is where that happened.
      kForgotten,  // `at` is the oldest row.
      kUnknown,
    };

    Fate fate = kUntracked;
    Screen screen = Screen::kMain;
    Place at;
    uint32_t clears = 0;        // How many came before its text.
    bool since_cursor = false;  // It was the cursor's, so all that was printed later is its text.
  };

  // emulator.cc. `options` must be valid.
  void Reset(const Options& options, const Engine& engine);
  void FullReset();
  void SoftReset();
  void SetConformanceLevel(int level);
  void ShowScreen(Screen screen);
  void SetLink(std::string_view id, std::string_view uri);
  // All the rows are about to give way to those of a fresh or another terminal.
  void AnnounceReplacement();
  void SetTitle(std::string title);

  const Options& options() const { return options_; }
  const Engine& engine() const { return *engine_; }
  Callbacks& callbacks() { return callbacks_.set; }
  HistoryWatcher* watcher() const { return callbacks_.watcher; }
  void set_watcher(HistoryWatcher* watcher) { callbacks_.watcher = watcher; }
  bool since_text(SinceText what) const { return (since_text_ & what) != 0; }
  int64_t rows_forgotten() const { return rows_forgotten_; }
  int64_t top_row() const { return rows_forgotten_ + history_.size(); }
  // How many of the history's oldest rows a log has written.
  int logged_rows() const {
    return static_cast<int>(std::clamp<int64_t>(logged_end_ - rows_forgotten_, 0, history_.size()));
  }
  void set_logged_rows(int rows) { logged_end_ = rows_forgotten_ + rows; }
  const State& state() const { return state_; }
  State& state() { return state_; }
  const Grid& grid(Screen screen) const { return grids_[static_cast<int>(screen)]; }
  Grid& grid() { return grids_[static_cast<int>(state_.screen)]; }
  const History& history() const { return history_; }
  const Links& links() const { return links_; }

  // places.cc
  RowView NumberedRow(Screen screen, int64_t number, RowBuffer& buffer) const;
  Place CursorPlace() const;
  Place MarkPlace();
  std::optional<Place> Track(Place cell) const;
  Whereabouts Find(Place place) const;

  // print.cc
  void Print(char32_t code_point);
  void CloseCluster() { state_.open_code_point = 0; }

  // print_run.cc: the fast twins of Print().
  // Each prints some of the characters that start `text` and returns their bytes, perhaps none.
  // `text` has at least kLookahead bytes.
  size_t PrintAsciiRun(std::string_view text);  // The first must be printable ASCII.
  size_t PrintUnicodeRun(std::string_view text);

  // repeat.cc
  void Repeat(int count);

  // cursor.cc. "Relative" positions count from the margins' corner under DECOM.
  Position RelativeCursor() const;
  // CUP, and all other absolute moves.
  void MoveToRelative(int row, int col) {
    const Margins& margins = state_.margins;
    if (state_.cursor.origin_mode) {
      MoveTo(std::min(margins.top + row, margins.bottom),
             std::min(margins.left + col, margins.right));
    } else {
      MoveTo(std::min(row, state_.rows - 1), std::min(col, state_.cols - 1));
    }
  }
  // CUP and HVP
  void Address(int row, int col) {
    since_text_ |= kAddressed;
    MoveToRelative(row, col);
  }
  void MoveUp(int count);
  void MoveDown(int count);
  void MoveForward(int count);
  void MoveBack(int count);
  void CarriageReturn();
  void TabForward(int count);
  void TabBack(int count);
  void SaveCursor();
  void RestoreCursor();
  void SetOriginMode(bool on);
  // A far margin of -1 is the edge.
  void SetTopBottomMargins(int top, int bottom);
  void SetLeftRightMargins(int left, int right);
  void SetLeftRightMarginMode(bool on);

  // scroll.cc
  void Index();
  void LineFeed();
  void ReverseIndex();
  void ScrollUp(int count);
  void ScrollDown(int count);
  void InsertLines(int count);
  void DeleteLines(int count);

  // edit.cc
  void InsertCharacters(int count);
  void DeleteCharacters(int count);
  void EraseCharacters(int count);
  void EraseInLine(Extent extent);
  void EraseInDisplay(Extent extent);
  void EraseHistory(bool by_ed3);
  void FillWithE();
  // For Options::erase_keeps_pending_wrap and erase_ends_line_above.
  void EraseBelow(bool spare_protected);
  void EndLineAbove();

  // protection.cc: the erases of edit.cc, for when protected cells are to be spared.
  void EraseUnprotectedCharacters(int count);
  void EraseUnprotectedInLine(Extent extent);
  void EraseUnprotectedInDisplay(Extent extent);

  // columns.cc
  void InsertColumns(int count) { ShiftColumns(state_.cursor.col, count); }
  void DeleteColumns(int count) { ShiftColumns(state_.cursor.col, -count); }
  void ScrollRight(int count) { ShiftColumns(state_.margins.left, count); }
  void ScrollLeft(int count) { ShiftColumns(state_.margins.left, -count); }
  void BackIndex();
  void ForwardIndex();

  // areas.cc. An area must be a part of AddressableArea().
  Margins AddressableArea() const;
  void FillArea(const Margins& area, char32_t narrow_character);
  void EraseArea(const Margins& area);
  void EraseUnprotectedInArea(const Margins& area);
  void CopyArea(const Margins& area, Position to);
  void RestyleArea(const Margins& area, StyleChange change);

  // resize.cc. The size must be valid.
  void Resize(int cols, int rows);
  // For the stream, which may ask for any size and is obeyed only if the options allow it.
  bool RequestSize(int cols, int rows);
  // Mode 2048
  void ReportSizeIfAsked();
  // The history's room beyond its limit, which resizes have made. Only an empty one can be given
  // it.
  int extra_history_rows() const { return history_.limit() - options_.history_rows; }
  void RestoreExtraHistoryRows(int rows);
  void SetColumnMode(bool wide);

 private:
  // A copy of the emulator leaves the callbacks where they are.
  struct OwnCallbacks {
    OwnCallbacks() = default;
    OwnCallbacks(const OwnCallbacks& /*other*/) {}
    // NOLINTNEXTLINE(bugprone-unhandled-self-assignment): it assigns nothing.
    OwnCallbacks& operator=(const OwnCallbacks& /*other*/) { return *this; }
    ~OwnCallbacks() {
      if (watcher != nullptr) watcher->OnDestroyed();
    }

    Callbacks set;
    HistoryWatcher* watcher = nullptr;
  };

  Color background() const { return state_.cursor.pen.background; }
  Row& CursorRow() { return grid().Edit(state_.cursor.row); }
  std::optional<Cursor>& saved_cursor() {
    return state_.saved_cursors[static_cast<int>(state_.screen)];
  }
  bool InLeftRightMargins() const {
    return state_.cursor.col >= state_.margins.left && state_.cursor.col <= state_.margins.right;
  }
  bool InTopBottomMargins() const {
    return state_.cursor.row >= state_.margins.top && state_.cursor.row <= state_.margins.bottom;
  }
  bool FullWidth() const {
    return state_.margins.left == 0 && state_.margins.right == state_.cols - 1;
  }
  // The last column that text or CUF can reach from `col`.
  int RightLimit(int col) const {
    return col > state_.margins.right ? state_.cols - 1 : state_.margins.right;
  }
  // Ends the run of printing: no pending wrap and no mark target.
  void Settle() {
    state_.cursor.pending_wrap = false;
    state_.mark_target.reset();
  }
  void MoveTo(int row, int col) {
    state_.cursor.row = row;
    state_.cursor.col = col;
    Settle();
  }
  // Leaves the cursor after cells that were printed from it up to `end`, the last one at `last`.
  void AdvancePast(int last, int end) {
    Cursor& cursor = state_.cursor;
    const int limit = RightLimit(cursor.col);
    state_.mark_target = Position{cursor.row, last};
    cursor.pending_wrap = end > limit;
    cursor.col = std::min(end, limit);
  }
  void ResetMargins() { state_.margins = {0, state_.rows - 1, 0, state_.cols - 1}; }

  void ResetState();
  void ResetModes(Mode::Reset reset);
  void ResizeTabStops();
  void ReflowMainScreen();
  void SweepLinks();
  void AnnounceClear(Extent asked = Extent::kAll);
  void PushHistory(const Row& row) {
    if (history_.size() == history_.limit()) {
      if (watcher() != nullptr) watcher()->BeforeForgetting(row);
      ++rows_forgotten_;
    }
    history_.Push(row, *engine_);
  }

  void GiveBackExtraRow(const Row& arriving);
  int MostExtraHistoryRows() const;

  bool has_places() const { return places_.pins != nullptr; }
  Pins& CurrentPins() const;
  TextSample SampleText(Screen screen, const Pin& pin, int length, Place end) const;
  // moving_places.cc
  void ChangePins(int top, const std::function<void(Pin& pin, int row)>& change);
  bool AwaitsText(const Pin& pin, int row) const;
  void ShiftPins(const Margins& box, int down, int right);
  void RenumberPinsBelowMargin(int64_t rows);
  void ErasePins(int first, int end);
  void ErasePinsInDisplay(Extent asked);
  void ClearPins();
  void CropPins(int64_t old_top);

  void PrintCharacter(char32_t code_point, int width);
  void WrapLine(Wrap mark);
  bool MakeRoom(int cells);
  void ShiftRight(int count);
  void PutGlyph(Glyph glyph);
  bool JoinOpenCluster(char32_t code_point);
  void JoinMark(char32_t code_point);
  void Widen(Position cell, std::u32string_view text);

  bool TakesRuns() const;
  bool PrintsPlainly() const;
  size_t PrintAlteredRun(std::string_view text, int room);
  void FinishRun(Row& row, int last, int end);
  int SkipSteadyRepeats(int count, int cells);
  int FillRow(Glyph glyph, int count);

  void WrapBack(int count, int left);
  void ShiftRowsUp(int top, int count);
  void ShiftRowsDown(int top, int count);
  void SplitAtMargins(int top);
  void ShiftColumns(int from, int right_by);

  Extent WidenedExtent(Extent extent) const;
  int EraseUnprotected(int index, int begin, int end);
  int EraseUnprotectedRows(int first, int end);
  void PaintArea(const Margins& area, Glyph glyph, const Style& style);

  Options options_;
  const Engine* engine_ = nullptr;
  State state_;
  std::array<Grid, 2> grids_;
  History history_;
  int64_t rows_forgotten_ = 0;
  uint8_t since_text_ = 0;
  Links links_;
  OwnCallbacks callbacks_;
  // What options_.version views. Copies share it, so that the view holds for them too.
  std::shared_ptr<const std::string> version_;
  int64_t logged_end_ = 0;  // A row number.
  mutable SharedPins places_;
};

}  // namespace gridcheck::core::internal
