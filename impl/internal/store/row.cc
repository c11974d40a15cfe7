#include "impl/internal/store/row.h"

#include <array>

#include "impl/internal/simd/engine.h"

namespace gridcheck::core::internal {
namespace {

// Blanks `count` glyphs, and the rest of their last block.
void BlankBlocks(Glyph* out, int count) {
  static constexpr std::array<Glyph, kBlockCells> kBlanks = {};
  for (int col = 0; col < count; col += kBlockCells) {
    std::memcpy(out + col, kBlanks.data(), sizeof kBlanks);
  }
}

}  // namespace

void Row::Blank(int begin, int end, Color background) {
  if (background != Color()) {
    std::fill(glyphs + begin, glyphs + end, Glyph());
    Paint(begin, end, Style{.background = background});
    return;
  }
  if (begin >= used) return;
  end = std::min(end, used);
  if (styled) std::memset(static_cast<void*>(styles + begin), 0, (end - begin) * sizeof(Style));
  if (end == used) {
    BlankBlocks(glyphs + begin, end - begin);
    used = begin;
  } else {
    std::fill(glyphs + begin, glyphs + end, Glyph());
  }
}

void Row::CopyFrom(const Row& source, int begin, int end, int to) {
  const int count = end - begin;
  const bool adopts = source.clusters != clusters && !source.clusters->words().empty();
  if (adopts) CollectClusters();
  std::memmove(glyphs + to, source.glyphs + begin, count * sizeof(Glyph));
  for (Glyph& glyph : std::span(glyphs + to, adopts ? count : 0)) {
    if (glyph.is_cluster()) glyph = clusters->Add(source.clusters->Text(glyph), glyph.is_wide());
  }
  styled = styled || source.styled;
  if (styled) std::memmove(styles + to, source.styles + begin, count * sizeof(Style));
  used = std::max(used, to + count);
}

void Row::Clear() {
  BlankBlocks(glyphs, SweepLength());
  if (styled) std::memset(static_cast<void*>(styles), 0, used * sizeof(Style));
  clusters->Clear();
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
