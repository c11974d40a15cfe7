#include "impl/internal/store/clusters.h"

namespace gridcheck::core::internal {

Glyph Clusters::Add(std::u32string_view text, bool wide) {
  const size_t place = words_.size();
  words_.push_back(static_cast<char32_t>(text.size()));
  words_.insert(words_.end(), text.begin(), text.end());
  return Glyph::Cluster(place, wide);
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
