// One way in which a subject is not as it should be.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <utility>

#include "model/state/fields.h"

namespace gridcheck {

enum class Flaw : uint8_t {
  kWrongValue,
  kInvariant,  // No terminal may be in this state.
  kLostText,
  kCrash,
  kHang,
  kExpectation,   // A seed's `expect` line is false.
  kCopy,          // A copy of our core went another way than its original.
  kDropped,       // The base could do or show something, and the subject says that it cannot.
  kRedrawn,       // Redrawing only what was said to have changed gave another screen,
  kRedrawnLater,  // or did so only with several steps between two looks.
  kPlace,
  kViewport,
  kLeak,
};

enum class Area : uint8_t {
  kTerminal,  // Whatever is in none of the others.
  kSize,
  kScreen,
  kHistory,
  kHiddenScreen,
  kCursor,
  kPen,
  kSaved,
  kSavedPen,
  kMargins,
  kModes,
};

// In manifests, and for an area in paths too.
// clang-format off
inline constexpr std::pair<Flaw, std::string_view> kFlawNames[] = {
    {Flaw::kWrongValue, "wrong_value"}, {Flaw::kInvariant, "invariant"}, {Flaw::kCrash, "crash"},
    {Flaw::kLostText, "lost_text"}, {Flaw::kHang, "hang"}, {Flaw::kExpectation, "expect"},
    {Flaw::kDropped, "dropped"},
    {Flaw::kCopy, "copy"}, {Flaw::kRedrawn, "redrawn"}, {Flaw::kRedrawnLater, "redrawn_later"},
    {Flaw::kPlace, "place"}, {Flaw::kViewport, "viewport"}, {Flaw::kLeak, "leak"}};
inline constexpr std::pair<Area, std::string_view> kAreaNames[] = {
    {Area::kTerminal, ""}, {Area::kSize, "size"}, {Area::kScreen, "screen"},
    {Area::kHistory, "history"}, {Area::kHiddenScreen, "hidden_screen"}, {Area::kCursor, "cursor"},
    {Area::kPen, "pen"}, {Area::kSaved, "saved"}, {Area::kSavedPen, "saved_pen"},
    {Area::kMargins, "margins"}, {Area::kModes, "modes"}};
// clang-format on

// All its strings are short and free of control bytes.
struct Difference {
  Flaw flaw = Flaw::kWrongValue;
  Area area = Area::kTerminal;
  std::optional<Field> field;
  int row = -1;  // For a saved cursor, the screen.
  int col = -1;
  std::string part;  // Of a field that has several, such as "col"; or what it is, if no field.
  std::string expected;
  std::string actual;

  // Such as "col" or "bold".
  std::string_view Label() const { return part.empty() && field ? SpecOf(*field).label : part; }
  // Such as "screen[2][5].text". It is for people: code looks at the members.
  std::string Path() const;
  // The path with empty brackets, as waivers give it.
  std::string Shape() const;

  // Whether the subject gave no state at all.
  bool IsBreakdown() const { return flaw == Flaw::kCrash || flaw == Flaw::kHang; }
  bool IsStyle() const { return field && FieldsOf<Style>().Has(*field); }
  bool operator==(const Difference&) const = default;
};

}  // namespace gridcheck
