// What does not fit a cell, a cluster or a link, is a number in the pool of the state that holds
// the cell. Two such numbers compare only within one state.

#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "model/internal/interner.h"

namespace gridcheck {

// Views last until the pool next changes.
struct TextPool {
  // The first number of a cluster: above any code point, even the garbage of a broken core.
  static constexpr char32_t kFirst = 3U << 29U;

  // A cell's `text` for these code points, whether there are none, one or more.
  char32_t InternCluster(std::u32string_view code_points) {
    if (code_points.size() > 1) return kFirst + clusters.Intern(code_points);
    return code_points.empty() ? 0 : code_points[0];
  }
  // The reverse. A single code point is a view of `text` itself.
  std::u32string_view CodePoints(const char32_t& text) const {
    if (text >= kFirst) return clusters[text - kFirst];
    return {&text, text == 0 ? 0U : 1U};
  }
  std::u32string_view CodePoints(char32_t&& text) const = delete;
  // The same in UTF-8.
  std::string Cluster(char32_t text) const;

  // Between a style's `link` and its "ID;URI", which is empty for 0.
  uint32_t InternLink(std::string_view text) { return text.empty() ? 0 : 1 + links.Intern(text); }
  std::string_view Link(uint64_t link) const {
    return link == 0 ? std::string_view() : links[link - 1];
  }

  void Clear();

  Interner<char32_t> clusters;
  Interner<char> links;
};

}  // namespace gridcheck
