// A test case as a plain value: a fresh terminal's size, and the steps that it is put through.
// docs/formats.md lists the ops.
#pragma once

#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/container/inlined_vector.h"
#include "absl/status/statusor.h"

namespace gridcheck {

inline constexpr int kMaxCols = 4096;
inline constexpr int kMaxRows = 1024;
inline constexpr int kMaxHistory = 1'000'000;
inline constexpr int kDefaultHistory = 10'000;
inline constexpr int kMaxClusterLength = 16;

struct Size {
  int cols = 80;
  int rows = 24;
  bool operator==(const Size&) const = default;
};

// What a fresh terminal is made with.
struct Config {
  Size size;
  int history_limit = kDefaultHistory;
  int cluster_limit = kMaxClusterLength;  // Code points that a cell keeps.
  bool operator==(const Config&) const = default;
};

// An argument as it stands on the wire, so positions count from 1.
using Arg = int64_t;
inline constexpr Arg kMissing = -1;

// Any number of arguments. All those past size() are missing.
class Args {
 public:
  Arg operator[](size_t index) const { return index < size() ? values_[index] : kMissing; }
  size_t size() const { return values_.size(); }
  void Set(size_t index, Arg value) {
    if (index >= size() && value == kMissing) return;
    while (size() <= index) values_.push_back(kMissing);
    values_[index] = value;
    while (size() > 0 && values_.back() == kMissing) values_.pop_back();
  }
  const Arg* begin() const { return values_.begin(); }
  const Arg* end() const { return values_.end(); }
  bool operator==(const Args&) const = default;

 private:
  absl::InlinedVector<Arg, 2> values_;
};

// Its values are gridcheck's own, and change between releases: use NameOf() and ParseOp().
enum class OpKind : uint8_t;

// One step. It knows neither a grid nor a subject.
struct Op {
  OpKind kind = {};
  Args args;
  std::string text;

  template <typename... Numbers>
  static Op Of(OpKind kind, Numbers... numbers) {
    Op op = {kind, {}, {}};
    [[maybe_unused]] size_t index = 0;
    (op.args.Set(index++, numbers), ...);
    return op;
  }
  static Op WithText(OpKind kind, std::string text) { return {kind, {}, std::move(text)}; }
  // `text` is valid UTF-8 without controls.
  static Op Print(std::string text);
  bool operator==(const Op&) const = default;
};

struct Case {
  Config config;
  std::vector<Op> steps;
  bool operator==(const Case&) const = default;
};

// As in seed files, such as "cup".
std::string_view NameOf(OpKind kind);

// What a terminal is sent for `op`: nothing for a resize, a cut or a snapshot.
std::string WireBytes(const Op& op);

// An op as one line of a seed file, such as `cup 2 -` or `print "a"`. Free of control bytes.
std::string ToText(const Op& op);
// Also takes the other spellings that docs/formats.md lists.
absl::StatusOr<Op> ParseOp(std::string_view line);

}  // namespace gridcheck
