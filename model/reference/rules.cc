// Which rule each op calls. The switch has no default, so an op without a rule does not compile.

#include "model/base/text.h"
#include "model/extensions/graphemes.h"
#include "model/extensions/pen.h"
#include "model/extensions/reflow.h"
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
  const bool on = op.args[0] == 1;
  // clang-format off
  switch (op.kind) {
    case kPrint:
      for (std::string_view text = op.text; !text.empty();) {
        PrintCodePoint(grid.InCharset(PopCodePoint(text)), /*may_join=*/true);
      }
      break;
    case kRep:
      if (const char32_t last = grid.repeatable; last != 0) {
        for (int i = 0; i < n; ++i) PrintCodePoint(last, /*may_join=*/false);
      }
      break;
    case kSgr:  SelectRendition(op.text, cursor.pen); ResolveColors(grid.policy, cursor.pen); break;
    case kLink: SetLink(op.text, cursor.pen); break;
    case kG0:   cursor.charsets.graphics[0] = on; break;
    case kG1:   cursor.charsets.graphics[1] = on; break;
    case kSi:   cursor.charsets.shift = 0; break;
    case kSo:   cursor.charsets.shift = 1; break;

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
    case kCpr: grid.cursor_report = grid.FromOrigin(); break;
    case kHt: case kCht: grid.TabForward(n); break;
    case kCbt: grid.TabBack(n); break;
    case kHts: grid.tab_stops[cursor.at.col] = 1; break;
    case kTbc: grid.ClearTabs(NumberAt(op, 0)); break;

    case kIl:  grid.InsertLines(n); break;
    case kDl:  grid.DeleteLines(n); break;
    case kSu:  grid.ScrollUp(grid.margins, n, !grid.policy.su_skips_history); break;
    case kSd:  if (op.args[0] != 0 || grid.policy.sd_zero_scrolls) grid.Scroll(grid.margins, -n); break;
    case kIch: grid.CancelWrap(); grid.InsertCharacters(n); break;
    case kDch: grid.DeleteCharacters(n); break;
    case kEch: grid.EraseCharacters(n); break;
    case kEl:  grid.EraseInLine(NumberAt(op, 0)); break;
    case kEd:  grid.EraseInDisplay(NumberAt(op, 0)); break;
    case kDecaln: grid.FillWithE(); break;

    case kDecstbm: grid.SetRowMargins(n, NumberAt(op, 1)); break;
    case kScosc: case kDecslrm:
      if (modes.left_right_margins) grid.SetColumnMargins(n, NumberAt(op, 1)); else grid.SaveCursor();
      break;
    case kDeclrmm:     grid.AllowColumnMargins(on); break;
    case kDecom:       cursor.origin_mode = on; grid.MoveFromOrigin(0, 0); break;
    case kDecawm:      modes.autowrap = on; break;
    case kIrm:         modes.insert = on; break;
    case kLnm:         modes.newline = on; break;
    case kReverseWrap: modes.reverse_wrap = on; break;
    case kGraphemes:   modes.graphemes = on; break;

    case kDecsc: grid.SaveCursor(); break;
    case kDecrc: case kScorc: grid.RestoreCursor(); break;
    case kSave1048: if (on) grid.SaveCursor(); else grid.RestoreCursor(); break;
    case kAlt47: grid.ShowScreen(on); break;
    case kAlt1047:
      if (!on && modes.alternate_screen) grid.EraseInDisplay(2);
      grid.ShowScreen(on);
      break;
    case kAlt1049:
      if (on) grid.SaveCursor();
      grid.ShowScreen(on);
      if (on) grid.EraseInDisplay(2); else grid.RestoreCursor();
      break;
    case kDecstr: grid.SoftReset(); break;
    case kRis:    grid.FullReset(); break;
    case kResize: Resize(grid, SizeOf(op)); break;

    // The grid does not depend on these.
    case kDecset: case kDecrst: case kDeckpam: case kDeckpnm: case kDecscusr: case kTitle:
    case kUnknown:
    // Apply() takes these.
    case kBytes: case kCut: case kSnapshot: break;
  }
  // clang-format on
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
    grid_.Print(code_point, width);
  }
}

bool Reference::PolicyKeepsWrap(OpKind kind) const {
  using enum OpKind;
  const Policy& policy = grid_.policy;
  return (policy.erase_keeps_pending_wrap && (kind == kEl || kind == kEd)) ||
         (policy.edit_keeps_pending_wrap && (kind == kIch || kind == kDch || kind == kEch)) ||
         (policy.line_edits_keep_column && (kind == kIl || kind == kDl)) ||
         (policy.index_keeps_pending_wrap &&
          (kind == kInd || kind == kRi || (kind == kLf && !grid_.modes.newline)));
}

}  // namespace gridcheck
