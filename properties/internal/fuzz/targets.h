// The invariants that fuzzing holds the project's own parsers to. libFuzzer and the corpus test
// both come through here. See docs/evidence.md.

#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "absl/status/status.h"

namespace gridcheck {

struct FuzzTarget {
  std::string_view name;
  // Any input is legal. An error says which invariant it broke.
  absl::Status (*check)(std::string_view input);
  // The inputs that a campaign starts from; always the same.
  std::vector<std::string> (*corpus)();
};

std::span<const FuzzTarget> AllFuzzTargets();

// Where input number `index` of the target's corpus is committed, below seeds/fuzz.
std::string CorpusPath(const FuzzTarget& target, size_t index);

absl::Status FuzzCoreStream(std::string_view input);
absl::Status FuzzSnapshot(std::string_view input);
absl::Status FuzzDecoder(std::string_view input);
absl::Status FuzzSeedFile(std::string_view input);
absl::Status FuzzSubjectFile(std::string_view input);
absl::Status FuzzAdapterReply(std::string_view input);
absl::Status FuzzTerminalReplies(std::string_view input);

// Holds if `status` is OK, or a typed error whose message is short and free of control bytes.
absl::Status CheckRefusal(const absl::Status& status);

}  // namespace gridcheck
