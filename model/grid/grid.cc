// Which rule each op calls.

#include "model/grid/grid.h"

#include <algorithm>

#include "model/grid/pen.h"
#include "model/internal/sequence.h"

namespace gridcheck {

void Grid::Reset(const Config& config, const Policy& policy) {
  config_ = config;
  policy_ = policy;
  situations_ = {};
  log_.reset();
  rows_scrolled_off_ = 0;
  size = config.size;
  cursor_report.reset();
  pool.Clear();
  FullReset();
}

void Grid::Apply(const Op& op) {
  if (op.kind == OpKind::kPrint) {
    PrintText(op.text);
  } else if (op.kind == OpKind::kResize) {
    Resize({static_cast<int>(op.args[0]), static_cast<int>(op.args[1])});
  } else {
    const bool keeps_wrap = PolicyKeepsWrap(op.kind) && cursor.pending_wrap;
    Control(op);
    cursor.pending_wrap |= keeps_wrap;
    repeatable = 0;  // Every control function closes the open cluster.
  }
}

bool Grid::PolicyKeepsWrap(OpKind kind) const {
  using enum OpKind;
  return (policy_.erase_keeps_pending_wrap && (kind == kEl || kind == kEd)) ||
         (policy_.edit_keeps_pending_wrap && (kind == kIch || kind == kDch || kind == kEch)) ||
         (policy_.line_edits_keep_column && (kind == kIl || kind == kDl)) ||
         (policy_.index_keeps_pending_wrap &&
          (kind == kInd || kind == kRi || (kind == kLf && !modes.newline)));
}

void Grid::Control(const Op& op) {
  using enum OpKind;
  // A missing argument is 0, and as a count or a position 0 is 1.
  const int first = static_cast<int>(std::clamp<Arg>(op.args[0], 0, kMaxParameter));
  const int second = static_cast<int>(std::clamp<Arg>(op.args[1], 0, kMaxParameter));
  const int n = std::max(first, 1);
  // clang-format off
  switch (op.kind) {
    case kCr:  CarriageReturn(); break;
    case kLf:  Index(); if (modes.newline) CarriageReturn(); break;
    case kInd: Index(); break;
    case kNel: Index(); CarriageReturn(); break;
    case kRi:  ReverseIndex(); break;
    case kCuu: CursorUp(n); break;
    case kCud: CursorDown(n); break;
    case kCuf: CursorForward(n); break;
    case kBs: case kCub: CursorBack(n); break;
    case kCnl: CursorDown(n); CarriageReturn(); break;
    case kCpl: CursorUp(n); CarriageReturn(); break;
    case kCup: MoveFromOrigin(n - 1, std::max(second, 1) - 1); break;
    case kCha: case kHpa: MoveFromOrigin(FromOrigin().row, n - 1); break;
    case kVpa: MoveFromOrigin(n - 1, FromOrigin().col); break;
    case kHpr: MoveFromOrigin(FromOrigin().row, FromOrigin().col + n); break;
    case kVpr: MoveFromOrigin(FromOrigin().row + n, FromOrigin().col); break;
    case kCpr: cursor_report = FromOrigin(); break;

    case kHt: case kCht: TabForward(n); break;
    case kCbt: TabBack(n); break;
    case kHts: tab_stops[cursor.at.col] = 1; break;
    case kTbc: ClearTabs(first); break;

    case kIl:  InsertLines(n); break;
    case kDl:  DeleteLines(n); break;
    case kSu:  ScrollUp(margins, n, !policy_.su_skips_history); break;
    case kSd:  if (op.args[0] != 0 || policy_.sd_zero_scrolls) ScrollDown(margins, n); break;
    case kIch: CancelWrap(); InsertCharacters(n); break;
    case kDch: DeleteCharacters(n); break;
    case kEch: EraseCharacters(n); break;
    case kEl:  EraseInLine(first); break;
    case kEd:  EraseInDisplay(first); break;
    case kRep: Repeat(n); break;
    case kDecaln: FillWithE(); break;

    case kDecstbm: SetRowMargins(n, second); break;
    case kScosc: case kDecslrm:
      if (modes.left_right_margins) SetColumnMargins(n, second); else SaveCursor();
      break;
    case kDecsc: SaveCursor(); break;
    case kDecrc: case kScorc: RestoreCursor(); break;
    case kDecstr: SoftReset(); break;
    case kRis: FullReset(); break;

    case kSi:   cursor.charsets.shift = 0; break;
    case kSo:   cursor.charsets.shift = 1; break;
    case kSgr:  SelectRendition(op.text, cursor.pen); break;
    case kLink: cursor.pen.link = LinkOf(op.text, pool); break;
    default:    SetMode(op.kind, first == 1);
  }
  // clang-format on
}

void Grid::KeepLog() {
  config_.history_limit = 0;
  log_.emplace();
}

std::string Grid::FinishedLog() const {
  RowLog log = log_.value_or(RowLog());
  log.AddScreen(MainScreen(), pool);
  return log.text();
}

}  // namespace gridcheck
