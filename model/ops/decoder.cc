#include "model/ops/decoder.h"

#include "absl/strings/ascii.h"
#include "model/ops/sequence.h"

namespace gridcheck {
namespace {

constexpr char kEscapeByte = '\x1b';
constexpr char kCancelByte = '\x18';
constexpr char kSubstituteByte = '\x1a';
constexpr char kDeleteByte = '\x7f';
constexpr std::string_view kReplacementText = "\uFFFD";

bool ByteIn(char byte, int first, int last) {
  const auto value = static_cast<uint8_t>(byte);
  return value >= first && value <= last;
}

// The length of the character that `lead` starts, or 0 if it starts none.
size_t CharacterLength(char lead) {
  if (ByteIn(lead, 0x00, 0x7F)) return 1;
  if (ByteIn(lead, 0xC2, 0xDF)) return 2;
  if (ByteIn(lead, 0xE0, 0xEF)) return 3;
  return ByteIn(lead, 0xF0, 0xF4) ? 4 : 0;
}

// Table 3-7 of the Unicode Standard.
bool ContinuesCharacter(std::string_view start, char byte) {
  if (start == "\xE0") return ByteIn(byte, 0xA0, 0xBF);
  if (start == "\xED") return ByteIn(byte, 0x80, 0x9F);
  if (start == "\xF0") return ByteIn(byte, 0x90, 0xBF);
  if (start == "\xF4") return ByteIn(byte, 0x80, 0x8F);
  return ByteIn(byte, 0x80, 0xBF);
}

}  // namespace

void Decoder::Feed(std::string_view bytes, std::vector<Op>& ops) {
  first_new_op_ = ops.size();
  for (const char byte : bytes) {
    // A byte that cannot go on with what is unfinished ends it, and is then read afresh.
    if (InsideCharacter() && !ContinuesCharacter(character_, byte)) {
      character_.clear();
      Print(kReplacementText, ops);
    }
    const bool is_control =
        (ByteIn(byte, 0x00, 0x1F) && byte != kEscapeByte) || byte == kDeleteByte;
    if (phase_ == Phase::kStringEscape && byte != '\\' && !is_control) {
      Abandon(ops);
      Take(kEscapeByte, ops);
    }
    if ((phase_ == Phase::kEscape || phase_ == Phase::kCsi) && ByteIn(byte, 0x80, 0xFF)) {
      Abandon(ops);
    }
    Take(byte, ops);
  }
}

void Decoder::Take(char byte, std::vector<Op>& ops) {
  if (InsideSequence() && (byte == kCancelByte || byte == kSubstituteByte)) {
    Abandon(ops);
  } else if (phase_ == Phase::kString || (phase_ == Phase::kStringEscape && byte == '\\')) {
    TakeString(byte, ops);
  } else if (byte == kEscapeByte) {
    if (InsideSequence()) Abandon(ops);
    phase_ = Phase::kEscape;
    sequence_ = kEscapeByte;
    too_long_ = false;
  } else if (ByteIn(byte, 0x00, 0x1F)) {
    AppendOpsOf({&byte, 1}, lacking_, ops);
  } else if (byte == kDeleteByte) {
    return;
  } else if (phase_ == Phase::kGround) {
    TakeText(byte, ops);
  } else if (phase_ == Phase::kEscape) {
    TakeEscape(byte, ops);
  } else {
    TakeCsi(byte, ops);
  }
}

void Decoder::TakeText(char byte, std::vector<Op>& ops) {
  if (ByteIn(byte, 0x20, 0x7E)) return Print({&byte, 1}, ops);
  character_ += byte;
  const size_t length = CharacterLength(character_[0]);
  if (character_.size() < length) return;
  if (character_[0] == '\xC2' && ByteIn(byte, 0x80, 0x9F)) {
    AppendOpsOf(character_, lacking_, ops);
  } else {
    Print(length == 0 ? kReplacementText : character_, ops);
  }
  character_.clear();
}

void Decoder::TakeEscape(char byte, std::vector<Op>& ops) {
  Keep(byte);
  if (sequence_ == "\x1b[") {
    phase_ = Phase::kCsi;
  } else if (sequence_.size() == 2 && std::string_view("]PX^_").find(byte) != std::string::npos) {
    phase_ = Phase::kString;
  } else if (ByteIn(byte, 0x30, 0x7E)) {
    Finish(ops);
  }
}

void Decoder::TakeCsi(char byte, std::vector<Op>& ops) {
  if (absl::ascii_isdigit(byte)) {
    // A leading zero, and a digit after the sixth, cannot change a value that saturates.
    size_t digits = 0;
    while (absl::ascii_isdigit(sequence_.rbegin()[digits])) ++digits;
    if (digits == 6) return;
    if (digits == 1 && sequence_.back() == '0') sequence_.pop_back();
  }
  Keep(byte);
  if (ByteIn(byte, 0x40, 0x7E)) Finish(ops);
}

void Decoder::TakeString(char byte, std::vector<Op>& ops) {
  if (phase_ == Phase::kStringEscape || (byte == '\a' && sequence_[1] == ']')) {
    sequence_ += byte == '\a' ? "\a" : "\033\\";
    Finish(ops);
  } else if (byte == kEscapeByte) {
    phase_ = Phase::kStringEscape;
  } else if (!ByteIn(byte, 0x00, 0x1F)) {
    Keep(byte);
  }
}

void Decoder::Print(std::string_view character, std::vector<Op>& ops) const {
  if (ops.size() == first_new_op_ || ops.back().kind != OpKind::kPrint) {
    ops.push_back(Op::Print(""));
  }
  ops.back().text += character;
}

void Decoder::Keep(char byte) {
  too_long_ = too_long_ || sequence_.size() == 2 + kMaxStringLength;
  if (!too_long_) sequence_ += byte;
}

void Decoder::Finish(std::vector<Op>& ops) {
  if (too_long_ && sequence_.starts_with("\x1b]8;")) {
    phase_ = Phase::kGround;
    AppendOpsOf(kLinkEnd, lacking_, ops);
  } else if (too_long_) {
    sequence_.resize(2);
    Abandon(ops);
  } else {
    phase_ = Phase::kGround;
    AppendOpsOf(sequence_, lacking_, ops);
  }
}

// The op ends in CAN, so that its bytes are whole too.
void Decoder::Abandon(std::vector<Op>& ops) {
  phase_ = Phase::kGround;
  ops.push_back(Op::WithText(OpKind::kUnknown, sequence_ + kCancelByte));
}

}  // namespace gridcheck
