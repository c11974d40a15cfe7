// Run by the build: writes a copy of one of the core's sources with a fault planted in it.

#include <iostream>

#include "model/base/status.h"
#include "seeds/internal/fault.h"
#include "seeds/internal/files.h"

namespace gridcheck {
namespace {

absl::Status PlantCopy(const std::string& fault_path, const std::string& file,
                       const std::string& copy) {
  constexpr size_t kLargestSource = size_t{1} << 20U;
  ASSIGN_OR_RETURN(const Fault fault, ReadFault(fault_path));
  absl::StatusOr<std::string> source = ReadFile(file, kLargestSource);
  if (source.ok()) source = Plant(fault, file, *source);
  return source.ok() ? WriteFileAtomically(copy, *source) : source.status();
}

}  // namespace
}  // namespace gridcheck

int main(int argc, char** argv) {
  const absl::Status status =
      argc == 4 ? gridcheck::PlantCopy(argv[1], argv[2], argv[3])
                : absl::InvalidArgumentError("usage: gridcheck_plant FAULT SOURCE COPY");
  if (!status.ok()) std::cerr << status.message() << '\n';
  return status.ok() ? 0 : 1;
}
