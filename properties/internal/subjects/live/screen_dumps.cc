#include "properties/internal/subjects/live/screen_dumps.h"

#include <simdjson.h>

#include <algorithm>
#include <utility>

#include "absl/strings/str_replace.h"
#include "absl/strings/str_split.h"
#include "model/base/cat.h"
#include "model/base/text.h"
#include "model/extensions/pen.h"
#include "properties/internal/subject/shown_state.h"

namespace gridcheck {
namespace {

constexpr char32_t kPrintedRightHalf = 0xFFFF;

// Takes a line size such as ESC # 5, or an SGR.
void TakePrintedSequence(std::string_view& text, Style& pen) {
  const bool sgr = text.starts_with("\x1b[");
  const size_t end = std::min(sgr ? text.find('m') : 2, text.size() - 1);
  if (sgr && end >= 2) SelectRendition(std::string(text.substr(2, end - 2)), pen);
  text.remove_prefix(end + 1);
}

void AddPrinted(char32_t code_point, const Style& pen, std::vector<Cell>& cells) {
  const int width = code_point == kPrintedRightHalf ? 0 : WidthOf(code_point);
  if (code_point == kPrintedRightHalf) {
    cells.push_back(MakeCell(U"", 0, pen, cells.empty() ? nullptr : &cells.back()));
  } else if (width == 0 && !cells.empty()) {
    cells[cells.size() - (cells.size() > 1 && cells.back().width == 0 ? 2 : 1)].text += code_point;
  } else {
    cells.push_back({{code_point}, std::max(width, 1), pen});
  }
}

// A row ends in CR, and in LF too unless it is wrapped.
std::vector<Row> PrintedRows(std::string_view text, int cols) {
  std::vector<Row> rows;
  Row row;
  Style pen;
  while (!text.empty()) {
    if (text[0] == '\x1b') {
      TakePrintedSequence(text, pen);
    } else if (text[0] == '\r') {
      const bool ended = text.starts_with("\r\n");
      text.remove_prefix(ended ? 2 : 1);
      row.wrap = ended ? Wrap::kNone : Wrap::kPlain;
      row.cells.resize(cols);
      rows.push_back(std::exchange(row, {}));
    } else {
      AddPrinted(PopCodePoint(text), pen, row.cells);
    }
  }
  return rows;
}

// The space between two characters.
struct Gap {
  ptrdiff_t newlines;
  std::string_view blanks;  // Those after the last newline.
};

Gap TakeGap(std::string_view& text) {
  const std::string_view gap = text.substr(0, text.find_first_not_of(" \t\n"));
  text.remove_prefix(gap.size());
  return {std::ranges::count(gap, '\n'), gap.substr(gap.rfind('\n') + 1)};
}

}  // namespace

std::vector<std::string> DumpedLines(std::string_view dump, int rows) {
  const std::string text = absl::StrReplaceAll(
      ForAbseil(dump), {{"\uFFFF", ""}, {absl::string_view("\0", 1), ""}, {"\r", ""}, {"\f", ""}});
  std::vector<std::string> lines = absl::StrSplit(text, '\n');
  lines.resize(rows);
  return lines;
}

std::optional<std::string> TextFromKitty(std::string_view reply) {
  constexpr std::string_view kStart = "\x1bP@kitty-cmd";
  if (!reply.starts_with(kStart) || !reply.ends_with("\x1b\\")) return std::nullopt;
  const std::string_view json = reply.substr(kStart.size(), reply.size() - kStart.size() - 2);
  simdjson::dom::parser parser;
  std::string_view text;
  if (parser.parse(json.data(), json.size())["data"].get(text) != simdjson::SUCCESS) {
    return std::nullopt;
  }
  return absl::StrReplaceAll(ForAbseil(text), {{"\r\n", "\n"}, {"\r", "\n"}});
}

bool CouldBe(std::string_view dumped, std::string_view likely) {
  while (true) {
    const Gap given = TakeGap(dumped);
    const Gap wanted = TakeGap(likely);
    if (dumped.empty() || likely.empty()) return dumped.empty() && likely.empty();
    const bool tabbed = given.blanks.find('\t') != std::string_view::npos;
    const bool fits = given.newlines < wanted.newlines
                          ? tabbed || given.blanks.size() >= wanted.blanks.size()
                          : given.blanks == wanted.blanks || (tabbed && !wanted.blanks.empty());
    if (!fits || given.newlines > wanted.newlines || dumped[0] != likely[0]) return false;
    dumped.remove_prefix(1);
    likely.remove_prefix(1);
  }
}

std::vector<std::string> LaidOut(std::string_view line, int cols) {
  std::vector<std::string> rows(1);
  int col = 0;
  for (const char32_t code_point : ToCodePoints(line)) {
    const int to_stop = std::max(1, std::min(8 - col % 8, cols - 1 - col));
    const int width = code_point == '\t' ? to_stop : WidthOf(code_point);
    if (col > 0 && col + width > cols) {
      rows.emplace_back();
      col = 0;
    }
    rows.back() += code_point == '\t' ? std::string(width, ' ') : ToUtf8({&code_point, 1});
    col += width;
  }
  return rows;
}

absl::Status ReadXtermPrint(std::string_view print, State& state) {
  const std::vector<std::string> parts = absl::StrSplit(ForAbseil(print), '\f');
  const auto [cols, rows] = state.size;
  const auto part = [&, width = cols](size_t index) {
    return PrintedRows(index < parts.size() ? parts[index] : "", width);
  };
  state.screen = part(1);
  const std::vector<Row> last_row = part(2);
  const std::vector<Row> everything = part(3);
  if (std::ssize(state.screen) != rows || last_row.size() != 1 || std::ssize(everything) < rows) {
    return BadInput("what xterm printed is not a screen of ", cols, "x", rows);
  }
  state.screen.back().wrap = last_row[0].wrap;
  state.history.assign(everything.begin(), everything.end() - rows);
  return absl::OkStatus();
}

}  // namespace gridcheck
