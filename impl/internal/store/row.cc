#include "impl/internal/store/row.h"

#include <array>

#include "impl/internal/simd/engine.h"

namespace gridcheck::core::internal {

void Row::Blank(int begin, int end, Color background) {
  if (background != Color()) {
    std::fill(glyphs + begin, glyphs + end, Glyph());
    Paint(begin, end, Style{.background = background});
    return;
  }
  if (begin >= used) return;
  end = std::min(end, used);
  std::fill(glyphs + begin, glyphs + end, Glyph());
  if (styled) std::fill(styles + begin, styles + end, Style{});
  if (end == used) used = begin;
}

void Row::CopyFrom(const Row& source, int begin, int end, int to) {
  const int count = end - begin;
  std::memmove(glyphs + to, source.glyphs + begin, count * sizeof(Glyph));
  styled = styled || source.styled;
  if (styled) std::memmove(styles + to, source.styles + begin, count * sizeof(Style));
  used = std::max(used, to + count);
}

void Row::Clear() {
  static constexpr std::array<Glyph, kBlockCells> kBlanks = {};
  const int end = used;
  Glyph* const out = glyphs;
  for (int col = 0; col < end; col += kBlockCells)
    std::memcpy(out + col, kBlanks.data(), sizeof kBlanks);
  if (styled) std::memset(static_cast<void*>(styles), 0, end * sizeof(Style));
  used = 0;
  styled = false;
  wrap = Wrap::kNone;
}

void Row::Erase(int begin, int end, Color background) {
  Split(begin, background);
  Split(end, background);
  Blank(begin, end, background);
}

void Row::Insert(int begin, int end, int count, Color background) {
  Split(begin, background);
  Split(end - count, background);
  Split(end, background);
  CopyFrom(*this, begin, end - count, begin + count);
  Blank(begin, begin + count, background);
}

void Row::Delete(int begin, int end, int count, Color background) {
  Split(begin, background);
  Split(begin + count, background);
  Split(end, background);
  CopyFrom(*this, begin + count, end, begin);
  Blank(end - count, end, background);
}

int Row::ContentEnd() const {
  int end = used;
  while (end > 0 && glyphs[end - 1] == Glyph() && (!styled || IsDefault(styles[end - 1]))) --end;
  return end;
}

}  // namespace gridcheck::core::internal
