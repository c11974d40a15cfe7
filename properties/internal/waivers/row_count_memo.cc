#include "properties/internal/waivers/row_count_memo.h"

#include <utility>

#include "model/base/text.h"
#include "model/ops/op_table.h"

namespace gridcheck {
namespace {

constexpr size_t kLongestExactStep = 200;  // In bytes.

thread_local RowCountMemo* current_memo = nullptr;

}  // namespace

RowCountMemo::RowCountMemo(const Op& step) {
  if (step.text.size() > kLongestExactStep) current_memo = this;
}

RowCountMemo::~RowCountMemo() { current_memo = nullptr; }

void RowCountMemo::BeforePiece(const Op& piece) {
  if (current_memo == nullptr) return;
  RowCountMemo& memo = *current_memo;
  std::string_view text = piece.text;
  const int width = piece.kind == OpKind::kPrint && !text.empty() ? WidthOf(PopCodePoint(text)) : 0;
  const OpKind before = std::exchange(memo.last_kind_, piece.kind);
  const bool due = ++memo.pieces_ > memo.next_fresh_;
  if (due) memo.next_fresh_ = memo.pieces_ + memo.pieces_ / 8;
  memo.fresh_ = memo.sorts_.emplace(before, piece.kind, width).second || due;
  if (memo.fresh_) memo.counts_.clear();
}

int64_t RowCountMemo::Recall(std::string_view fact, absl::FunctionRef<int64_t()> count) {
  if (current_memo == nullptr || current_memo->fresh_) return count();
  const auto [known, is_new] = current_memo->counts_.try_emplace(fact);
  if (is_new) known->second = count();
  return known->second;
}

}  // namespace gridcheck
