// Which rule each op calls. The switch has no default, so an op without a rule does not compile.

#include <algorithm>
#include <optional>
#include <utility>

#include "model/base/text.h"
#include "model/extensions/charsets.h"
#include "model/extensions/columns.h"
#include "model/extensions/graphemes.h"
#include "model/extensions/modes.h"
#include "model/extensions/pen.h"
#include "model/extensions/protection.h"
#include "model/extensions/rectangles.h"
#include "model/extensions/reflow.h"
#include "model/extensions/replies.h"
#include "model/extensions/stacks.h"
#include "model/ops/op_table.h"
#include "model/ops/sequence.h"
#include "model/reference/reference.h"

namespace gridcheck {

// NOLINTNEXTLINE(readability-function-cognitive-complexity): it is a table.
void Reference::ApplyRule(const Op& op) {
  using enum OpKind;
  Grid& grid = grid_;
  Cursor& cursor = grid.cursor;
  Modes& modes = grid.modes;
  const int n = CountAt(op, 0);
  const int value = NumberAt(op, 0);
  const bool on = op.args[0] == 1;
  const Charset designated = on ? Charset::kGraphics : Charset::kAscii;
  // clang-format off
  switch (op.kind) {
    case kPrint:
      for (std::string_view text = op.text; !text.empty();) {
        PrintCodePoint(InCharset(grid, PopCodePoint(text)), /*may_join=*/true);
      }
      break;
    case kRep:
      if (const char32_t last = grid.repeatable; last != 0) {
        for (int i = 0; i < n; ++i) PrintCodePoint(last, /*may_join=*/false);
      }
      break;
    case kSgr:  SelectRendition(op.text, cursor.pen); ResolveColors(grid.policy, cursor.pen); break;
    case kLink: SetLink(op.text, cursor.pen); break;

    case kG0:   cursor.charsets.sets[0] = designated; break;
    case kG1:   cursor.charsets.sets[1] = designated; break;
    case kG2:   cursor.charsets.sets[2] = designated; break;
    case kG3:   cursor.charsets.sets[3] = designated; break;
    case kG0Uk: cursor.charsets.sets[0] = Charset::kUnitedKingdom; break;
    case kG1Uk: cursor.charsets.sets[1] = Charset::kUnitedKingdom; break;
    case kG2Uk: cursor.charsets.sets[2] = Charset::kUnitedKingdom; break;
    case kG3Uk: cursor.charsets.sets[3] = Charset::kUnitedKingdom; break;
    case kSi:   cursor.charsets.shift = 0; break;
    case kSo:   cursor.charsets.shift = 1; break;
    case kLs2:  cursor.charsets.shift = 2; break;
    case kLs3:  cursor.charsets.shift = 3; break;
    case kSs2:  grid.single_shift = 2; break;
    case kSs3:  grid.single_shift = 3; break;

    case kCr:  grid.CarriageReturn(); break;
    case kLf:  grid.Index(); if (modes.newline) grid.CarriageReturn(); break;
    case kInd: grid.Index(); break;
    case kNel: grid.Index(); grid.CarriageReturn(); break;
    case kRi:  grid.ReverseIndex(); break;
    case kCuu: grid.CursorUp(n); break;
    case kCud: grid.CursorDown(n); break;
    case kCuf: grid.CursorForward(n); break;
    case kBs: case kCub: grid.CursorBack(n); break;
    case kCnl: grid.CursorDown(n); grid.CarriageReturn(); break;
    case kCpl: grid.CursorUp(n); grid.CarriageReturn(); break;
    case kCup: grid.MoveFromOrigin(n - 1, CountAt(op, 1) - 1); break;
    case kCha: case kHpa: grid.MoveFromOrigin(grid.FromOrigin().row, n - 1); break;
    case kVpa: grid.MoveFromOrigin(n - 1, grid.FromOrigin().col); break;
    case kHpr: grid.MoveFromOrigin(grid.FromOrigin().row, grid.FromOrigin().col + n); break;
    case kVpr: grid.MoveFromOrigin(grid.FromOrigin().row + n, grid.FromOrigin().col); break;
    case kHt: case kCht: Tab(grid, n); break;
    case kCbt: grid.TabBack(n); break;
    case kHts: grid.tab_stops[cursor.at.col] = 1; break;
    case kTbc: grid.ClearTabs(value); break;

    case kIl:  grid.InsertLines(n); break;
    case kDl:  grid.DeleteLines(n); break;
    case kSu:  grid.ScrollUp(grid.margins, n, !grid.policy.su_skips_history); break;
    case kSd:  if (op.args[0] != 0 || grid.policy.sd_zero_scrolls) grid.Scroll(grid.margins, -n); break;
    case kIch: grid.CancelWrap(); grid.InsertCharacters(n); break;
    case kDch: grid.DeleteCharacters(n); break;
    case kDecaln: grid.FillWithE(); break;

    case kEch: case kEl: case kEd: case kDecsel: case kDecsed: Erase(grid, op); break;
    case kDecsca: SelectProtection(grid, value); break;
    case kSpa:    StartProtectedArea(grid); break;
    case kEpa:    EndProtectedArea(grid); break;

    case kDecic: InsertColumns(grid, cursor.at.col, n); break;
    case kDecdc: DeleteColumns(grid, cursor.at.col, n); break;
    case kSr:    InsertColumns(grid, grid.margins.left, n); break;
    case kSl:    DeleteColumns(grid, grid.margins.left, n); break;
    case kDecbi: BackIndex(grid); break;
    case kDecfi: ForwardIndex(grid); break;

    case kDecfra:  FillRectangle(grid, op); break;
    case kDecera:  EraseRectangle(grid, op); break;
    case kDecsera: SelectivelyEraseRectangle(grid, op); break;
    case kDeccra:  CopyRectangle(grid, op); break;
    case kDeccara: case kDecrara: ChangeAttributes(grid, op); break;
    case kDecsace: grid.rectangular_extent = value == 2; break;

    case kDecstbm: grid.SetRowMargins(n, NumberAt(op, 1)); break;
    case kScosc: case kDecslrm:
      if (modes.left_right_margins) grid.SetColumnMargins(n, NumberAt(op, 1)); else grid.SaveCursor();
      break;
    case kDecsc: grid.SaveCursor(); break;
    case kDecrc: case kScorc: grid.RestoreCursor(); break;
    case kDecstr: SoftReset(grid); break;
    case kRis:    FullReset(grid); break;
    case kDecscl: SetConformanceLevel(grid, value); break;
    case kResize: Resize(grid, SizeOf(op)); break;

    case kKam:          SetMode(grid, -2, on); break;
    case kIrm:          SetMode(grid, -4, on); break;
    case kSrm:          SetMode(grid, -12, on); break;
    case kLnm:          SetMode(grid, -20, on); break;
    case kDeccolm:      SetMode(grid, 3, on); break;
    case kDecom:        SetMode(grid, 6, on); break;
    case kDecawm:       SetMode(grid, 7, on); break;
    case kAllowColumns: SetMode(grid, 40, on); break;
    case kTabWrap:      SetMode(grid, 41, on); break;
    case kReverseWrap:  SetMode(grid, 45, on); break;
    case kAlt47:        SetMode(grid, 47, on); break;
    case kDeclrmm:      SetMode(grid, 69, on); break;
    case kDecncsm:      SetMode(grid, 95, on); break;
    case kAlt1047:      SetMode(grid, 1047, on); break;
    case kSave1048:     SetMode(grid, 1048, on); break;
    case kAlt1049:      SetMode(grid, 1049, on); break;
    case kGraphemes:    SetMode(grid, 2027, on); break;
    case kDecset: case kDecrst:   SetMode(grid, value, op.kind == kDecset); break;
    case kDeckpam: case kDeckpnm: SetMode(grid, 66, op.kind == kDeckpam); break;
    case kXtsave:    SaveMode(grid, value); break;
    case kXtrestore: RestoreMode(grid, value); break;

    case kDecscusr:  SetCursorShape(grid, value); break;
    case kTitle:     grid.settings.title = op.text; break;
    case kPushTitle: PushTitle(grid.settings, value); break;
    case kPopTitle:  PopTitle(grid.settings, value); break;
    case kOtherKeys: if (value <= 3) grid.settings.modify_other_keys = value; break;
    case kKittyPush: PushKeyboardFlags(grid, value); break;
    case kKittyPop:  PopKeyboardFlags(grid, n); break;
    case kKittySet:  SetKeyboardFlags(grid, value, CountAt(op, 1)); break;

    case kCpr: grid.cursor_report = grid.FromOrigin(); Reply(op); break;
    case kDsr: case kDecxcpr: case kDecdsr: case kReportSize: case kRqm: case kDecrqm: case kDecrqss:
    case kDecrqcra: case kDeccir: case kDectabsr: case kXtqmodkeys: case kDa1: case kDa2:
    case kXtversion: Reply(op); break;

    case kUnknown:
    // Apply() takes these.
    case kBytes: case kCut: case kSnapshot: case kPlace: case kScrollBack: break;
  }
  // clang-format on
}

void Reference::Reply(const Op& query) {
  std::optional<Answer> answer = AnswerTo(grid_, query);
  if (!answer) return;
  answer->optional = grid_.policy.lacking.Has(query.kind);
  grid_.replies.push_back(*std::move(answer));
}

void Reference::PrintCodePoint(char32_t code_point, bool may_join) {
  const bool joins = may_join && ContinuesCluster(grid_, code_point);
  const int width = WidthOf(code_point);
  ObserveCodePoint(grid_, code_point, width, joins, situations_);
  if (joins) {
    JoinCluster(grid_, code_point);
  } else if (width == 0) {
    grid_.JoinMark(code_point);
  } else {
    grid_.single_shift = 0;
    grid_.Print(code_point, width);
  }
}

bool Reference::PolicyKeepsWrap(OpKind kind) const {
  using enum OpKind;
  const Policy& policy = grid_.policy;
  return (policy.erase_keeps_pending_wrap && OpSet{kEl, kEd, kDecsel, kDecsed}.Has(kind)) ||
         (policy.edit_keeps_pending_wrap && (kind == kIch || kind == kDch || kind == kEch)) ||
         (policy.line_edits_keep_column && (kind == kIl || kind == kDl)) ||
         (policy.index_keeps_pending_wrap &&
          (kind == kInd || kind == kRi || (kind == kLf && !grid_.modes.newline)));
}

}  // namespace gridcheck
