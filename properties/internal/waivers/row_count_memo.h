// Some facts count rows of both screens and the history. Counting them afresh for each of the
// thousands of ops and code points in one step would cost the square of its length.

#pragma once

#include <cstdint>
#include <map>
#include <set>
#include <string_view>
#include <tuple>

#include "absl/functional/function_ref.h"
#include "gridcheck/case.h"

namespace gridcheck {

// One lives while the pieces of a step are tried. In a long step, rows are counted afresh for the
// first pieces, for each new sort of piece, and whenever an eighth more pieces have gone by.
class RowCountMemo {
 public:
  explicit RowCountMemo(const Op& step);
  ~RowCountMemo();
  RowCountMemo(const RowCountMemo&) = delete;
  RowCountMemo& operator=(const RowCountMemo&) = delete;

  static void BeforePiece(const Op& piece);
  static int64_t Recall(std::string_view fact, absl::FunctionRef<int64_t()> count);

 private:
  std::map<std::string_view, int64_t> counts_;
  std::set<std::tuple<OpKind, OpKind, int>> sorts_;  // The kind before, the kind and the width.
  OpKind last_kind_ = {};
  int pieces_ = 0;
  int next_fresh_ = 0;
  bool fresh_ = true;
};

}  // namespace gridcheck
