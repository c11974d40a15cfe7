// Writes the generated corpus below the given folder.

#include <iostream>

#include "model/base/cat.h"
#include "properties/internal/fuzz/targets.h"
#include "seeds/internal/files.h"

int main(int argc, char** argv) {
  if (argc != 2) {
    std::cerr << "usage: fuzz_corpus seeds/fuzz\n";
    return 1;
  }
  absl::Status status;
  for (const gridcheck::FuzzTarget& target : gridcheck::AllFuzzTargets()) {
    for (size_t index = 0; const std::string& input : target.corpus()) {
      const std::string path = gridcheck::Cat(argv[1], "/", CorpusPath(target, index++));
      status.Update(gridcheck::WriteFileAtomically(path, input));
    }
  }
  if (!status.ok()) std::cerr << status.message() << '\n';
  return status.ok() ? 0 : 1;
}
