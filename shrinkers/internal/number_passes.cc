// The passes that make the grid and the arguments smaller.

#include <algorithm>

#include "model/base/text.h"
#include "model/ops/op_table.h"
#include "shrinkers/internal/search.h"

namespace gridcheck {
namespace {

// Values below `now`, ascending: the smallest few, then ever closer to it.
std::vector<Arg> LowerValues(Arg least, Arg now) {
  constexpr Arg kEachUpTo = 8;
  std::vector<Arg> values;
  for (Arg value = least; value < std::min(now, kEachUpTo + 1); ++value) values.push_back(value);
  for (Arg gap = (now - kEachUpTo) / 2; gap > 1; gap /= 2) values.push_back(now - gap);
  if (now > kEachUpTo + 1) values.push_back(now - 1);
  return values;
}

bool AlongAxis(ArgType type, bool columns) {
  using enum ArgType;
  return columns ? type == kCol || type == kColCount || type == kGridCols
                 : type == kRow || type == kRowCount || type == kGridRows;
}

// Takes out `count` columns or rows from `from` (counted from 1): arguments past them move along,
// and so does the end of text that reaches them.
Case WithoutLines(Case test_case, bool columns, int from, int count) {
  Size& size = test_case.config.size;
  for (Op& op : test_case.steps) {
    for (size_t i = 0; i < op.args.size(); ++i) {
      if (AlongAxis(SpecOf(op.kind).args[i], columns) && op.args[i] > from) {
        op.args.Set(i, std::max<Arg>(from, op.args[i] - count));
      }
    }
    if (op.kind != OpKind::kPrint) continue;
    const std::u32string text = ToCodePoints(op.text);
    const int length = static_cast<int>(text.size());
    const int reach = columns ? from : from * size.cols;
    const int cut = columns ? count * std::max(1, length / size.cols) : count * size.cols;
    if (length > reach) op.text = ToUtf8(text.substr(std::min(cut, length - 1)));
  }
  (columns ? size.cols : size.rows) -= count;
  return test_case;
}

bool ShrinkAxis(Search& search, bool columns) {
  const Size size = search.best().config.size;
  const int now = columns ? size.cols : size.rows;
  for (const Arg value : LowerValues(1, now)) {
    const int extent = static_cast<int>(value);
    Case candidate = search.best();
    (columns ? candidate.config.size.cols : candidate.config.size.rows) = extent;
    if (search.Try(std::move(candidate))) return true;
    for (const int from : {extent, 2, 1}) {
      if (search.Try(WithoutLines(search.best(), columns, from, now - extent))) return true;
    }
  }
  return false;
}

void ShrinkHistoryLimit(Search& search) {
  std::vector<Arg> limits = {kDefaultHistory};
  std::ranges::copy(LowerValues(0, search.best().config.history_limit), std::back_inserter(limits));
  for (const Arg limit : limits) {
    Case candidate = search.best();
    candidate.config.history_limit = static_cast<int>(limit);
    if (search.Try(std::move(candidate))) return;
  }
}

bool LowerArgument(Search& search, int step, size_t index) {
  Op op = search.best().steps[step];
  const ArgType type = SpecOf(op.kind).args[index];
  if (IsName(type)) return false;
  const Arg least = LeastArg(type);
  for (const Arg value :
       type == ArgType::kCharacter ? std::vector{least} : LowerValues(least, op.args[index])) {
    op.args.Set(index, value);
    if (search.TryReplacing(step, 1, op)) return true;
  }
  return false;
}

}  // namespace

void ShrinkGrid(Search& search) {
  while (ShrinkAxis(search, /*columns=*/false) || ShrinkAxis(search, /*columns=*/true)) {
  }
  ShrinkHistoryLimit(search);
}

void SimplifyArguments(Search& search) {
  for (int step = 0; step < search.steps(); ++step) {
    for (size_t index = 0; index < search.best().steps[step].args.size();) {
      index = LowerArgument(search, step, index) ? 0 : index + 1;
    }
  }
}

}  // namespace gridcheck
