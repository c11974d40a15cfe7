// The field table: each part of a state that a subject can show. Comparison, paths, `shows`, the
// protocol's JSON, the linked view and explore's fingerprint all follow from its row.
#pragma once

#include <cstddef>
#include <string_view>
#include <type_traits>
#include <vector>

#include "model/base/enum_set.h"
#include "model/state/state.h"

// A row is the field, how to reach it, and its FieldSpec. The member that reaches it gives its type
// and the structure that holds it; an Attribute is a flag of a Style.
//
// Some rows make another one finer. kWrapPadding and kUnderlineStyle tell which mark or underline
// it is, where both sides have one. Without kColorForm, palette colours 0 to 15 equal the named
// ones. Without kWidth, rows are compared as RowText() gives them. kCharsets alone tells only
// whether G0 and G1 are ASCII and whether G1 is in use. Without kReplySpelling, answers are
// compared by their meaning.
// clang-format off
#define GRIDCHECK_FIELDS(ROW)                                                                      \
  ROW(kText,            &Cell::text,                   .name = "text")                             \
  ROW(kWidth,           &Cell::width,                  .name = "width")                            \
  ROW(kCursor,          &Cursor::at,                   .name = "cursor")                           \
  ROW(kPendingWrap,     &Cursor::pending_wrap,         .name = "pending_wrap")                     \
  ROW(kSoftWrap,        &Row::wrap,                    .name = "soft_wrap", .label = "wrap")       \
  ROW(kWrapPadding,     &Row::wrap, .name = "wrap_padding", .label = "wrap", .ours_only = true)    \
  ROW(kHistory,         &State::history,               .name = "history")                          \
  ROW(kHiddenScreen,    &State::hidden_screen,         .name = "hidden_screen")                    \
  ROW(kMargins,         &Registers::margins,           .name = "margins")                          \
  ROW(kTabStops,        &Registers::tab_stops,         .name = "tab_stops")                        \
  ROW(kSavedCursor,     &Registers::saved,             .name = "saved_cursor")                     \
  ROW(kCharsets,        &Cursor::charsets,             .name = "charsets")                         \
  ROW(kG2G3,            &Cursor::charsets,             .name = "g2_g3", .label = "charsets", .key = "g2_g3") \
  ROW(kPen,             &Cursor::pen,                  .name = "pen")                              \
  ROW(kMarkTarget,      &Registers::mark_target,       .name = "mark_target", .ours_only = true)   \
  ROW(kRepeatable,      &Registers::repeatable,        .name = "repeatable", .ours_only = true)    \
  ROW(kCursorReport,    &Registers::cursor_report,     .name = "cursor_report")                    \
  ROW(kReplies,         &Registers::replies,           .name = "replies")                          \
  ROW(kReplySpelling,   nullptr,                       .name = "reply_spelling", .ours_only = true) \
  ROW(kSingleShift,     &Registers::single_shift,      .name = "single_shift", .ours_only = true)  \
  ROW(kGuard,           &Registers::guard,             .name = "guard", .ours_only = true)         \
  ROW(kExtent,          &Registers::rectangular_extent, .name = "extent", .ours_only = true)       \
  ROW(kOriginMode,      &Cursor::origin_mode,          .name = "origin_mode")                      \
  ROW(kAutowrap,        &Modes::autowrap,              .name = "autowrap")                         \
  ROW(kLeftRightMode,   &Modes::left_right_margins,    .name = "left_right_mode")                  \
  ROW(kInsertMode,      &Modes::insert,                .name = "insert_mode")                      \
  ROW(kNewlineMode,     &Modes::newline,               .name = "newline_mode")                     \
  ROW(kReverseWrap,     &Modes::reverse_wrap,          .name = "reverse_wrap")                     \
  ROW(kGraphemeMode,    &Modes::graphemes,             .name = "grapheme_mode")                    \
  ROW(kAlternateScreen, &Modes::alternate_screen,      .name = "alternate_screen")                 \
  ROW(kForeground,      &Style::foreground,            .name = "foreground", .key = "fg")          \
  ROW(kBackground,      &Style::background,            .name = "background", .key = "bg")          \
  ROW(kUnderlineColor,  &Style::underline_color,       .name = "underline_color")                  \
  ROW(kColorForm,       nullptr,                       .name = "color_form", .ours_only = true)    \
  ROW(kBold,            kBold,                         .name = "bold")                             \
  ROW(kDim,             kDim,                          .name = "dim")                              \
  ROW(kItalic,          kItalic,                       .name = "italic")                           \
  ROW(kBlink,           kBlink,                        .name = "blink")                            \
  ROW(kInverse,         kInverse,                      .name = "inverse")                          \
  ROW(kInvisible,       kInvisible,                    .name = "invisible")                        \
  ROW(kStrike,          kStrike,                       .name = "strike")                           \
  ROW(kOverline,        kOverline,                     .name = "overline")                         \
  ROW(kProtected,       kProtected,                    .name = "protected")                        \
  ROW(kUnderline,       &Style::underline,             .name = "underline")                        \
  ROW(kUnderlineStyle,  &Style::underline, .name = "underline_style", .label = "underline")        \
  ROW(kLinks,           &Style::link,                  .name = "links", .label = "link")           \
  ROW(kTitle,           &Settings::title,              .name = "title")                            \
  ROW(kCursorShape,     &Settings::cursor_shape,       .name = "cursor_shape")                     \
  ROW(kCursorVisible,   &Settings::cursor_visible,     .name = "cursor_visible")                   \
  ROW(kKeypad,          &Settings::application_keypad, .name = "keypad")                           \
  ROW(kModifyOtherKeys, &Settings::modify_other_keys,  .name = "modify_other_keys")                \
  ROW(kKeyboardFlags,   &Settings::keyboard_flags,     .name = "keyboard_flags")                   \
  ROW(kKeyboardStacks,  &Settings::keyboard_stacks,    .name = "keyboard_stacks", .ours_only = true) \
  ROW(kTitleStack,      &Settings::title_stack,        .name = "title_stack", .ours_only = true)   \
  ROW(kLevel,           &Settings::level,              .name = "level", .ours_only = true)         \
  ROW(kSavedModes,      &Settings::saved_modes,        .name = "saved_modes", .ours_only = true)   \
  ROW(kOtherModes,      &Settings::other_modes,        .name = "other_modes", .ours_only = true)   \
  ROW(kPrivateModes,    &Settings::private_modes,      .name = "private_modes")
// clang-format on

namespace gridcheck {

#define GRIDCHECK_FIELD_NAME(field, ...) field,
enum class Field : uint8_t { GRIDCHECK_FIELDS(GRIDCHECK_FIELD_NAME) };

struct FieldSpec {
  std::string_view name;          // In `shows` and in manifests.
  std::string_view label = name;  // In the path of a difference.
  std::string_view key = label;   // In an adapter's reply.
  bool ours_only = false;         // The protocol has no way to show it.
};

#define GRIDCHECK_FIELD_SPEC(field, reach, ...) {__VA_ARGS__},
inline constexpr FieldSpec kFieldTable[] = {GRIDCHECK_FIELDS(GRIDCHECK_FIELD_SPEC)};

constexpr const FieldSpec& SpecOf(Field field) { return kFieldTable[static_cast<size_t>(field)]; }
constexpr std::string_view NameOf(Field field) { return SpecOf(field).name; }

// The fields that a subject shows, and so those that are compared.
using Scope = EnumSet<Field, std::size(kFieldTable)>;
std::vector<std::string_view> NamesOf(Scope scope);

template <typename Holder, typename Reach>
inline constexpr bool kHolds = std::is_same_v<Holder, Style>&& std::is_same_v<Reach, Attribute>;
template <typename Holder, typename Value>
inline constexpr bool kHolds<Holder, Value Holder::*> = true;

// Calls visit(field, reach) for each row that is a member of Holder.
template <typename Holder, typename Visit>
constexpr void ForEachField(Visit visit) {
#define GRIDCHECK_VISIT_FIELD(field, reach, ...) \
  if constexpr (kHolds<Holder, decltype(reach)>) \
    visit(std::integral_constant<Field, Field::field>(), reach);
  GRIDCHECK_FIELDS(GRIDCHECK_VISIT_FIELD)
}

template <typename... Holders>
constexpr Scope FieldsOf() {
  Scope scope;
  (ForEachField<Holders>([&](Field field, auto /*reach*/) { scope.Set(field); }), ...);
  return scope;
}

template <typename Holder, typename Value>
const Value& Get(const Holder& holder, Value Holder::*member) {
  return holder.*member;
}
inline bool Get(const Style& style, Attribute flag) { return (style.attributes & flag) != 0; }

// Calls change(value) on the field.
template <typename Holder, typename Value, typename Change>
void Update(Holder& holder, Value Holder::*member, Change change) {
  change(holder.*member);
}
template <typename Change>
void Update(Style& style, Attribute flag, Change change) {
  bool on = Get(style, flag);
  change(on);
  style.attributes = on ? style.attributes | flag : style.attributes & ~flag;
}

// The same, on the field of `holder` that has this key in the protocol. False if none has.
template <typename Holder, typename Change>
bool UpdateByKey(Holder& holder, std::string_view key, Change change) {
  bool found = false;
  ForEachField<Holder>([&](auto field, auto reach) {
    if constexpr (!SpecOf(decltype(field)()).ours_only) {
      if (found || SpecOf(field).key != key) return;
      found = true;
      Update(holder, reach, change);
    }
  });
  return found;
}

// Calls visit(part) on `registers` and on each structure in it that has rows of its own.
template <typename AnyRegisters, typename Visit>
void ForEachHolder(AnyRegisters& registers, Visit visit) {
  visit(registers.cursor);
  visit(registers.modes);
  visit(registers);
  visit(registers.settings);
}

}  // namespace gridcheck
