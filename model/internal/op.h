// The steps that a case is made of. An op is a value: it knows neither a grid nor a subject.

#pragma once

#include <array>
#include <bitset>
#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <utility>

namespace gridcheck {

// In the order of the op table. Within a group, earlier kinds are the plainer ones.
// clang-format off
enum class OpKind : uint8_t {
  kPrint,  // `text` is valid UTF-8 with no control characters.
  // No arguments.
  kCr, kLf, kBs, kHt, kInd, kNel, kRi, kDecsc, kDecrc, kHts, kSo, kSi, kDecaln, kDecstr, kRis,
  kScosc,  // CSI s: DECSLRM with no arguments while DECLRMM is set.
  kScorc, kCpr,
  // A count.
  kCuu, kCud, kCuf, kCub, kCnl, kCpl, kHpr, kVpr, kCht, kCbt,
  kIl, kDl, kSu, kSd, kIch, kDch, kEch, kRep,
  // Positions.
  kCup, kCha, kHpa, kVpa, kDecstbm, kDecslrm,
  // A selector.
  kEl, kEd, kTbc,
  // Modes: 1 sets, 0 resets.
  kDecawm, kDecom, kDeclrmm, kIrm, kLnm, kReverseWrap, kGraphemes,
  kAlt47, kAlt1047, kSave1048, kAlt1049,
  // Character sets: 1 is DEC graphics, 0 is ASCII.
  kG0, kG1,
  kSgr,   // `text` is the parameter string, such as "1;38:5:9".
  kLink,  // `text` is what follows "OSC 8;", such as "id=a;https://example.com".
  // State that terminals keep and the grid does not depend on.
  kDecset, kDecrst,  // The argument is a private mode that has no op of its own.
  kDeckpam, kDeckpnm, kDecscusr,
  kTitle,  // `text` is the title.
  // Steps that are not one control function.
  kUnknown,   // `text` is a whole control or sequence that the model has no rule for.
  kBytes,     // `text` is any bytes; they may end inside a sequence or a character.
  kResize,    // Columns, rows.
  kCut,       // A write boundary.
  kSnapshot,  // The terminal is replaced by a fresh one restored from its snapshot.
};
// clang-format on
inline constexpr size_t kOpKindCount = static_cast<size_t>(OpKind::kSnapshot) + 1;

// An argument as it stands on the wire, so positions count from 1.
using Arg = int64_t;
inline constexpr Arg kMissing = -1;

struct Op {
  OpKind kind = OpKind::kCut;
  std::array<Arg, 2> args = {kMissing, kMissing};
  std::string text;

  static Op Of(OpKind kind, Arg first = kMissing, Arg second = kMissing) {
    return {kind, {first, second}, {}};
  }
  static Op WithText(OpKind kind, std::string text) {
    return {kind, {kMissing, kMissing}, std::move(text)};
  }
  static Op Print(std::string text) { return WithText(OpKind::kPrint, std::move(text)); }

  bool operator==(const Op&) const = default;
};

class OpSet {
 public:
  static OpSet All() {
    OpSet set;
    set.bits_.set();
    return set;
  }
  static OpSet Of(std::span<const Op> ops) {
    OpSet set;
    for (const Op& op : ops) set.Set(op.kind);
    return set;
  }
  bool Has(OpKind kind) const { return bits_[static_cast<size_t>(kind)]; }
  void Set(OpKind kind, bool present = true) { bits_[static_cast<size_t>(kind)] = present; }
  OpSet& operator&=(const OpSet& other) {
    bits_ &= other.bits_;
    return *this;
  }
  bool operator==(const OpSet&) const = default;

 private:
  std::bitset<kOpKindCount> bits_;
};

}  // namespace gridcheck
