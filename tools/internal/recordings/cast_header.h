// The JSON object that opens an asciicast. In version 1 it is the whole file, frames included.

#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>

#include "tools/internal/recordings/byte_source.h"

namespace gridcheck {

struct CastHeader {
  std::optional<int64_t> version;
  // Absent until the key is seen; 0 if its value is null.
  std::optional<int64_t> cols;
  std::optional<int64_t> rows;
  bool has_term = false;
  bool has_frame_list = false;
  bool has_frames = false;
  bool malformed_size = false;

  enum class End : uint8_t { kWhole, kCutOff, kInvalid, kTooLarge };
  End end = End::kInvalid;
  uint64_t line = 1;  // Where reading stopped.
  size_t length = 0;  // The bytes that a peek went over.
};

// Recorders let through invalid UTF-8 and lone surrogates, which strict JSON has no room for. Each
// becomes U+FFFD, in the header too.
std::string WithValidUnicode(std::string_view text);

// Looks at the start of the object, without taking anything from `source`.
CastHeader PeekCastHeader(ByteSource& source);

// Takes the object. `on_frame` gets each frame's output with what is known of the header by then,
// and returns whether to go on.
using OnCastFrame = std::function<bool(const CastHeader& header, std::string_view output)>;
CastHeader TakeCastHeader(ByteSource& source, const OnCastFrame& on_frame);

}  // namespace gridcheck
