// The text of the cells that hold more than one code point.

#ifndef GRIDCHECK_IMPL_INTERNAL_STORE_CLUSTERS_H_
#define GRIDCHECK_IMPL_INTERNAL_STORE_CLUSTERS_H_

#include <initializer_list>
#include <string_view>
#include <vector>

#include "gridcheck/core/row.h"
#include "impl/internal/store/grid.h"

namespace gridcheck::core::internal {

// Appends to `words` the cluster of a glyph that points into `source`, and returns its new glyph.
Glyph CopyCluster(Glyph glyph, const char32_t* source, std::vector<char32_t>& words);

// Clusters end to end, each its length and then its code points. No two cells share one. Erasing a
// cell frees nothing, which keeps it cheap; Collect() drops the clusters that no cell has.
class Clusters {
 public:
  void Clear() {
    words_.clear();
    collect_at_ = 0;
  }

  const char32_t* data() const { return words_.data(); }
  std::vector<char32_t>& words() { return words_; }
  size_t size() const { return words_.size(); }

  int Length(Glyph glyph) const {
    return glyph.is_cluster() ? static_cast<int>(words_[glyph.value()]) : 1;
  }

  // The code points of any glyph. A lone one is kept in `lone`.
  std::u32string_view Text(Glyph glyph, char32_t& lone) const;

  // The glyph that replaces `glyph` to give it one more code point.
  Glyph Append(Glyph glyph, char32_t code_point);

  // Collects if enough has been added to pay for it. `grids` must have all the cells in use.
  void Collect(std::initializer_list<Grid*> grids) {
    if (words_.size() > collect_at_) Compact(grids);
  }

 private:
  void Compact(std::initializer_list<Grid*> grids);

  std::vector<char32_t> words_;
  std::vector<char32_t> spare_;
  size_t collect_at_ = 0;
};

}  // namespace gridcheck::core::internal

#endif  // GRIDCHECK_IMPL_INTERNAL_STORE_CLUSTERS_H_
