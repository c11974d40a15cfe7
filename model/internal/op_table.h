// The one table that gives each op its name, bytes and arguments.

#pragma once

#include <optional>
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
  std::array<ArgType, 2> args;
  bool has_text;
  int max_selector;
};

const OpSpec& SpecOf(OpKind kind);
std::optional<OpKind> FindOp(std::string_view name);

// Appends what a terminal is sent for `op`: nothing for a resize, a cut or a snapshot.
void AppendBytes(const Op& op, std::string& bytes);

// An op as one line of a seed file, such as `cup 2 -` or `print "a"`. Free of control bytes.
std::string ToText(const Op& op);
absl::StatusOr<Op> ParseOp(std::string_view line);

}  // namespace gridcheck
