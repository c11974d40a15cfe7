// ttyrec: records of seconds, microseconds and a length, each 32 bits little-endian, then the data.

#include "model/base/cat.h"
#include "tools/internal/recordings/formats.h"

namespace gridcheck {
namespace {

constexpr size_t kTtyrecHeaderBytes = 12;

struct TtyrecHeader {
  explicit TtyrecHeader(std::string_view bytes)
      : seconds(Word(bytes, 0)), microseconds(Word(bytes, 4)), length(Word(bytes, 8)) {}

  static uint32_t Word(std::string_view bytes, size_t at) {
    uint32_t word = 0;
    for (size_t i = 4; i-- > 0;) word = word << 8U | static_cast<unsigned char>(bytes[at + i]);
    return word;
  }

  uint32_t seconds;
  uint32_t microseconds;
  uint32_t length;
};

}  // namespace

// There is no magic number, so the evidence is a chain of headers that could be true.
bool LooksLikeTtyrec(ByteSource& source) {
  constexpr int kEnoughRecords = 4;
  constexpr uint32_t kLongestLikelyWrite = 1 << 20;
  constexpr uint32_t kLongestLikelyPause = 366 * 24 * 3600;
  constexpr uint32_t kYear2000 = 946'684'800;
  constexpr uint32_t kYear2050 = 2'524'608'000;
  size_t at = 0;
  uint32_t first_time = 0;
  int records = 0;
  for (; records < kEnoughRecords; ++records) {
    const std::string_view ahead = source.Peek(at + kTtyrecHeaderBytes);
    if (ahead.size() < at + kTtyrecHeaderBytes) break;
    const TtyrecHeader header(ahead.substr(at));
    if (records == 0) first_time = header.seconds;
    const uint32_t pause =
        std::max(header.seconds, first_time) - std::min(header.seconds, first_time);
    if (header.microseconds > 1'000'000 || header.length > kLongestLikelyWrite ||
        pause > kLongestLikelyPause) {
      return false;
    }
    at += kTtyrecHeaderBytes + header.length;
  }
  if (at == records * kTtyrecHeaderBytes) return false;  // Nothing but padding NULs.
  const bool ends_with_record = source.Peek(at).size() == at;
  const bool real_time = first_time >= kYear2000 && first_time < kYear2050;
  return records >= 2 || ends_with_record || (real_time && at <= 8192 + kTtyrecHeaderBytes);
}

void PlayTtyrec(ByteSource& source, Player& player) {
  const auto place = [&] { return Cat(source.name(), ": byte ", source.offset()); };
  while (player.ok() && !source.Peek().empty()) {
    if (source.Peek(kTtyrecHeaderBytes).size() < kTtyrecHeaderBytes) {
      return player.WarnCutOff(place());
    }
    const TtyrecHeader header(source.Peek());
    source.Skip(kTtyrecHeaderBytes);
    if (!player.TakeRecord(source, header.length, /*is_output=*/true)) return;
  }
}

}  // namespace gridcheck
