// Differences for tests.
#pragma once

#include "model/state/difference.h"

namespace gridcheck {

inline Difference InCursorCol(const char* expected = "", const char* actual = "") {
  return {.area = Area::kCursor,
          .field = Field::kCursor,
          .part = "col",
          .expected = expected,
          .actual = actual};
}
inline Difference InCell(Field field, Area area = Area::kScreen, int row = 0, int col = 1) {
  return {.area = area, .field = field, .row = row, .col = col};
}
inline Difference InPen(Field field) { return {.area = Area::kPen, .field = field}; }

}  // namespace gridcheck
