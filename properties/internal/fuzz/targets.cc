#include "properties/internal/fuzz/targets.h"

#include <array>

#include "model/base/cat.h"
#include "properties/internal/fuzz/corpus.h"

namespace gridcheck {

std::span<const FuzzTarget> AllFuzzTargets() {
  static constexpr auto kTargets = std::to_array<FuzzTarget>({
      {"core", FuzzCoreStream, [] { return StreamCorpus(1); }},
      {"snapshot", FuzzSnapshot, [] { return StreamCorpus(2); }},
      {"decoder", FuzzDecoder, [] { return StreamCorpus(3); }},
      {"seed", FuzzSeedFile, SeedFileCorpus},
      {"subject", FuzzSubjectFile, SubjectFileCorpus},
      {"reply", FuzzAdapterReply, AdapterReplyCorpus},
      {"terminal", FuzzTerminalReplies, TerminalReplyCorpus},
  });
  return kTargets;
}

std::string CorpusPath(const FuzzTarget& target, size_t index) {
  return Cat(target.name, "/", absl::Dec(index, absl::kZeroPad2), ".bin");
}

}  // namespace gridcheck
