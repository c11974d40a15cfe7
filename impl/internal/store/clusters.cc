#include "impl/internal/store/clusters.h"

namespace gridcheck::core::internal {

Glyph Clusters::Add(std::u32string_view text, bool wide) {
  const size_t place = words_.size();
  words_.push_back(static_cast<char32_t>(text.size()));
  words_.insert(words_.end(), text.begin(), text.end());
  return Glyph::Cluster(place, wide);
}

void Clusters::Append(Glyph& glyph, char32_t code_point, int limit) {
  if (Length(glyph) >= limit) return;
  if (!glyph.is_cluster()) {
    const char32_t base = glyph.value();
    glyph = Add({&base, 1}, glyph.is_wide());
  } else if (glyph.value() + 1 + Length(glyph) != words_.size()) {
    MoveToEnd(glyph);
  }
  words_.push_back(code_point);
  ++words_[glyph.value()];
}

// Whether a mark is the first of its cell cannot be predicted. So each writes the start of a new
// cluster, which is kept only if it is.
void Clusters::AppendAll(Glyph* glyphs, std::span<const Mark> marks, int limit) {
  if (limit < 2) return;
  auto size = static_cast<uint32_t>(words_.size());
  words_.resize(size + 3 * marks.size());
  char32_t* const words = words_.data();
  uint32_t place = size;
  uint32_t last_end = 0;
  for (const auto [code_point, end] : marks) {
    Glyph& glyph = glyphs[end - 1 - uint32_t{glyphs[end - 1].is_right_half()}];
    const uint32_t first = 0 - uint32_t{end != last_end};  // All ones, or none.
    last_end = end;
    words[size + 1] = glyph.value();
    place += (size - place) & first;
    size += 2 & first;
    if (size - place > static_cast<uint32_t>(limit)) continue;
    words[size] = code_point;
    words[place] = size++ - place;
    glyph = Glyph::Cluster(place, glyph.is_wide());
  }
  words_.resize(size);
}

void Clusters::MoveToEnd(Glyph& glyph) {
  const size_t place = words_.size();
  const size_t end = glyph.value() + 1 + Length(glyph);
  for (size_t word = glyph.value(); word < end; ++word) words_.push_back(words_[word]);
  glyph = Glyph::Cluster(place, glyph.is_wide());
}

// The live clusters are copied to the end and the old ones cut off, so this needs no other buffer.
void Clusters::Compact(std::span<Glyph> glyphs) {
  const auto old_words = static_cast<uint32_t>(words_.size());
  for (Glyph& glyph : glyphs) {
    if (!glyph.is_cluster()) continue;
    MoveToEnd(glyph);
    glyph = Glyph::Cluster(glyph.value() - old_words, glyph.is_wide());
  }
  words_.erase(words_.begin(), words_.begin() + old_words);
  kept_ = words_.size();
}

}  // namespace gridcheck::core::internal
