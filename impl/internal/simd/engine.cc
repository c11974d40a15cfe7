#include "impl/internal/simd/engine.h"

#include "gridcheck/core/options.h"

namespace gridcheck::core {
namespace internal {
namespace {

bool NarrowPlainly(const Glyph* glyphs, int count, uint8_t* out) {
  uint32_t all_bits = 0;
  for (int i = 0; i < count; ++i) {
    all_bits |= glyphs[i].bits();
    out[i] = static_cast<uint8_t>(glyphs[i].bits());
  }
  return all_bits <= 0xFF;
}

const std::vector<Engine>& AllEngines() {
  // Never destroyed, so that a static terminal can outlive it.
  static const auto* const engines = [] {
    auto* all = new std::vector<Engine>(SimdEngines());
    all->push_back({kPlainEngine, nullptr, nullptr, NarrowPlainly});
    return all;
  }();
  return *engines;
}

}  // namespace

const Engine* FindEngine(std::string_view name) {
  for (const Engine& engine : AllEngines()) {
    if (name.empty() || name == engine.name) return &engine;
  }
  return nullptr;
}

}  // namespace internal

std::span<const std::string_view> Engines() {
  static const auto* const names = [] {
    auto* all = new std::vector<std::string_view>;
    for (const internal::Engine& engine : internal::AllEngines()) all->push_back(engine.name);
    return all;
  }();
  return *names;
}

}  // namespace gridcheck::core
