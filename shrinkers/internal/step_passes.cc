// The passes that remove, join, replace and reorder whole steps.

#include <algorithm>
#include <optional>

#include "model/ops/decoder.h"
#include "model/ops/op_table.h"
#include "shrinkers/internal/search.h"

namespace gridcheck {
namespace {

// The passes that try many things for each step wait until a case is this short.
constexpr int kShortCase = 12;

bool TryWithout(Search& search, int first, int count) {
  if (search.exhausted()) return false;
  Case candidate = search.best();
  const auto begin = candidate.steps.begin() + first;
  candidate.steps.erase(begin, begin + std::min(count, search.steps() - first));
  return search.Try(std::move(candidate));
}

// Two steps that undo each other can only go together.
void RemovePairs(Search& search) {
  for (int first = 0; first < search.steps(); ++first) {
    for (int second = first + 2; second < search.steps(); ++second) {
      Case candidate = search.best();
      candidate.steps.erase(candidate.steps.begin() + second);
      candidate.steps.erase(candidate.steps.begin() + first);
      search.Try(std::move(candidate));
    }
  }
}

std::optional<Op> Joined(const Op& first, const Op& second) {
  if (first.kind == OpKind::kBytes || second.kind == OpKind::kBytes) {
    Op joined = Op::WithText(OpKind::kBytes, "");
    AppendBytes(first, joined.text);
    AppendBytes(second, joined.text);
    // Raw bytes would make any case one unreadable step, so an op joins them only to finish them.
    std::vector<Op> ops;
    Decoder().Feed(joined.text, ops);
    if (first.kind == second.kind || ops.size() <= 1) return joined;
  }
  if (first.kind != second.kind) return std::nullopt;
  if (first.kind == OpKind::kPrint) return Op::Print(first.text + second.text);
  if (first.kind == OpKind::kSgr) return Op::WithText(OpKind::kSgr, first.text + ";" + second.text);
  return std::nullopt;
}

// The ops that most often do, in one step, what a longer way did by accident.
std::vector<Op> StandIns(Size size) {
  constexpr int kFarthest = 6;
  std::vector<Op> ops = {Op::Print("a"), Op::Print("中"), Op::Of(OpKind::kCr), Op::Of(OpKind::kLf)};
  for (const int length : {2, size.cols - 1, size.cols, size.cols + 1, size.cols * size.rows + 1}) {
    if (length > 1) ops.push_back(Op::Print(std::string(length, 'a')));
  }
  for (int row = 1; row <= std::min(size.rows, kFarthest); ++row) {
    for (int col = 1; col <= std::min(size.cols, kFarthest); ++col) {
      ops.push_back(Op::Of(OpKind::kCup, row, col));
    }
  }
  ops.push_back(Op::Of(OpKind::kCup, size.rows, size.cols));
  return ops;
}

// Another kind of op, with the same arguments or its plainest ones.
void SubstituteKind(Search& search, int step) {
  const Op op = search.best().steps[step];
  const OpSpec& old = SpecOf(op.kind);
  for (const OpSpec& spec : AllOps()) {
    if (!CanMakeUp(spec)) continue;
    const bool is_switch = spec.TakesOnly(ArgType::kSwitch);
    const bool same_shape =
        old.TakesOnly(ArgType::kSwitch) == is_switch && !spec.args.empty() && IsNumericGridOp(old);
    if (search.TryReplacing(step, 1, Op::Of(spec.kind, is_switch ? 1 : kMissing))) return;
    if (same_shape && search.TryReplacing(step, 1, Op::Of(spec.kind, op.args[0]))) return;
  }
}

bool TryDecoded(Search& search, Decoder decoder) {
  Case candidate = {search.best().config};
  std::string bytes;
  for (const Op& op : search.best().steps) {
    bytes.clear();
    AppendBytes(op, bytes);
    const bool inside = decoder.InsideSequence() || decoder.InsideCharacter();
    if ((op.kind == OpKind::kBytes && !IsBulk(op)) || (inside && !bytes.empty())) {
      decoder.Feed(bytes, candidate.steps);
    } else {
      candidate.steps.push_back(op);
    }
  }
  return candidate == search.best() || search.Adopt(std::move(candidate));
}

// A long case is often one pattern many times over, which would cost a try for each of its steps.
void SweepKinds(Search& search) {
  for (const OpSpec& spec : AllOps()) {
    Case candidate = {search.best().config};
    std::vector<Op>& kept = candidate.steps;
    auto left = std::ranges::count(search.best().steps, spec.kind, &Op::kind);
    if (left < kShortCase) continue;
    for (const Op& op : search.best().steps) {
      if (op.kind == spec.kind && op.kind != OpKind::kPrint && --left > 0) continue;
      if (op.kind == OpKind::kPrint && !kept.empty() && kept.back().kind == op.kind) {
        kept.back().text += op.text;
      } else {
        kept.push_back(op);
      }
    }
    search.Try(std::move(candidate));
  }
}

}  // namespace

void RemoveSteps(Search& search) {
  for (int count = std::max(1, search.steps() / 2);; count = (count + 1) / 2) {
    // From the back, since late steps depend on early ones and not the other way round.
    for (int first = (search.steps() - 1) / count * count; first >= 0; first -= count) {
      if (first < search.steps()) TryWithout(search, first, count);
    }
    if (count == 1) break;
    if (count <= kShortCase) SweepKinds(search);
    count = std::min(count, std::max(search.steps(), 2));
  }
}

void MergeSteps(Search& search) {
  for (int step = search.steps() - 2; step >= 0; --step) {
    const std::vector<Op>& steps = search.best().steps;
    if (const std::optional<Op> joined = Joined(steps[step], steps[step + 1])) {
      search.TryReplacing(step, 2, *joined);
    }
  }
  if (search.steps() <= 2 * kShortCase) RemovePairs(search);
}

void SubstituteOps(Search& search) {
  if (search.steps() > kShortCase) return;
  const std::vector<Op> stand_ins = StandIns(search.best().config.size);
  for (int count = search.steps(); count >= 1; --count) {
    for (int first = 0; first + count <= search.steps(); ++first) {
      if (count > 3 && first > 0) break;
      for (const Op& op : stand_ins) {
        if (search.TryReplacing(first, count, op)) return;
      }
    }
  }
  for (int step = 0; step < search.steps(); ++step) SubstituteKind(search, step);
}

void ReorderSteps(Search& search) {
  if (search.steps() > kShortCase) return;
  for (int from = 0; from < search.steps(); ++from) {
    for (int to = 0; to < search.steps(); ++to) {
      Case candidate = search.best();
      const Op moved = candidate.steps[from];
      candidate.steps.erase(candidate.steps.begin() + from);
      candidate.steps.insert(candidate.steps.begin() + to, moved);
      search.Try(std::move(candidate));
    }
  }
}

void DecodeBytes(Search& search) {
  if (!TryDecoded(search, Decoder())) TryDecoded(search, Decoder(KindsThat(kExtended)));
}

}  // namespace gridcheck
