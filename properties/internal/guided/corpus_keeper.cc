#include "properties/internal/guided/corpus_keeper.h"

#include <algorithm>
#include <filesystem>
#include <set>
#include <tuple>

#include "model/base/cat.h"
#include "model/ops/op_table.h"
#include "shrinkers/internal/case_hash.h"

namespace gridcheck {
namespace {

std::string CorpusStemOf(const Seed& seed) {
  const uint64_t hash = HashOf({{}, {Op::Print(FormatSeed(seed))}});
  return Cat(seed.property, "-", absl::Hex(hash >> 32U, absl::kZeroPad8));
}

}  // namespace

size_t CostOf(const Case& test_case) {
  constexpr size_t kCellsOfAStep = 16;
  size_t cost = 0;
  Size size = test_case.config.size;
  for (const Op& op : test_case.steps) {
    if (op.kind == OpKind::kResize) size = SizeOf(op);
    cost += kCellsOfAStep + size.cols * size.rows + op.text.size();
    if (op.kind == OpKind::kRep) cost += std::clamp<Arg>(op.args[0], 0, UINT16_MAX);
  }
  return cost;
}

void CorpusKeeper::Offer(const Seed& seed, const std::string& path, size_t property,
                         std::span<const uint8_t> counters) {
  const bool is_new = path.empty();
  if (!is_new && std::filesystem::path(path).stem() == CorpusStemOf(seed))
    own_paths_.emplace_back(path);
  const size_t cost = CostOf(seed.test_case);
  std::vector<uint32_t> edges;
  for (uint32_t edge = 0; edge < counters.size(); ++edge) {
    if (counters[edge] != 0) edges.push_back(edge);
  }
  best_.resize(counters.size());
  std::shared_ptr<const Entry> entry;
  for (const uint32_t edge : edges) {
    const Entry* best = best_[edge].get();
    if (best != nullptr &&
        std::tie(best->is_new, best->property, best->cost) <= std::tie(is_new, property, cost))
      continue;
    if (entry == nullptr)
      entry = std::make_shared<Entry>(Entry{seed, is_new, property, cost, edges});
    best_[edge] = entry;
  }
}

std::vector<const CorpusKeeper::Entry*> CorpusKeeper::Chosen() const {
  std::vector<const Entry*> entries;
  std::set<const Entry*> listed = {nullptr};
  for (const auto& entry : best_) {
    if (listed.insert(entry.get()).second) entries.push_back(entry.get());
  }
  std::vector<bool> reached(best_.size());
  const auto gain = [&](const Entry* entry) {
    return std::ranges::count_if(entry->edges, [&](uint32_t edge) { return !reached[edge]; });
  };
  std::vector<const Entry*> chosen;
  while (!entries.empty()) {
    const Entry* next = std::ranges::min(entries, {}, [&](const Entry* entry) {
      return std::tuple(entry->is_new, entry->property, -gain(entry));
    });
    chosen.push_back(next);
    for (const uint32_t edge : next->edges) reached[edge] = true;
    std::erase_if(entries, [&](const Entry* entry) { return gain(entry) == 0; });
  }
  return chosen;
}

absl::StatusOr<std::vector<Seed>> CorpusKeeper::Save(bool prune) const {
  std::vector<Seed> chosen;
  std::set<std::string> stems;
  for (const Entry* entry : Chosen()) {
    const std::string& stem = *stems.insert(CorpusStemOf(entry->seed)).first;
    if (entry->is_new) RETURN_IF_ERROR(SaveSeed(entry->seed, folder_, stem).status());
    chosen.push_back(entry->seed);
  }
  std::error_code ignored;
  for (const std::filesystem::path& path : own_paths_) {
    if (prune && !stems.contains(path.stem())) std::filesystem::remove(path, ignored);
  }
  return chosen;
}

}  // namespace gridcheck
