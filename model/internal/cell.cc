#include "model/internal/cell.h"

#include "model/internal/text.h"

namespace gridcheck {

uint32_t TextPool::Intern(std::string_view text) {
  if (const auto known = numbers_.find(text); known != numbers_.end()) return known->second;
  const auto number = static_cast<uint32_t>(kFirst + texts_.size());
  texts_.emplace_back(text);
  numbers_.emplace(texts_.back(), number);
  return number;
}

void TextPool::Clear() {
  texts_.clear();
  numbers_.clear();
}

char32_t TextPool::InternCluster(std::string_view cluster) {
  const std::u32string code_points = ToCodePoints(cluster);
  if (code_points.size() > 1) return Intern(cluster);
  return code_points.empty() ? 0 : code_points[0];
}

std::string TextPool::Cluster(char32_t text) const {
  if (text >= kFirst) return std::string(Get(text));
  return text == 0 ? std::string() : ToUtf8({&text, 1});
}

}  // namespace gridcheck
