#include "impl/internal/control/rectangles.h"

#include "impl/internal/screen/emulator.h"
#include "impl/internal/unicode/width_table.h"

namespace gridcheck::core::internal {
namespace {

// A corner's row or column. xterm's default is the near margin, which it then counts from itself.
int NearEdge(int value, int first) { return first + (value == 0 ? first : value - 1); }

int FarEdge(int value, int first, int last) {
  return value == 0 ? last : std::min(first + value - 1, last);
}

// The attribute that an SGR code from 1 to 8 sets, of those that a rectangle can be given.
uint8_t AttributeOf(int code) {
  // clang-format off
  switch (code) {
    case 1:  return kBold;
    case 4:  return StyleChange::kUnderlined;
    case 5:  return kBlink;
    case 7:  return kInverse;
    case 8:  return kInvisible;
    default: return 0;
  }
  // clang-format on
}

uint8_t AttributesEndedBy(int code) {
  if (code == 0) return kBold | StyleChange::kUnderlined | kBlink | kInverse;
  if (code == 22) return kBold;
  return code > 22 ? AttributeOf(code - 20) : 0;
}

StyleChange ReadStyleChange(const Sequence& csi, bool reverses) {
  StyleChange change;
  for (int index = 4; index < csi.count; ++index) {
    const int code = csi.values[index];  // A missing one is not 0.
    const uint8_t cleared = reverses ? 0 : AttributeOf(code) | AttributesEndedBy(code);
    change.clear |= cleared;
    change.flip = (change.flip & ~cleared) ^ AttributeOf(code);
  }
  return change;
}

void CopyRectangle(const Sequence& csi, const Margins& area, Emulator& emulator) {
  const Margins bounds = emulator.AddressableArea();
  const Position to = {NearEdge(csi.Value(5), bounds.top), NearEdge(csi.Value(6), bounds.left)};
  if (to.row <= bounds.bottom && to.col <= bounds.right) emulator.CopyArea(area, to);
}

}  // namespace

std::optional<Margins> ReadRectangle(const Sequence& csi, int first, const Emulator& emulator) {
  const Margins bounds = emulator.AddressableArea();
  const Margins area = {.top = NearEdge(csi.Value(first), bounds.top),
                        .bottom = FarEdge(csi.Value(first + 2), bounds.top, bounds.bottom),
                        .left = NearEdge(csi.Value(first + 1), bounds.left),
                        .right = FarEdge(csi.Value(first + 3), bounds.left, bounds.right)};
  if (area.top > area.bottom || area.left > area.right) return std::nullopt;
  return area;
}

void EditRectangle(const Sequence& csi, Emulator& emulator) {
  const std::optional<Margins> area = ReadRectangle(csi, int{csi.final == 'x'}, emulator);
  if (!area) return;
  // clang-format off
  switch (csi.final) {
    case 'r': return emulator.RestyleArea(*area, ReadStyleChange(csi, false));  // DECCARA
    case 't': return emulator.RestyleArea(*area, ReadStyleChange(csi, true));   // DECRARA
    case 'v': return CopyRectangle(csi, *area, emulator);                       // DECCRA
    case 'z': return emulator.EraseArea(*area);                                 // DECERA
    case '{': return emulator.EraseUnprotectedInArea(*area);                    // DECSERA
    default:  if (TableWidth(csi.Value(0)) == 1) emulator.FillArea(*area, csi.Value(0));  // DECFRA
  }
  // clang-format on
}

}  // namespace gridcheck::core::internal
