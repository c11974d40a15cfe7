#include "tools/internal/bench/contender.h"

#include <unistd.h>

#include <ctime>
#include <fstream>

#include "gridcheck/core/snapshot.h"
#include "model/base/cat.h"
#include "model/base/text.h"
#include "properties/internal/catalog/catalog.h"
#include "properties/internal/subjects/core/core_state.h"
#include "properties/internal/subjects/core/core_subject.h"

#ifdef __GLIBC__
#include <malloc.h>
#include "model/ops/op_table.h"
#endif

namespace gridcheck {
namespace {

template <typename Work>
double CpuSecondsOf(Work work) {
  const std::clock_t start = std::clock();
  work();
  return static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC;
}

// Without the pages of files, such as the program's own code.
int64_t ResidentHeapBytes() {
  int64_t size = 0;
  int64_t resident = 0;
  int64_t shared = 0;
  std::ifstream("/proc/self/statm") >> size >> resident >> shared;
  return (resident - shared) * sysconf(_SC_PAGESIZE);
}

class CoreContender final : public Contender {
 public:
  const SubjectInfo& info() const override { return info_; }

  absl::Status Restart() override {
    terminal_ = core::Terminal();
#ifdef __GLIBC__
    malloc_trim(0);
#endif
    return absl::OkStatus();
  }

  absl::StatusOr<Timing> Feed(const FeedJob& job) override {
    terminal_ = core::Terminal();
    RETURN_IF_ERROR(terminal_.Reset(OptionsFor(job.config)));
    const int64_t before = ResidentHeapBytes();
    const double seconds = CpuSecondsOf([&] {
      for (int pass = 0; pass < job.passes; ++pass) {
        for (size_t done = 0; done < job.bytes.size(); done += job.write_size) {
          terminal_.Feed(job.bytes.substr(done, job.write_size));
        }
      }
    });
    return Timing{seconds, ResidentHeapBytes() - before};
  }

  absl::StatusOr<std::vector<std::string>> ScreenText() override {
    std::vector<std::string> rows(terminal_.state().rows);
    for (int row = 0; row < terminal_.state().rows; ++row) rows[row] = terminal_.row(row).Text();
    return rows;
  }

  std::optional<double> TimeSnapshot() override {
    return CpuSecondsOf([&] { core::Snapshot(terminal_); });
  }

  std::optional<double> TimeReflow(Size size) override {
    return CpuSecondsOf([&] { terminal_.Resize(size.cols, size.rows).IgnoreError(); });
  }

 private:
  SubjectInfo info_ = MakeCoreSubject()->info();
  core::Terminal terminal_;
};

std::optional<double> SecondsIfTimed(const absl::StatusOr<Timing>& timing) {
  return timing.ok() ? std::optional(timing->cpu_seconds) : std::nullopt;
}

class AdapterContender final : public Contender {
 public:
  explicit AdapterContender(std::unique_ptr<AdapterSubject> adapter)
      : adapter_(std::move(adapter)) {}

  const SubjectInfo& info() const override { return adapter_->info(); }
  absl::Status Restart() override { return adapter_->Restart(); }

  absl::StatusOr<Timing> Feed(const FeedJob& job) override {
    Script script;
    script.Begin(job.config);
    const RunResult begun = adapter_->Run(script, [](int, Reading&) { return true; });
    if (!begun.ok()) return begun.status();
    if (begun->has_value()) return absl::AbortedError((*begun)->message);
    return adapter_->TimeFeed(job.path, job.write_size);
  }

  absl::StatusOr<std::vector<std::string>> ScreenText() override {
    ASSIGN_OR_RETURN(const State state, adapter_->ReadState());
    std::vector<std::string> rows;
    for (const Row& row : state.screen) rows.push_back(RowText(row));
    return rows;
  }

  std::optional<double> TimeSnapshot() override {
    if (!info().abilities.ops.Has(OpKind::kSnapshot)) return std::nullopt;
    return SecondsIfTimed(adapter_->TimeSnapshot());
  }

  std::optional<double> TimeReflow(Size size) override {
    const Abilities& abilities = info().abilities;
    if (!abilities.ops.Has(OpKind::kResize) || !abilities.reflow) return std::nullopt;
    return SecondsIfTimed(adapter_->TimeResize(size));
  }

 private:
  std::unique_ptr<AdapterSubject> adapter_;
};

}  // namespace

absl::StatusOr<std::unique_ptr<Contender>> OpenContender(const std::string& name) {
  if (name == "core") return std::make_unique<CoreContender>();
  ASSIGN_OR_RETURN(const SubjectFile file, DescribeAdapter(name));
  ASSIGN_OR_RETURN(auto adapter, AdapterSubject::Open(file.launch));
  if (!adapter->has_timing()) {
    return BadInput("the adapter of ", Printable(name), " has no timing");
  }
  return std::make_unique<AdapterContender>(std::move(adapter));
}

}  // namespace gridcheck
