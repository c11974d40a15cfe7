#include "properties/internal/baseline/corpus.h"

#include <algorithm>
#include <filesystem>
#include <utility>

#include "model/base/cat.h"
#include "model/base/text.h"

namespace gridcheck {

std::string CorpusBeside(const std::string& subject_file) {
  return std::filesystem::path(subject_file).replace_extension(".corpus");
}

absl::StatusOr<std::vector<SeedFile>> ReadSeedFolder(const std::string& folder) {
  std::vector<SeedFile> files;
  std::error_code error;
  std::filesystem::recursive_directory_iterator entry(folder, error);
  for (; !error && entry != end(entry); entry.increment(error)) {
    if (entry->path().extension() != ".seed") continue;
    ASSIGN_OR_RETURN(Seed seed, ReadSeed(entry->path()));
    files.push_back({entry->path(), std::move(seed)});
  }
  if (error) return BadInput(Printable(folder), ": cannot read the folder: ", error.message());
  std::ranges::sort(files, {}, &SeedFile::path);
  return files;
}

absl::StatusOr<std::vector<SeedFile>> ReadCorpus(const std::string& folder) {
  std::error_code error;
  if (!std::filesystem::exists(folder, error) && !error) return std::vector<SeedFile>();
  return ReadSeedFolder(folder);
}

}  // namespace gridcheck
