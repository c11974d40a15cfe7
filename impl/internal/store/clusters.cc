#include "impl/internal/store/clusters.h"

namespace gridcheck::core::internal {

Glyph CopyCluster(Glyph glyph, const char32_t* source, std::vector<char32_t>& words) {
  const char32_t* const cluster = source + glyph.value();
  const size_t place = words.size();
  words.insert(words.end(), cluster, cluster + 1 + *cluster);
  return Glyph::Cluster(place, glyph.is_wide());
}

std::u32string_view Clusters::Text(Glyph glyph, char32_t& lone) const {
  if (glyph.is_cluster()) return RowView{.clusters = data()}.cluster(glyph);
  lone = glyph.value();
  return {&lone, 1};
}

Glyph Clusters::Append(Glyph glyph, char32_t code_point) {
  size_t place = words_.size();
  if (!glyph.is_cluster()) {
    words_.push_back(1);
    words_.push_back(glyph.value());
  } else if (const size_t end = glyph.value() + 1 + Length(glyph); end == words_.size()) {
    place = glyph.value();  // The newest cluster can grow where it is.
  } else {
    for (size_t i = glyph.value(); i < end; ++i) words_.push_back(words_[i]);
  }
  words_.push_back(code_point);
  ++words_[place];
  return Glyph::Cluster(place, glyph.is_wide());
}

void Clusters::Compact(std::initializer_list<Grid*> grids) {
  spare_.clear();
  size_t cells = 0;
  for (Grid* grid : grids) {
    for (const Row& row : grid->rows()) {
      cells += grid->cols();
      for (Glyph& glyph : std::span(row.glyphs, row.used)) {
        if (glyph.is_cluster()) glyph = CopyCluster(glyph, words_.data(), spare_);
      }
    }
  }
  words_.swap(spare_);
  collect_at_ = 2 * (words_.size() + cells);
}

}  // namespace gridcheck::core::internal
