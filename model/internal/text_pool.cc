#include "model/internal/text_pool.h"

#include "model/internal/text.h"

namespace gridcheck {

std::string TextPool::Cluster(char32_t text) const { return ToUtf8(CodePoints(text)); }

void TextPool::Clear() {
  clusters.Clear();
  links.Clear();
}

}  // namespace gridcheck
