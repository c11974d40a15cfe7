#include "model/extensions/replies.h"

#include <algorithm>
#include <string>
#include <vector>

#include "absl/strings/str_format.h"
#include "absl/strings/str_join.h"
#include "model/base/cat.h"
#include "model/extensions/answer_reader.h"
#include "model/extensions/modes.h"
#include "model/extensions/rectangles.h"
#include "model/ops/sequence.h"
#include "model/state/fields.h"

namespace gridcheck {
namespace {

Answer CsiAnswer(const auto&... parts) { return *ReadAnswer(Cat("\x1b[", parts...)); }
Answer DcsAnswer(const auto&... parts) { return *ReadAnswer(Cat("\x1bP", parts..., "\x1b\\")); }

// Another terminal may rightly say something else.
Answer Open(Answer answer, bool open = true) {
  answer.open |= open;
  return answer;
}

// What a terminal says of itself is its own affair, as long as it answers.
Answer AnyAnswerTo(OpKind query) { return {.query = query, .open = true}; }

Answer ModeAnswer(const Grid& grid, bool is_private, int number) {
  constexpr int kPermanentlyReset[] = {8,   60,  -1,  -5,  -7,  -10, -11,
                                       -13, -14, -15, -16, -17, -18, -19};
  const int key = is_private ? number : -number;
  const ModeSpec* mode = FindMode(grid, key);
  int value = std::ranges::count(kPermanentlyReset, key) > 0 ? 4 : 0;
  if (mode != nullptr) value = IsSet(grid, key) ? 1 : 2;
  return Open(CsiAnswer(is_private ? "?" : "", number, ";", value, "$y"),
              mode == nullptr || mode->home >= ModeSpec::kOther || key == 1048);
}

Answer SettingAnswer(const Grid& grid, const std::string& name) {
  const auto is = [&](const auto&... value) { return DcsAnswer("1$r", value..., name); };
  const auto [top, bottom, left, right] = grid.margins;
  const int level = std::min(grid.settings.level, 4);
  const int shape = grid.settings.cursor_shape;
  const int steady_shape = shape <= 2 ? 2 : shape <= 4 ? 4 : 6;
  if (name == "m") {
    Style pen = grid.cursor.pen;
    pen.link.clear();
    pen.attributes &= ~kProtected;
    return {.query = OpKind::kDecrqss, .topic = name, .rendition = pen};
  }
  if (name == "r") return is(top + 1, ";", bottom + 1);
  if (name == "s" && level == 4) return is(left + 1, ";", right + 1);
  if (name == "\"q")
    return is(grid.guard == Guard::kDecsca && IsProtected(grid.cursor.pen) ? 1 : 0);
  if (name == "*x") return is(grid.rectangular_extent ? 2 : 0);
  if (name == "*|") return is(grid.size.rows);
  if (name == " q") return Open(is(steady_shape - (IsSet(grid, 12) ? 1 : 0)), shape == 0);
  if (name == "\"p") return Open(is(60 + level, level == 1 ? "" : ";1"));
  if (name == "$|") return Open(is(IsSet(grid, 3) ? 132 : 80));
  if (name == "t") return Open(is(std::max(grid.size.rows, 24)));
  if (name == "$}" || name == "$~") return Open(is(0));
  return DcsAnswer("0$r");
}

// What a cell adds to a checksum.
unsigned WeightOf(const Cell& cell) {
  const Style& style = cell.style;
  const unsigned character = cell.width == 0 ? 255 : cell.text[0] % 256;
  return (Get(style, kInvisible) ? ' ' : character) +
         (style.underline != Underline::kNone ? 16 : 0) + (Get(style, kInverse) ? 32 : 0) +
         (Get(style, kBlink) ? 64 : 0) + (Get(style, kBold) ? 128 : 0);
}

// Whether a blank counts depends on whether it was ever written, which the model does not know.
// It leaves out those that end a row, and allows for any other choice.
Answer ChecksumAnswer(const Grid& grid, const Op& op) {
  const Margins area = RectangleAt(grid, op, 2).value_or(Margins{.bottom = -1});
  unsigned sum = 0;
  int blanks = 0;
  bool plain_text = true;
  for (int row = area.top; row <= area.bottom; ++row) {
    const int end = TextEnd(grid.screen[row]);
    for (int col = area.left; col <= area.right; ++col) {
      const Cell& cell = grid.At({row, col});
      if (cell.text == U" ") ++blanks;
      plain_text &= cell.text.size() == 1 && cell.text[0] < 0x80 && !Get(cell.style, kInvisible);
      if (col < end || (row == area.top && col == area.left)) sum += WeightOf(cell);
    }
  }
  Answer answer = DcsAnswer(NumberAt(op, 0), absl::StrFormat("!~%04X", (0 - sum) % 0x10000));
  answer.leeway = blanks;
  return Open(answer, !plain_text);
}

Answer CursorInformationAnswer(const Grid& grid) {
  const Cursor& cursor = grid.cursor;
  const auto has = [&](Attribute flag) { return (cursor.pen.attributes & flag) != 0; };
  const auto bits = [](bool one, bool two, bool four, bool eight) {
    return std::string(1, static_cast<char>('@' + one + 2 * two + 4 * four + 8 * eight));
  };
  std::string finals;
  for (const Charset set : cursor.charsets.sets) {
    finals += set == Charset::kAscii ? 'B' : set == Charset::kGraphics ? '0' : 'A';
  }
  return DcsAnswer(
      "1$u", cursor.at.row + 1, ";", cursor.at.col + 1, ";1;",
      bits(has(kBold), cursor.pen.underline != Underline::kNone, has(kBlink), has(kInverse)), ";",
      bits(grid.guard == Guard::kDecsca, false, false, false), ";",
      bits(cursor.origin_mode, grid.single_shift == 2, grid.single_shift == 3, cursor.pending_wrap),
      ";", cursor.charsets.shift, ";2;O;", finals);
}

Answer TabStopAnswer(const Grid& grid) {
  std::vector<int> stops;
  for (int col = 0; col < grid.size.cols; ++col) {
    if (grid.tab_stops[col] != 0) stops.push_back(col + 1);
  }
  Answer answer = DcsAnswer("2$u", absl::StrJoin(stops, "/"));
  answer.leeway = grid.size.cols;
  return answer;
}

// The DEC status reports about devices, each from its conformance level on.
std::optional<Answer> DeviceStatusAnswer(const Grid& grid, const Op& op) {
  constexpr std::pair<int, int> kLevels[] = {{5, 1},  {15, 2}, {25, 2}, {26, 2}, {53, 3}, {55, 3},
                                             {56, 3}, {62, 4}, {63, 4}, {75, 4}, {85, 4}};
  for (const auto& [request, level] : kLevels) {
    if (request != NumberAt(op, 0) || level > grid.settings.level) continue;
    // The checksum of the macros has the form of a rectangle's.
    return AnyAnswerTo(request == 63 ? OpKind::kDecrqcra : op.kind);
  }
  return std::nullopt;
}

}  // namespace

std::optional<Answer> AnswerTo(const Grid& grid, const Op& query) {
  using enum OpKind;
  const auto [row, col] = grid.FromOrigin();
  const char* page = grid.settings.level >= 3 ? ";1" : "";
  // clang-format off
  switch (query.kind) {
    case kDsr:        return CsiAnswer("0n");
    case kCpr:        return CsiAnswer(row + 1, ";", col + 1, "R");
    case kDecxcpr:    return CsiAnswer("?", row + 1, ";", col + 1, page, "R");
    case kReportSize: return CsiAnswer("8;", grid.size.rows, ";", grid.size.cols, "t");
    case kXtqmodkeys: return CsiAnswer(">4;", grid.settings.modify_other_keys, "m");
    case kRqm:        return ModeAnswer(grid, /*is_private=*/false, NumberAt(query, 0));
    case kDecrqm:     return ModeAnswer(grid, /*is_private=*/true, NumberAt(query, 0));
    case kDecrqss:    return SettingAnswer(grid, query.text);
    case kDecrqcra:   return ChecksumAnswer(grid, query);
    case kDeccir:     return CursorInformationAnswer(grid);
    case kDectabsr:   return TabStopAnswer(grid);
    case kDecdsr:     return DeviceStatusAnswer(grid, query);
    default:          return AnyAnswerTo(query.kind);
  }
  // clang-format on
}

}  // namespace gridcheck
