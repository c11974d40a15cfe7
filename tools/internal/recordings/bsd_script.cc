// `script -r` of the BSDs: records of a length and seconds (64 bits each), microseconds and a
// direction (32 bits each), then the data. The byte order is the recording machine's.

#include "model/base/cat.h"
#include "tools/internal/recordings/formats.h"

namespace gridcheck {
namespace {

constexpr size_t kStampBytes = 24;

struct BsdStamp {
  explicit BsdStamp(std::string_view bytes) {
    const bool big_endian = bytes[kStampBytes - 1] != 0;
    const auto field = [&](size_t at, size_t size) {
      uint64_t value = 0;
      for (size_t i = 0; i < size; ++i) {
        value = value << 8U | static_cast<uint8_t>(bytes[at + (big_endian ? i : size - 1 - i)]);
      }
      return value;
    };
    length = field(0, 8);
    microseconds = field(16, 4);
    direction = field(20, 4);
  }

  uint64_t length;
  uint64_t microseconds;
  uint64_t direction;  // s for the start, i for input, o for output, and e for the end.
};

}  // namespace

// The first record is an empty start.
bool LooksLikeBsdScript(ByteSource& source) {
  if (!source.Peek().starts_with('\0') || source.Peek(kStampBytes).size() < kStampBytes)
    return false;
  const BsdStamp stamp(source.Peek());
  return stamp.length == 0 && stamp.direction == 's' && stamp.microseconds < 1'000'000;
}

void PlayBsdScript(ByteSource& source, Player& player) {
  const auto place = [&] { return Cat(source.name(), ": byte ", source.offset()); };
  bool ended = false;
  while (source.Peek(kStampBytes).size() >= kStampBytes) {
    const BsdStamp stamp(source.Peek());
    ended = stamp.direction == 'e';
    if (!ended && stamp.direction != 's' && stamp.direction != 'i' && stamp.direction != 'o') {
      return player.Fail(BadInput(place(), ": not a record of `script -r`"));
    }
    source.Skip(kStampBytes);
    if (!player.TakeRecord(source, stamp.length, stamp.direction == 'o')) return;
  }
  if (!ended || !source.Peek().empty()) player.WarnCutOff(place());
}

}  // namespace gridcheck
