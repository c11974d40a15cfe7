// The one table that gives each op its name, bytes and arguments.

#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "absl/status/statusor.h"
#include "model/internal/op.h"

namespace gridcheck {

// What an argument means, which tells generators and shrinkers the values worth trying.
enum class ArgType : uint8_t {
  kNone,
  kRow,  // A position.
  kCol,
  kRowCount,  // A distance or a number of rows.
  kColCount,
  kSelector,  // From 0 to OpSpec::max_selector; terminals ignore other values.
  kSwitch,    // 0 or 1, never missing.
  kMode,      // A private mode number, never missing.
  kExtent,    // A grid dimension, never missing.
};

struct OpSpec {
  OpKind kind;
  std::string_view name;  // As in seed files.
  // On the wire: the prefix, the arguments or the text, the suffix. A switch has two finals in its
  // suffix, the first for 0 and the second for 1.
  std::string_view prefix;
  std::string_view suffix;
  std::array<ArgType, 2> args = {};
  bool has_text = false;
  int max_selector = 0;
};

// In the order of OpKind.
std::span<const OpSpec> AllOps();
const OpSpec& SpecOf(OpKind kind);
std::optional<OpKind> FindOp(std::string_view name);

// The op that is SM, RM, DECSET or DECRST of `mode`, if that mode has an op of its own.
std::optional<Op> FindModeOp(bool is_private, Arg mode, bool set);

// Appends what a terminal is sent for `op`: nothing for a resize, a cut or a snapshot.
void AppendBytes(const Op& op, std::string& bytes);
std::string WireBytes(const Op& op);
// The same at `out`, which has RoomFor(op) bytes. Returns their end.
char* WriteBytes(const Op& op, char* out);
inline size_t RoomFor(const Op& op) {
  constexpr size_t kLongestWithoutText = 64;
  return kLongestWithoutText + op.text.size();
}

// An op as one line of a seed file, such as `cup 2 -` or `print "a"`. Free of control bytes.
std::string ToText(const Op& op);
// Also takes the other spellings that docs/seed-files.md lists.
absl::StatusOr<Op> ParseOp(std::string_view line);

// The ops that change what later ones do, as opposed to those that only set the stage with text or
// a position. Two minimal cases that need the same ones show the same bug.
inline bool ChangesRules(OpKind kind) {
  return kind == OpKind::kDecstbm || kind == OpKind::kDecslrm || kind == OpKind::kResize ||
         kind == OpKind::kDecsc || (kind >= OpKind::kDecawm && kind <= OpKind::kTitle);
}

}  // namespace gridcheck
