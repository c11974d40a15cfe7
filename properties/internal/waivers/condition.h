// When a waiver applies, such as `el ed if pending_wrap and arg1 != 2`.

#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "absl/container/inlined_vector.h"
#include "absl/status/statusor.h"
#include "model/base/words.h"
#include "properties/internal/waivers/facts.h"

namespace gridcheck {

class Condition {
 public:
  // Takes `OP... [if EXPRESSION]`.
  static absl::StatusOr<Condition> Parse(Words words);

  // As it was written, for messages.
  const std::string& text() const { return text_; }

  bool IsAbout(OpKind kind) const { return ops_.Has(kind); }

  // An expression may ask of the model both before and after the op, so it is judged in two halves.
  // The first gives nothing if it is false whatever the op does, as it nearly always is.
  using Values = absl::InlinedVector<int64_t, 16>;
  std::optional<Values> Begin(const Moment& before) const;
  bool Holds(Values values, const Moment& after) const;

 private:
  class Parser;

  // clang-format off
  enum class Code : uint8_t {
    kNumber, kFact, kFactAfter, kSituation, kOp, kSgrCode, kContains,
    kNot, kAnd, kOr, kPlus, kMinus, kEqual, kUnequal, kLess, kAtMost, kMore, kAtLeast,
  };
  // clang-format on
  struct Term {
    Code code;
    int64_t operand = 0;  // Of an operator with two sides, the index of its left one.
    std::string text;
  };

  // Of the part that ends at `index`; nothing while that depends on the moment after the op.
  std::optional<int64_t> Evaluate(size_t index, Values& values, const Moment& now,
                                  bool after) const;
  static int64_t Combine(Code code, int64_t left, int64_t right);

  std::string text_;
  OpSet ops_;
  std::vector<Term> terms_;  // In postfix order. Empty if there is no `if`.
};

}  // namespace gridcheck
