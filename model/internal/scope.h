// Which parts of a state a subject can show, and so which are compared.

#pragma once

#include <cstdint>
#include <initializer_list>
#include <optional>
#include <string_view>
#include <vector>

namespace gridcheck {

// clang-format off
enum class Aspect : uint8_t {
  kText,   // Of cells. Without kWidth, rows are compared as RowText() gives them.
  kWidth,  // Which cells are halves of a wide character.
  kCursor, kPendingWrap,
  kSoftWrap,     // Whether a row is marked.
  kWrapPadding,  // Whether its mark is plain or padded.
  kHistory, kHiddenScreen, kMargins, kTabStops, kSavedCursor, kCharsets,
  kPen,  // Compared on the same style aspects as cells are.
  kMarkTarget, kRepeatable, kCursorReport,
  kOriginMode, kAutowrap, kLeftRightMode, kInsertMode, kNewlineMode, kReverseWrap, kGraphemeMode,
  kAlternateScreen,
  kForeground, kBackground, kUnderlineColor,
  // Without this, the low-palette rule holds: palette colours 0 to 15 equal the named colours.
  kColorForm,
  kBold, kDim, kItalic, kBlink, kInverse, kInvisible, kStrike, kOverline,
  kUnderline,       // Whether there is one.
  kUnderlineStyle,  // Which one.
  kLinks,
  kTitle, kCursorShape, kCursorVisible, kKeypad, kPrivateModes,
};
// clang-format on
inline constexpr int kAspectCount = static_cast<int>(Aspect::kPrivateModes) + 1;

// Such as "pending_wrap": the name in manifests and in the adapter protocol.
std::string_view NameOf(Aspect aspect);
std::optional<Aspect> FindAspect(std::string_view name);

class Scope {
 public:
  constexpr Scope() = default;
  constexpr Scope(std::initializer_list<Aspect> aspects) {
    for (const Aspect aspect : aspects) Add(aspect);
  }
  static constexpr Scope All() { return Of((uint64_t{1} << kAspectCount) - 1); }
  // All but Settings.
  static constexpr Scope Modelled() { return Of(Bit(Aspect::kTitle) - 1); }

  constexpr bool Has(Aspect aspect) const { return (bits_ & Bit(aspect)) != 0; }
  constexpr void Add(Aspect aspect) { bits_ |= Bit(aspect); }
  constexpr Scope Without(Scope other) const { return Of(bits_ & ~other.bits_); }
  constexpr Scope operator&(Scope other) const { return Of(bits_ & other.bits_); }
  bool operator==(const Scope&) const = default;

  std::vector<std::string_view> Names() const;

 private:
  static constexpr uint64_t Bit(Aspect aspect) { return uint64_t{1} << static_cast<int>(aspect); }
  static constexpr Scope Of(uint64_t bits) {
    Scope scope;
    scope.bits_ = bits;
    return scope;
  }

  uint64_t bits_ = 0;
};

}  // namespace gridcheck
