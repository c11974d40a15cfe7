#include "model/internal/cell.h"

#include <algorithm>

#include "model/internal/text.h"

namespace gridcheck {

uint32_t& TextPool::SlotFor(std::string_view text) {
  for (size_t place = std::hash<std::string_view>()(text);; ++place) {
    uint32_t& slot = slots_[place & (slots_.size() - 1)];
    if (slot == 0 || Get(slot) == text) return slot;
  }
}

uint32_t TextPool::Intern(std::string_view text) {
  if (2 * texts_.size() >= slots_.size()) {
    constexpr size_t kFewestSlots = 64;
    slots_.assign(std::max(kFewestSlots, 4 * slots_.size()), 0);
    uint32_t number = kFirst;
    for (const std::string& known : texts_) SlotFor(known) = number++;
  }
  uint32_t& slot = SlotFor(text);
  if (slot == 0) {
    slot = static_cast<uint32_t>(kFirst + texts_.size());
    texts_.emplace_back(text);
  }
  return slot;
}

void TextPool::Clear() {
  texts_.clear();
  slots_.clear();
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
