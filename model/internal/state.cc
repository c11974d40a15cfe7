#include "model/internal/state.h"

namespace gridcheck {

std::string RowText(const Row& row, const TextPool& pool) {
  std::string text;
  for (const Cell& cell : row.cells) {
    if (cell.text > 0 && cell.text < 0x80) {
      text += static_cast<char>(cell.text);
    } else {
      text += pool.Cluster(cell.text);
    }
  }
  text.erase(text.find_last_not_of(' ') + 1);
  return text;
}

}  // namespace gridcheck
