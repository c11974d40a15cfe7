// The seeds that a guided campaign has kept, which a baseline records.

#pragma once

#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "seeds/internal/seed.h"

namespace gridcheck {

struct SeedFile {
  std::string path;
  Seed seed;
};

// NAME.corpus, for NAME.subject.
std::string CorpusBeside(const std::string& subject_file);

// The `.seed` files in and below `folder`, in the order of their paths.
absl::StatusOr<std::vector<SeedFile>> ReadSeedFolder(const std::string& folder);
// The same, but a corpus that is not there yet is empty.
absl::StatusOr<std::vector<SeedFile>> ReadCorpus(const std::string& folder);

}  // namespace gridcheck
