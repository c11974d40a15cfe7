// The adapter protocol as pure functions of text. See docs/adapter-protocol.md.
//
// An error from a reader means that the adapter broke the protocol. Its message is short and free
// of control bytes.

#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "absl/status/statusor.h"
#include "gridcheck/check.h"
#include "properties/internal/subject/subject.h"

namespace gridcheck {

inline constexpr int kProtocolVersion = 1;
// Of one state, history included.
inline constexpr size_t kMaxReplyCells = size_t{1} << 26U;

struct Greeting {
  SubjectInfo info;
  bool timing = false;          // It answers the benchmark's requests.
  bool recent_history = false;  // It can leave old rows of history out of a state.
};

// Each is one line, with its line feed.
std::string NewRequest(const Config& config);
void AppendWriteRequest(std::string_view bytes, std::string& requests);
void AppendRequest(const Script& script, const Action& action, const Greeting& greeting,
                   std::string& requests);
std::string TimeFeedRequest(const std::string& path, size_t write_size);
std::string TimeResizeRequest(Size size);
inline constexpr const char* kReadRequest = "{\"do\":\"read\"}\n";
inline constexpr const char* kTimeSnapshotRequest = "{\"do\":\"time_snapshot\"}\n";

absl::StatusOr<Greeting> ParseGreeting(std::string_view line);
// The greeting that an adapter for `core` would send.
std::string GreetingOf(const check::Core& core);

struct Timing {
  double cpu_seconds = 0;
  int64_t resident_bytes = 0;  // How much a feed made the core's process grow.
};

struct Reply {
  std::optional<std::string> thrown;  // What the core threw, if it did.
  Timing timing;
  size_t history_skipped = 0;  // So many old rows of the state's history were not given.
};

// The reply to any request but `read`.
absl::StatusOr<Reply> ParseReply(std::string_view line);

// The reply to a host's request. A `footprint` with no count sets `bytes_are_resident`.
absl::StatusOr<Reply> ParseHostReply(std::string_view line, Request request,
                                     const Abilities& abilities, HostView& view);

// The reply to `read`, from a terminal of `size` that shows `scope`. Reuses the buffers of `state`.
absl::StatusOr<Reply> ParseStateReply(std::string_view line, Size size, Scope scope, State& state);

}  // namespace gridcheck
