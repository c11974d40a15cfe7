// The feed loop. A run of text, a common sequence or a list of parameters is taken in one step; all
// else goes through the state machine, which is also the plain twin.
//
// What costs most here is a mispredicted branch, so numbers are read without any.

#include <array>
#include <bit>
#include <cstring>
#include <utility>

#include "impl/internal/control/dispatch.h"
#include "impl/internal/control/sgr.h"
#include "impl/internal/parser/parser.h"

namespace gridcheck::core::internal {
namespace {

// A write of up to this many bytes is copied whole, which costs less than to split a run.
constexpr size_t kShortWrite = 128;

constexpr uint8_t kFirstLeadByte = 0xC2;

// The first byte is the lowest. Compilers make this one load.
constexpr uint32_t LoadWord(const char* in) {
  const auto byte = [in](int index) { return uint32_t{static_cast<uint8_t>(in[index])}; };
  return byte(0) | byte(1) << 8 | byte(2) << 16 | byte(3) << 24;
}

struct ShortNumber {
  uint32_t value;
  uint32_t digits;
  char next;  // The byte after the digits.
};

// Two numbers of up to three digits, from one load, so that the second need not wait for the first.
class ShortNumbers {
 public:
  explicit ShortNumbers(const char* in)
      : values_((LoadWord(in) | uint64_t{LoadWord(in + 4)} << 32) ^ '0' * kOnes),
        stops_(((values_ + (0x80 - 10) * kOnes) | values_) & 0x80 * kOnes) {}

  ShortNumber Next() {
    const auto values = static_cast<uint32_t>(values_);
    const uint32_t bits = std::countr_zero(static_cast<uint32_t>(stops_) | 0x80000000) - 7;
    values_ >>= bits + 8;
    stops_ >>= bits + 8;
    // With the last digit in the third byte, one product sums hundreds, tens and ones.
    const uint32_t aligned = values << (24 - bits);
    const uint32_t tens = (aligned * (10 << 8 | 1)) >> 8 & 0xFF;
    return {tens * 10 + (aligned >> 16 & 0xFF), bits / 8, static_cast<char>(values >> bits ^ '0')};
  }

 private:
  static constexpr uint64_t kOnes = 0x0101010101010101;

  uint64_t values_;  // Each digit has become its value.
  uint64_t stops_;   // The top bit of each byte that is no digit.
};

// The rest of SGR 38 or 48, from its selector at `in`. Returns its end, or null.
inline const char* TakeColor(const char* in, Color& color) {
  if (in[1] != ';') return nullptr;
  ShortNumbers numbers(in + 2);
  const ShortNumber first = numbers.Next();
  const char* next = in + 3 + first.digits;
  if (in[0] == '5' && first.next == 'm' && first.value <= 0xFF) {
    color = Color::Palette(first.value);
    return next;
  }
  const ShortNumber second = numbers.Next();
  next += second.digits + 1;
  const ShortNumber third = ShortNumbers(next).Next();
  if (in[0] != '2' || first.next != ';' || second.next != ';' || third.next != 'm' ||
      (first.value | second.value | third.value) > 0xFF) {
    return nullptr;
  }
  color = Color::Rgb(first.value, second.value, third.value);
  return next + third.digits + 1;
}

// The commonest sequences, from their parameters at `in`: CUP, an SGR with one effect, and any with
// one short parameter. Returns the sequence's end, or null.
inline const char* TakeCommonCsi(const char* in, Sequence& csi, Emulator& emulator) {
  Style& pen = emulator.state().cursor.pen;
  if (in[0] == 'm') return ApplySgrCode(0, pen) ? in + 1 : nullptr;
  const uint32_t start = LoadWord(in) & 0xFFFFFF;
  const bool foreground = start == LoadWord("38;");
  if (foreground | (start == LoadWord("48;"))) {
    const char* const end = TakeColor(in + 3, foreground ? pen.foreground : pen.background);
    if (end != nullptr) return end;
  }
  ShortNumbers numbers(in);
  const ShortNumber first = numbers.Next();
  in += first.digits + 1;
  if (first.next == 'm') return ApplySgrCode(static_cast<int>(first.value), pen) ? in : nullptr;
  if (first.next == ';') {
    const ShortNumber second = numbers.Next();
    if (second.next != 'H') return nullptr;
    emulator.Address(std::max(static_cast<int>(first.value) - 1, 0),
                     std::max(static_cast<int>(second.value) - 1, 0));
    return in + second.digits + 1;
  }
  if (!IsFinalByte(first.next)) return nullptr;
  csi.Clear();
  csi.count = int{first.digits > 0};
  csi.values[0] = static_cast<int>(first.value);
  csi.final = first.next;
  DispatchCsi(csi, emulator);
  return in;
}

// Only ESC ( B, with which terminfo begins a reset of the pen.
inline size_t TakeEscape(std::string_view bytes, Emulator& emulator) {
  constexpr std::string_view kAsciiAsG0 = "\x1b(B";
  if (!bytes.starts_with(kAsciiAsG0)) return 0;
  emulator.CloseCluster();
  emulator.state().cursor.charsets[0] = Charset::kAscii;
  return kAsciiAsG0.size();
}

}  // namespace

// The end of a write is taken from a copy with zeros after it, at which every fast path stops.
void Parser::Feed(std::string_view bytes, Emulator& emulator) {
  const bool fast = emulator.engine().has_fast_paths();
  if (!fast) {
    for (const char byte : bytes) Step(byte, emulator);
    return;
  }
  if (bytes.size() > kShortWrite) bytes = TakeMost(bytes, emulator);
  std::array<char, kShortWrite + kLookahead> padded;
  std::memset(padded.data() + bytes.copy(padded.data(), bytes.size()), 0, kLookahead);
  TakeMost({padded.data(), bytes.size() + kLookahead}, emulator);
}

std::string_view Parser::TakeMost(std::string_view bytes, Emulator& emulator) {
  while (bytes.size() > kLookahead) {
    size_t taken = 0;
    if (mode_ == Mode::kGround) [[likely]] {
      taken = TakeWhole(bytes, emulator);
    } else if (mode_ == Mode::kCsi && !ignoring_ && sequence_.intermediate == 0) {
      taken = TakeParameters(bytes, emulator);
    }
    if (taken == 0) [[unlikely]] {
      Step(bytes.front(), emulator);
      taken = 1;
    }
    bytes.remove_prefix(taken);
  }
  return bytes;
}

inline size_t Parser::TakeWhole(std::string_view bytes, Emulator& emulator) {
  const auto first = static_cast<uint8_t>(bytes.front());
  if (IsPrintableAscii(first)) return emulator.PrintAsciiRun(bytes);
  if (first == kEsc)
    return bytes[1] == '[' ? TakeCsi(bytes, emulator) : TakeEscape(bytes, emulator);
  if (first >= ' ') return first >= kFirstLeadByte ? emulator.PrintUnicodeRun(bytes) : 0;
  if (!bytes.starts_with("\r\n")) {
    DispatchControl(bytes.front(), emulator);
    return 1;
  }
  emulator.CloseCluster();
  emulator.CarriageReturn();
  emulator.LineFeed();
  return 2;
}

inline size_t Parser::TakeCsi(std::string_view bytes, Emulator& emulator) {
  if (const char* const end = TakeCommonCsi(bytes.data() + 2, sequence_, emulator)) {
    emulator.CloseCluster();
    return end - bytes.data();
  }
  Begin(Mode::kCsi);
  size_t taken = 2;
  if (bytes[taken] == '?') sequence_.prefix = bytes[taken++];
  return taken + TakeParameters(bytes.substr(taken), emulator);
}

// Goes on with a CSI as far as it has numbers between semicolons, and then a final byte.
size_t Parser::TakeParameters(std::string_view bytes, Emulator& emulator) {
  Sequence& csi = sequence_;
  int last = std::max(csi.count - 1, 0);
  int value = csi.count > 0 ? csi.values[last] : Sequence::kMissing;
  size_t next = 0;
  for (; next < bytes.size(); ++next) {
    const char byte = bytes[next];
    if (byte >= '0' && byte <= '9') {
      value = std::min(std::max(value, 0) * 10 + (byte - '0'), kMaxParameterValue);
    } else if (byte == ';' && last + 1 < kMaxParameters) {
      csi.values[last++] = std::exchange(value, Sequence::kMissing);
    } else {
      break;
    }
  }
  csi.values[last] = value;
  csi.count = last == 0 && value == Sequence::kMissing ? 0 : last + 1;
  if (next == bytes.size() || !IsFinalByte(bytes[next])) return next;
  mode_ = Mode::kGround;
  csi.final = bytes[next];
  DispatchCsi(csi, emulator);
  return next + 1;
}

}  // namespace gridcheck::core::internal
