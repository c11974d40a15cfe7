// The sequences of a snapshot.

#pragma once

#include <initializer_list>
#include <string>
#include <string_view>
#include <utility>

#include "gridcheck/core/terminal.h"

namespace gridcheck::core::internal {

// Appends sequences, and tracks the pen of the terminal that will read them.
class SnapshotWriter {
 public:
  explicit SnapshotWriter(const Terminal& terminal) : terminal_(terminal) {}

  const Terminal& terminal() const { return terminal_; }
  const State& state() const { return terminal_.state(); }
  std::string Take() { return std::move(out_); }

  void Write(std::string_view bytes) { out_ += bytes; }
  void Csi(std::initializer_list<int> parameters, std::string_view final);
  void SetMode(bool dec, int number, bool on);
  void Osc(std::string_view body) { out_.append("\x1b]").append(body).append("\x1b\\"); }
  void PrivateString(std::string_view fields);
  void SetDecMode(int number, bool on) { SetMode(true, number, on); }

  // Writes nothing if the pen has this style, link and protection.
  void SetPen(const Style& pen);
  // Notes a pen that DECRC brought back.
  void AssumePen(const Style& pen) { pen_ = pen; }
  // Says which erases spare protected cells. The pen stays.
  void SetProtection(Protection protection);
  // Changes G0 to G3 and the shift from those of one cursor to those of another.
  void SetCharsets(const Cursor& from, const Cursor& to);
  // Resets the DECOM and the character sets that this cursor has.
  void LeaveCursor(const Cursor& cursor);

  // Prints whole cells. Mode 2027 must be off, and is off afterwards.
  void PrintCells(const RowView& row, int begin, int end);
  // Prints only the code points of a cell.
  void PrintText(const RowView& row, int col) { row.AppendText(col, col + 1, out_); }

 private:
  void PrintCluster(std::u32string_view text, bool wide);

  const Terminal& terminal_;
  std::string out_;
  Style pen_;
  bool wrote_decsca_ = false;
};

inline constexpr std::string_view kDecsc = "\0337";
inline constexpr std::string_view kDecrc = "\0338";
// A wide blank, to wrap with or to have dropped.
inline constexpr std::string_view kWideSpace = "\u3000";

}  // namespace gridcheck::core::internal
