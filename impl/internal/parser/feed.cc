// The feed loop. Where the write holds a whole run of text or a whole common sequence, it is taken
// in one step; all else goes through the state machine, which is also the plain twin.

#include "impl/internal/control/dispatch.h"
#include "impl/internal/parser/parser.h"

namespace gridcheck::core::internal {

void Parser::Feed(std::string_view bytes, Emulator& emulator) {
  const bool fast = emulator.engine().has_fast_paths();
  while (!bytes.empty()) {
    const size_t taken = fast && mode_ == Mode::kGround ? TakeWhole(bytes, emulator) : 0;
    if (taken == 0) Step(bytes.front(), emulator);
    bytes.remove_prefix(std::max<size_t>(taken, 1));
  }
}

inline size_t Parser::TakeWhole(std::string_view bytes, Emulator& emulator) {
  const auto first = static_cast<uint8_t>(bytes.front());
  if (first >= ' ') return emulator.PrintRun(bytes);
  if (first == kEsc) return TakeWholeCsi(bytes, emulator);
  DispatchControl(bytes.front(), emulator);
  return 1;
}

// CSI, perhaps a question mark, numbers between semicolons, and a final byte.
inline size_t Parser::TakeWholeCsi(std::string_view bytes, Emulator& emulator) {
  if (bytes.size() < 3 || bytes[1] != '[') return 0;
  Sequence& csi = sequence_;
  csi.Clear();
  size_t next = 2;
  if (bytes[next] == '?') csi.prefix = bytes[next++];

  int count = 0;
  int value = Sequence::kMissing;
  for (; next < bytes.size(); ++next) {
    const auto byte = static_cast<uint8_t>(bytes[next]);
    if (byte >= '0' && byte <= '9') {
      value = std::max(value, 0) * 10 + (byte - '0');
      if (value > kMaxParameterValue) return 0;
      continue;
    }
    csi.values[count++] = value;
    if (IsFinalByte(byte)) {
      csi.count = count == 1 && value == Sequence::kMissing ? 0 : count;
      csi.final = static_cast<char>(byte);
      DispatchCsi(csi, emulator);
      return next + 1;
    }
    if (byte != ';' || count == kMaxParameters) return 0;
    value = Sequence::kMissing;
  }
  return 0;
}

}  // namespace gridcheck::core::internal
