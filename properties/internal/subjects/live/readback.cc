#include "properties/internal/subjects/live/readback.h"

#include <algorithm>
#include <cstdint>

#include "absl/strings/str_join.h"
#include "model/base/cat.h"
#include "model/base/text.h"
#include "model/extensions/answer_reader.h"
#include "properties/internal/subject/shown_state.h"
#include "properties/internal/subjects/live/screen_dumps.h"

namespace gridcheck {
namespace {

void SetRowText(std::string_view text, int cols, Row& row) {
  RowFiller filler(row);
  filler.LayOutText(text, cols);
  filler.Finish(cols);
}

bool IsOutsideMargins(const Registers& registers) {
  const auto [row, col] = registers.cursor.at;
  const Margins& box = registers.margins;
  return row < box.top || row > box.bottom || col < box.left || col > box.right;
}

// One column past the last stands for a pending wrap.
Position OnScreen(const Habits& habits, Position reported, const Registers& frame) {
  const bool from_origin = habits.reports_from_origin && frame.cursor.origin_mode;
  // If that leads off the screen, the terminal's margins are not these.
  const bool fits = reported.row + frame.margins.top < frame.size.rows;
  if ((from_origin || habits.reports_from_top) && fits) reported.row += frame.margins.top;
  if (from_origin && habits.has_side_margins) reported.col += frame.margins.left;
  if (reported.col == frame.size.cols) --reported.col;
  return reported;
}

std::string RegisterQueries(const Habits& habits) {
  std::string queries;
  for (const ShownMode& mode : kShownModes) {
    if (habits.scope.Has(mode.field)) queries += QueryAbout(mode.field);
  }
  if (habits.scope.Has(Field::kMargins)) queries += QueryAbout(Field::kMargins);
  if (habits.tells_side_margins) queries += kSideMarginsQuery;
  if (habits.cursor_information) queries += "\x1b[1$w";
  if (habits.scope.Has(Field::kTabStops)) queries += "\x1b[2$w";
  return queries;
}

// The topic is the pen's attributes, the flags and the finals of G0 to G3.
void TakeCursorInformation(const Answer& answer, Cursor& cursor) {
  if (answer.topic.size() != 6) return;
  cursor.at = {answer.numbers[0] - 1, answer.numbers[1] - 1};
  cursor.pending_wrap = (answer.topic[1] & 8) != 0;
  cursor.charsets.shift = answer.numbers[2];
  for (size_t set = 0; set < cursor.charsets.sets.size(); ++set) {
    const char final = answer.topic[2 + set];
    cursor.charsets.sets[set] = final == '0'   ? Charset::kGraphics
                                : final == 'A' ? Charset::kUnitedKingdom
                                               : Charset::kAscii;
  }
}

void ReadRegister(const Answer& answer, Registers& seen) {
  const std::vector<int>& numbers = answer.numbers;
  const bool pair = numbers.size() == 2;
  Margins& box = seen.margins;
  if (answer.query == OpKind::kDecrqss && answer.topic == "r") {
    // For the whole screen, VTE leaves the numbers out.
    box.top = pair ? numbers[0] - 1 : 0;
    box.bottom = pair ? numbers[1] - 1 : seen.size.rows - 1;
  } else if (answer.query == OpKind::kDecrqss && pair && answer.topic == "s") {
    box = {box.top, box.bottom, numbers[0] - 1, numbers[1] - 1};
  } else if (answer.query == OpKind::kDeccir) {
    TakeCursorInformation(answer, seen.cursor);
  } else if (answer.query == OpKind::kDectabsr) {
    for (int col = 1; col < seen.size.cols; ++col) {
      seen.tab_stops[col] = std::ranges::count(numbers, col + 1) > 0 ? 1 : 0;
    }
  } else if (pair && (answer.query == OpKind::kRqm || answer.query == OpKind::kDecrqm)) {
    const std::string number = Cat(answer.query == OpKind::kDecrqm ? "?" : "", answer.topic);
    for (const ShownMode& mode : kShownModes) {
      if (mode.number == number) mode.in(seen) = numbers[1] % 2 == 1;
    }
  }
}

absl::StatusOr<std::string> ScreenByChecksums(const Habits& habits, TtyLink& link, Size size) {
  std::string text;
  for (int row = 1; row <= size.rows; ++row) {
    for (int col = 1; col <= size.cols; ++col) {
      link.Send(Cat("\x1b[1;1;", row, ";", col, ";", row, ";", col, "*y"));
    }
    link.Send(kFence);
  }
  for (int row = 0; row < size.rows; ++row) {
    ASSIGN_OR_RETURN(const Batch batch, link.Receive());
    for (const Answer& answer : AnswersIn(batch, OpKind::kDecrqcra)) {
      const auto sum =
          static_cast<uint16_t>(habits.negates_checksums ? -answer.numbers[0] : answer.numbers[0]);
      text += sum == 0 ? " " : sum >= ' ' && sum <= '~' ? std::string(1, char(sum)) : "\uFFFD";
    }
    text += '\n';
  }
  return text;
}

absl::StatusOr<std::string> ScreenAsText(const Habits& habits, TtyLink& link,
                                         const Registers& seen) {
  const Size size = seen.size;
  using enum Habits::Screen;
  if (habits.screen == kChecksums) return ScreenByChecksums(habits, link, size);
  if (habits.screen == kKitty) {
    ASSIGN_OR_RETURN(const Batch batch,
                     link.Ask("\x1bP@kitty-cmd{\"cmd\":\"get-text\",\"version\":[0,26,0],"
                              "\"payload\":{\"extent\":\"screen\",\"wrap_markers\":true}}\x1b\\"));
    return TextFromKitty(batch.replies.empty() ? "" : batch.replies.back()).value_or("");
  }
  link.ForgetDump();
  if (habits.screen == kPrint) {
    link.Send("\x1b[i");
  } else {
    link.AskForDump(seen.cursor.at.row);
  }
  return habits.screen == kJoined ? link.ReceiveDump('\f', 1) : link.ReceiveDump('\n', size.rows);
}

absl::Status ReadScreen(const Habits& habits, TtyLink& link, Sight& sight) {
  State& seen = sight.seen;
  if (habits.screen == Habits::Screen::kXterm) {
    link.ForgetDump();
    link.Send(Cat(kMakeXtermPaint, kXtermPrintRequest));
    ASSIGN_OR_RETURN(const std::string print, link.ReceiveDump('\f', kXtermPrintFeeds));
    return ReadXtermPrint(print, seen);
  }
  ASSIGN_OR_RETURN(const std::string text, ScreenAsText(habits, link, seen));
  sight.lines = DumpedLines(text, seen.size.rows);
  sight.lines_are_joined = habits.screen == Habits::Screen::kJoined;
  auto row = seen.screen.begin();
  for (const std::string& line : sight.lines) {
    std::vector<std::string> pieces = LaidOut(line, seen.size.cols);
    if (!sight.lines_are_joined) pieces = {absl::StrJoin(pieces, "")};
    for (const std::string& piece : pieces) {
      if (row != seen.screen.end()) SetRowText(piece, seen.size.cols, *row++);
    }
  }
  return absl::OkStatus();
}

// Prints a letter, and sees whether that wraps.
absl::Status ProbePendingWrap(const Habits& habits, TtyLink& link, Position reported,
                              Sight& sight) {
  State& seen = sight.seen;
  Cursor& cursor = seen.cursor;
  if (habits.reports_next_row && reported.col == 0 && reported.row > 0) {
    // A step back goes nowhere from the real start of a row.
    ASSIGN_OR_RETURN(const Batch back, link.Ask("\x1b[?45l\x1b[D"));
    cursor.pending_wrap = back.reported != reported;
    if (cursor.pending_wrap) cursor.at = {cursor.at.row - 1, seen.size.cols - 1};
    return absl::OkStatus();
  }
  cursor.pending_wrap = reported.col == seen.size.cols;
  if (cursor.pending_wrap) return absl::OkStatus();
  // Some terminals forget the wrap when DECAWM is set, even if it was set already.
  ASSIGN_OR_RETURN(const Batch printed, link.Ask(seen.modes.autowrap ? "x" : "\x1b[?7hx"));
  const Position after = printed.reported;
  const bool in_place =
      after.row == reported.row && (after.col == reported.col || after.col == reported.col + 1);
  cursor.pending_wrap = !in_place && !(habits.reports_next_row && after.col == 0);
  // A wrap that scrolls, from the first two columns, ends where a print that does not wrap would.
  sight.pending_wrap_is_open =
      in_place && cursor.at.col <= seen.margins.left + 1 &&
      (cursor.at.row == seen.margins.bottom || cursor.at.row == seen.size.rows - 1);
  return absl::OkStatus();
}

}  // namespace

bool Sight::Matches(const State& expected, Scope scope, size_t newest) {
  if (or_else == expected.cursor.at) seen.cursor.at = expected.cursor.at;
  if (pending_wrap_is_open) seen.cursor.pending_wrap = expected.cursor.pending_wrap;
  if (!lines.empty() && lines.size() == expected.screen.size()) {
    std::vector<std::string> likely;
    for (const Row& row : expected.screen) likely.push_back(RowText(row));
    const bool all_could =
        lines_are_joined && CouldBe(absl::StrJoin(lines, "\n"), absl::StrJoin(likely, "\n"));
    for (size_t row = 0; row < lines.size(); ++row) {
      if (lines_are_joined ? all_could : CouldBe(lines[row], likely[row])) {
        SetRowText(likely[row], seen.size.cols, seen.screen[row]);
      }
    }
  }
  if (seen.screen.empty()) {
    return !(scope & covered).Has(Field::kCursor) || seen.cursor.at == expected.cursor.at;
  }
  return Same(expected, seen, scope & covered, newest);
}

void ReadRegisters(const Batch& batch, Registers& seen) {
  std::vector<Answer> answers;
  for (const std::string& reply : batch.replies) AppendAnswers(reply, answers);
  for (const Answer& answer : answers) ReadRegister(answer, seen);
}

std::vector<Answer> AnswersIn(const Batch& batch, OpKind query) {
  std::vector<Answer> answers;
  for (const std::string& reply : batch.replies) AppendAnswers(reply, answers);
  std::erase_if(answers, [&](const Answer& answer) { return answer.query != query; });
  return answers;
}

void ReadGlance(const Habits& habits, Position reported, const Registers& guide, Sight& sight) {
  Position& at = sight.seen.cursor.at;
  at = OnScreen(habits, reported, guide);
  sight.covered = {Field::kCursor};
  sight.or_else.reset();
  if (habits.reports_next_row && at.col == 0) sight.or_else = {at.row - 1, guide.size.cols - 1};
  // No CPR can name a place before the origin.
  if (habits.reports_from_origin && guide.cursor.origin_mode && IsOutsideMargins(guide)) {
    sight.or_else = guide.cursor.at;
  }
}

absl::Status ReadWhole(const Habits& habits, TtyLink& link, Position reported,
                       const Registers& guide, Sight& sight) {
  State& seen = sight.seen;
  ResetAllButRows(guide.size, seen);
  BlankRows(guide.size, seen.screen);
  seen.margins = guide.margins;
  seen.modes = guide.modes;
  seen.cursor = {.at = guide.cursor.at, .origin_mode = guide.cursor.origin_mode};
  seen.tab_stops[0] = guide.tab_stops[0];  // No tab leads there, so terminals need not list it.
  if (const std::string queries = RegisterQueries(habits); !queries.empty()) {
    ASSIGN_OR_RETURN(const Batch batch, link.Ask(queries));
    ReadRegisters(batch, seen);
  }
  if (!habits.cursor_information) {
    ReadGlance(habits, reported, Registers(seen), sight);
    if (habits.reports_next_row && !seen.cursor.origin_mode) sight.or_else.reset();
  }
  sight.covered = habits.scope;
  // DECRQCRA counts from the margins under DECOM, and resetting that would lose a pending wrap.
  const bool by_checksums = habits.screen == Habits::Screen::kChecksums;
  if (by_checksums && seen.cursor.origin_mode) {
    link.Send("\x1b[?6l");
    sight.pending_wrap_is_open = !habits.cursor_information;
  }
  if (habits.screen != Habits::Screen::kUnseen) RETURN_IF_ERROR(ReadScreen(habits, link, sight));
  if (habits.cursor_information || sight.pending_wrap_is_open) return absl::OkStatus();
  return ProbePendingWrap(habits, link, reported, sight);
}

}  // namespace gridcheck
