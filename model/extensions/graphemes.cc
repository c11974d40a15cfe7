#include "model/extensions/graphemes.h"

#include <utf8proc.h>

#include <string_view>
#include <utility>

#include "model/base/text.h"
#include "model/base/unicode.h"

namespace gridcheck {
namespace {

Position OpenCell(const Grid& grid) { return grid.mark_target.value_or(grid.cursor.at); }

bool HasEmojiForm(const std::u32string& text) {
  return text.size() == 1 &&
         (IsPictographic(text[0]) ||
          std::u32string_view(U"#*0123456789").find(text[0]) != std::u32string_view::npos);
}

}  // namespace

// A break depends on all that came before, so the whole cluster is read again.
bool ContinuesCluster(const Grid& grid, char32_t next) {
  if (!grid.modes.graphemes || grid.repeatable == 0 || !grid.mark_target) return false;
  const std::u32string text = grid.At(OpenCell(grid)).text + next;
  int32_t context = 0;
  bool broke = false;
  for (size_t i = 1; i < text.size(); ++i) {
    broke = utf8proc_grapheme_break_stateful(static_cast<int32_t>(text[i - 1]),
                                             static_cast<int32_t>(text[i]), &context);
  }
  return !broke;
}

bool WidensCluster(const Grid& grid, char32_t next) {
  const Cell& cell = grid.At(OpenCell(grid));
  return cell.width == 1 &&
         (WidthOf(next) == 2 || BreakClassOf(next) == UTF8PROC_BOUNDCLASS_REGIONAL_INDICATOR ||
          (next == U'\uFE0F' && HasEmojiForm(cell.text)));
}

// A cluster that widens is erased and printed again, unless it would have to wrap and may not.
void JoinCluster(Grid& grid, char32_t next) {
  const Position at = OpenCell(grid);
  if (std::ssize(grid.At(at).text) >= grid.config.cluster_limit) return;
  if (!WidensCluster(grid, next)) {
    grid.At(at).text += next;
  } else if (grid.Fits(at.col, 2) || grid.modes.autowrap) {
    const Cell narrow = std::exchange(grid.At(at), grid.Erased());
    grid.MoveTo(at.row, at.col);
    grid.Place({narrow.text + next, 2, narrow.style}, /*cells_to_insert=*/1);
  }
}

}  // namespace gridcheck
