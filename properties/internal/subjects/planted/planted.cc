#include "properties/internal/subjects/planted/planted.h"

#include <dlfcn.h>

#include <algorithm>
#include <filesystem>
#include <utility>

#include "model/base/cat.h"
#include "model/base/text.h"
#include "properties/internal/process/program_folder.h"

namespace gridcheck {
namespace {

constexpr std::string_view kHowToBuild = "; in a checkout, `tools/dev build faults` builds them";

std::filesystem::path FaultFolder() { return BesideProgram("faults"); }

class WithoutReflow final : public Subject {
 public:
  explicit WithoutReflow(std::unique_ptr<Subject> core)
      : core_(std::move(core)), info_(core_->info()) {
    info_.abilities.reflow = false;
  }

  const SubjectInfo& info() const override { return info_; }
  RunResult Run(const Script& script, OnRead on_read) override {
    return core_->Run(script, on_read);
  }
  absl::Status Restart() override { return core_->Restart(); }
  CoreExtras* extras() override { return core_->extras(); }

 private:
  std::unique_ptr<Subject> core_;
  SubjectInfo info_;
};

}  // namespace

absl::StatusOr<std::vector<Fault>> PlantedFaults() {
  std::vector<Fault> faults;
  std::error_code error;
  for (const auto& entry : std::filesystem::directory_iterator(FaultFolder(), error)) {
    if (entry.path().extension() != ".fault") continue;
    ASSIGN_OR_RETURN(Fault fault, ReadFault(entry.path()));
    faults.push_back(std::move(fault));
  }
  if (faults.empty()) return absl::NotFoundError(Cat("there are no planted faults", kHowToBuild));
  std::ranges::sort(faults, {}, &Fault::name);
  return faults;
}

absl::StatusOr<std::unique_ptr<Subject>> OpenPlantedFault(std::string_view name) {
  const std::string path = FaultFolder() / Cat(name, ".so");
  std::error_code error;
  if (name.find('/') != std::string_view::npos || !std::filesystem::exists(path, error)) {
    return absl::NotFoundError(Cat("there is no planted fault ", Quote(name), kHowToBuild));
  }
  // Never closed: the subject's code is in it.
  void* module = dlopen(path.c_str(), RTLD_NOW | RTLD_LOCAL);
  void* entry = module != nullptr ? dlsym(module, "GridcheckFaultyCore") : nullptr;
  if (entry == nullptr) return absl::InternalError(Printable(dlerror()));
  const std::string subject_name = Cat(kFaultPrefix, name);
  std::unique_ptr<Subject> core(
      reinterpret_cast<Subject* (*)(const char*)>(entry)(subject_name.c_str()));
  // A mutant has no fault file.
  const absl::StatusOr<Fault> fault = ReadFault(FaultFolder() / Cat(name, ".fault"));
  if (fault.ok() && !fault->reflows) return std::make_unique<WithoutReflow>(std::move(core));
  return core;
}

}  // namespace gridcheck
