#include "impl/internal/parser/parser.h"

#include "impl/internal/concat.h"
#include "impl/internal/control/dispatch.h"
#include "impl/internal/control/replies.h"

namespace gridcheck::core::internal {
namespace {

constexpr uint8_t kBel = 0x07;
constexpr uint8_t kCan = 0x18;
constexpr uint8_t kSub = 0x1A;
constexpr uint8_t kDel = 0x7F;

bool IsIntermediateByte(uint8_t byte) { return byte >= 0x20 && byte < 0x30; }

}  // namespace

void Parser::Step(uint8_t byte, Emulator& emulator) {
  switch (mode_) {
    case Mode::kGround:
      return StepGround(byte, emulator);
    case Mode::kUtf8:
      return StepUtf8(byte, emulator);
    case Mode::kString:
      return StepString(byte, emulator);
    case Mode::kEscape:
    case Mode::kCsi:
    case Mode::kStringEscape:
      return StepSequence(byte, emulator);
  }
}

void Parser::StepGround(uint8_t byte, Emulator& emulator) {
  if (byte == kEsc) {
    Begin(Mode::kEscape);
  } else if (byte < ' ') {
    DispatchControl(static_cast<char>(byte), emulator);
  } else if (byte < kDel) {
    emulator.Print(byte);
  } else if (utf8_.Start(byte)) {
    mode_ = Mode::kUtf8;
  } else if (byte != kDel) {
    emulator.Print(kReplacementCharacter);
  }
}

void Parser::StepUtf8(uint8_t byte, Emulator& emulator) {
  if (!utf8_.Continue(byte)) {
    mode_ = Mode::kGround;
    emulator.Print(kReplacementCharacter);
    StepGround(byte, emulator);
  } else if (utf8_.complete()) {
    mode_ = Mode::kGround;
    if (IsC1Control(utf8_.code_point())) {
      emulator.CloseCluster();
    } else {
      emulator.Print(utf8_.code_point());
    }
  }
}

// What ESC and CSI sequences have in common.
void Parser::StepSequence(uint8_t byte, Emulator& emulator) {
  if (byte == kEsc || byte == kCan || byte == kSub || byte > kDel) {
    Abandon(emulator);
    StepGround(byte, emulator);
  } else if (byte < ' ') {
    DispatchControl(static_cast<char>(byte), emulator);
  } else if (byte == kDel) {
    return;
  } else if (mode_ == Mode::kCsi) {
    StepCsi(byte, emulator);
  } else if (mode_ == Mode::kStringEscape && byte == '\\') {
    EndString("\x1b\\", emulator);
  } else {
    if (mode_ == Mode::kStringEscape) {
      Abandon(emulator);
      Begin(Mode::kEscape);
    }
    StepEscape(byte, emulator);
  }
}

void Parser::StepEscape(uint8_t byte, Emulator& emulator) {
  constexpr std::string_view kStringIntroducers = "]PX^_";
  const char final = static_cast<char>(byte);
  const bool bare = sequence_.intermediate == 0;
  if (IsIntermediateByte(byte)) {
    CollectIntermediate(byte);
  } else if (bare && final == '[') {
    mode_ = Mode::kCsi;
  } else if (bare && kStringIntroducers.find(final) != std::string_view::npos) {
    mode_ = Mode::kString;
    introducer_ = final;
    ignoring_ = final != ']' && final != 'P' && !emulator.callbacks().unknown;
    string_.clear();
  } else if (ignoring_) {
    Abandon(emulator);
  } else {
    mode_ = Mode::kGround;
    sequence_.final = final;
    DispatchEscape(sequence_, emulator);
  }
}

void Parser::StepCsi(uint8_t byte, Emulator& emulator) {
  if (IsIntermediateByte(byte)) {
    CollectIntermediate(byte);
  } else if (!IsFinalByte(byte)) {
    if (!ignoring_) CollectParameter(byte);
  } else if (ignoring_) {
    Abandon(emulator);
  } else {
    mode_ = Mode::kGround;
    sequence_.final = static_cast<char>(byte);
    DispatchCsi(sequence_, emulator);
  }
}

void Parser::CollectIntermediate(uint8_t byte) {
  if (sequence_.intermediate != 0) ignoring_ = true;
  sequence_.intermediate = static_cast<char>(byte);
}

// A digit, a separator or a prefix.
void Parser::CollectParameter(uint8_t byte) {
  Sequence& csi = sequence_;
  if (csi.intermediate != 0) {
    ignoring_ = true;
    return;
  }
  if (byte >= '<') {
    ignoring_ = csi.prefix != 0 || csi.count > 0;
    csi.prefix = static_cast<char>(byte);
    return;
  }
  if (csi.count == 0) csi.values[csi.count++] = Sequence::kMissing;
  if (byte <= '9') {
    int& value = csi.values[csi.count - 1];
    value = std::min(std::max(value, 0) * 10 + (byte - '0'), kMaxParameterValue);
  } else if (csi.count == kMaxParameters) {
    ignoring_ = true;
  } else {
    if (byte == ':') csi.sub_mask |= 1U << csi.count;
    csi.values[csi.count++] = Sequence::kMissing;
  }
}

void Parser::StepString(uint8_t byte, Emulator& emulator) {
  if (byte == kEsc) {
    mode_ = Mode::kStringEscape;
  } else if (byte == kCan || byte == kSub) {
    Abandon(emulator);
  } else if (byte == kBel && introducer_ == ']') {
    EndString("\a", emulator);
  } else if (byte >= ' ' && !ignoring_) {
    ignoring_ = string_.size() >= kMaxStringBytes && !HostWantsMore(emulator.callbacks());
    if (!ignoring_) string_.push_back(static_cast<char>(byte));
  }
}

bool Parser::HostWantsMore(const Callbacks& callbacks) const {
  const bool copies = callbacks.clipboard && introducer_ == ']' && string_.starts_with("52;");
  return string_.size() < kMaxEventBytes && (copies || callbacks.unknown);
}

void Parser::EndString(std::string_view terminator, Emulator& emulator) {
  mode_ = Mode::kGround;
  emulator.CloseCluster();
  if (ignoring_) {
    if (introducer_ == ']') DropLongOsc(string_, emulator);
    return;
  }
  if (introducer_ == ']' && DispatchOsc(string_, terminator, emulator)) return;
  if (introducer_ == 'P' && string_.size() <= kMaxStringBytes && DispatchDcs(string_, emulator)) {
    return;
  }
  if (!emulator.callbacks().unknown) return;
  emulator.callbacks().unknown(Concat("\x1b", introducer_, string_, terminator));
}

void Parser::Abandon(Emulator& emulator) {
  mode_ = Mode::kGround;
  emulator.CloseCluster();
}

}  // namespace gridcheck::core::internal
