// The entry of a guided campaign's program, and its hooks for libFuzzer and the sanitizers.
// gridcheck-tests.cmake links it in place of the test program's own main().

#include <fcntl.h>
#include <pthread.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <csetjmp>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <iostream>
#include <optional>

#include "gridcheck/check.h"
#include "model/base/cat.h"
#include "properties/internal/guided/fuzzer.h"
#include "properties/internal/process/progress.h"

extern "C" {
int LLVMFuzzerRunDriver(int* argc, char*** argv, int (*test)(const uint8_t*, size_t));
size_t LLVMFuzzerMutate(uint8_t* data, size_t size, size_t room);
extern uint8_t __start___sancov_cntrs[];
extern uint8_t __stop___sancov_cntrs[];
void __llvm_profile_set_filename(const char* pattern);
int __llvm_profile_write_file();
void __llvm_profile_reset_counters();
extern const char gridcheck_llvm_profdata[];
extern const char gridcheck_llvm_cov[];
extern const char gridcheck_not_core[];
}

namespace gridcheck::check {
namespace {

class LibFuzzer final : public Fuzzer {
 public:
  void Loop(uint64_t seed, Mutate mutate, Test test) override {
    mutate_.emplace(mutate);
    test_.emplace(test);
    // The core runs in workers, which have a watch of their own.
    std::vector<std::string> flags = {
        program_invocation_name,
        Cat("-seed=", 1 + seed % INT32_MAX),
        Cat("-max_len=", kLargestFuzzInput),
        "-mutate_depth=1",  // The mutator makes several changes itself.
        "-use_counters=0",  // Cases are too dear to spend on counts of an edge.
        "-verbosity=0",
        "-print_funcs=0",
        "-timeout=0",
        "-rss_limit_mb=0",
        "-detect_leaks=0",
        "-report_slow_units=86400",
        "-exact_artifact_path=/dev/null"};
    for (const char* signal : {"abrt", "segv", "bus", "ill", "fpe", "int", "term"})
      flags.push_back(Cat("-handle_", signal, "=0"));
    std::vector<char*> words(flags.size());
    std::ranges::transform(flags, words.begin(), [](std::string& flag) { return flag.data(); });
    int count = static_cast<int>(words.size());
    char** first = words.data();
    // libFuzzer's only way to stop is to end the process.
    if (setjmp(stop_) == 0) LLVMFuzzerRunDriver(&count, &first, TestInput);
  }

  void MutateBytes(std::string& bytes) override {
    constexpr size_t kMostGrowth = 16;
    const size_t size = bytes.size();
    bytes.resize(size + kMostGrowth);
    bytes.resize(LLVMFuzzerMutate(reinterpret_cast<uint8_t*>(bytes.data()), size, bytes.size()));
  }

  std::span<uint8_t> counters() override { return {__start___sancov_cntrs, __stop___sancov_cntrs}; }

  void SaveProfile(const std::string& folder) override {
    __llvm_profile_set_filename((folder + "/%m.profraw").c_str());
    __llvm_profile_write_file();
    __llvm_profile_reset_counters();
  }

  static size_t MutateInput(std::span<const uint8_t> input, std::span<const uint8_t> other,
                            uint8_t* result, size_t room) {
    return (*mutate_)(TextOf(input), TextOf(other)).copy(reinterpret_cast<char*>(result), room);
  }

 private:
  static std::string_view TextOf(std::span<const uint8_t> input) {
    return {reinterpret_cast<const char*>(input.data()), input.size()};
  }

  static int TestInput(const uint8_t* data, size_t size) {
    if (!(*test_)(TextOf({data, size}))) std::longjmp(stop_, 1);
    return 0;
  }

  static inline std::optional<Mutate> mutate_;
  static inline std::optional<Test> test_;
  static inline std::jmp_buf stop_;
};

// The sanitizers read their options before main(). These make a crash and a new worker cheap, and
// the user's own come later, so they win.
void RestartWithQuickSanitizers(char** argv) {
  constexpr std::string_view kQuick =
      "symbolize=0:malloc_context_size=0:quarantine_size_mb=8:detect_leaks=0:";
  const auto put_before = [](const char* variable, std::string_view ours) {
    const char* theirs = std::getenv(variable);
    const std::string_view given = theirs == nullptr ? "" : theirs;
    return !given.starts_with(ours) && setenv(variable, Cat(ours, given).c_str(), 1) == 0;
  };
  put_before("UBSAN_OPTIONS", "report_error_type=1:");
  if (put_before("ASAN_OPTIONS", kQuick)) execv("/proc/self/exe", argv);
}

void SilenceErrors() {
  const int nowhere = open("/dev/null", O_WRONLY);
  dup2(nowhere, STDERR_FILENO);
  close(nowhere);
}

}  // namespace
}  // namespace gridcheck::check

using gridcheck::check::LibFuzzer;

extern "C" size_t LLVMFuzzerCustomMutator(uint8_t* data, size_t size, size_t room, unsigned) {
  return LibFuzzer::MutateInput({data, size}, {}, data, room);
}

extern "C" size_t LLVMFuzzerCustomCrossOver(const uint8_t* data, size_t size, const uint8_t* other,
                                            size_t other_size, uint8_t* result, size_t room,
                                            unsigned) {
  return LibFuzzer::MutateInput({data, size}, {other, other_size}, result, room);
}

// Such as "SUMMARY: AddressSanitizer: heap-buffer-overflow (PROGRAM+0x4c3a1b)".
extern "C" void __sanitizer_report_error_summary(const char* summary) {
  std::string_view words = summary;
  words.remove_prefix(words.find(' ') + 1);
  words = words.substr(0, words.find(" ("));
  if (words.ends_with(" in ")) words.remove_suffix(std::strlen(" in "));
  auto& last_words = gridcheck::CurrentProgress()->last_words;
  words.copy(last_words.data(), last_words.size() - 1);
}

extern "C" int __wrap_main(int argc, char** argv) {
  // A replay shows a sanitizer's whole report, where a campaign would show thousands.
  if (const char* seed = std::getenv("GRIDCHECK_REPLAY"); seed == nullptr || *seed == '\0') {
    gridcheck::check::RestartWithQuickSanitizers(argv);
    pthread_atfork(nullptr, nullptr, gridcheck::check::SilenceErrors);
  }
  LibFuzzer fuzzer;
  fuzzer.seed_folders.assign(argv + 1, argv + argc);
  fuzzer.llvm_profdata = gridcheck_llvm_profdata;
  fuzzer.llvm_cov = gridcheck_llvm_cov;
  fuzzer.not_core = gridcheck_not_core;
  const gridcheck::check::Result result = GridcheckGuidedCampaign(fuzzer);
  std::cout << result.summary << std::flush;
  std::fflush(nullptr);
  // To libFuzzer's exit handler, an input is still being tested.
  _exit(result.status);
}
