// Chooses, of all the cases of a search, a few that reach every edge that any of them reached.

#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <memory>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "absl/status/statusor.h"
#include "seeds/internal/seed.h"

namespace gridcheck {

class CorpusKeeper {
 public:
  explicit CorpusKeeper(std::string folder) : folder_(std::move(folder)) {}

  // `path` is empty unless the seed is in the folder already. Such a seed is preferred, so that a
  // run changes few files; then one of an earlier `property`, and then a cheap one.
  void Offer(const Seed& seed, const std::string& path, size_t property,
             std::span<const uint8_t> counters);

  // Adds the chosen seeds to the folder. With `prune`, removes those that were offered and not
  // chosen, if it was this class that named them and nobody has changed them since. Returns the
  // chosen.
  absl::StatusOr<std::vector<Seed>> Save(bool prune) const;

 private:
  struct Entry {
    Seed seed;
    bool is_new;
    size_t property;
    size_t cost;
    std::vector<uint32_t> edges;
  };

  std::vector<const Entry*> Chosen() const;

  std::string folder_;
  std::vector<std::shared_ptr<const Entry>> best_;  // For each edge; null if none has reached it.
  std::vector<std::filesystem::path> own_paths_;
};

// Grows with the time that judging the case takes.
size_t CostOf(const Case& test_case);

}  // namespace gridcheck
