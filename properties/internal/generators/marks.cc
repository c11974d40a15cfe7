#include "properties/internal/generators/marks.h"

#include <algorithm>
#include <string>
#include <utility>

#include "model/ops/op_table.h"
#include "properties/internal/generators/payloads.h"

namespace gridcheck {
namespace {

size_t ByteCount(const Case& test_case) {
  std::string bytes;
  for (const Op& op : test_case.steps) AppendBytes(op, bytes);
  return bytes.size();
}

// Puts a mark before each of the ascending byte `offsets` of the case's stream.
void MarkOffsets(const std::vector<size_t>& offsets, OpKind mark, Case& test_case) {
  std::vector<Op> steps;
  std::string bytes;
  auto next = offsets.begin();
  size_t start = 0;
  for (Op& op : test_case.steps) {
    bytes.clear();
    AppendBytes(op, bytes);
    size_t done = 0;
    for (; next != offsets.end() && *next < start + bytes.size(); ++next) {
      const size_t length = *next - start - done;
      if (length > 0) steps.push_back(Op::WithText(OpKind::kBytes, bytes.substr(done, length)));
      steps.push_back(Op::Of(mark));
      done += length;
    }
    steps.push_back(done == 0 ? std::move(op) : Op::WithText(OpKind::kBytes, bytes.substr(done)));
    start += bytes.size();
  }
  test_case.steps = std::move(steps);
}

void InsertAnywhere(Rng& rng, const Op& op, Case& test_case) {
  const int place = rng.Below(test_case.steps.size() + 1);
  test_case.steps.insert(test_case.steps.begin() + place, op);
}

int DrawExtent(Rng& rng, int now, int least, int most) {
  const int nearby = now + rng.Between(-2, 2);
  const int any = rng.Between(1, now + 3);
  return std::clamp(rng.OneOf({nearby, nearby, any, any, now / 2, now * 2, 1, 2}), least, most);
}

}  // namespace

Op DrawResize(Rng& rng, const Abilities& abilities, Size size, Size first) {
  if (rng.OneIn(6)) return Op::Of(OpKind::kResize, first.cols, first.rows);
  const Size least = abilities.min_size;
  if (!rng.OneIn(5)) size.cols = DrawExtent(rng, size.cols, least.cols, 2 * first.cols + 4);
  if (rng.OneIn(2)) size.rows = DrawExtent(rng, size.rows, least.rows, first.rows + 4);
  size = abilities.Nearest(size);
  return Op::Of(OpKind::kResize, size.cols, size.rows);
}

void AddResizes(Rng& rng, const Abilities& abilities, Case& test_case) {
  const Size first = test_case.config.size;
  for (int more = rng.Below(3); more > 0; --more) {
    const Op resize = DrawResize(rng, abilities, first, first);
    InsertAnywhere(rng, resize, test_case);
  }
  test_case.steps.push_back(DrawResize(rng, abilities, first, first));
}

void AddClearsAfterResizes(Rng& rng, const Abilities& abilities, Case& test_case) {
  using enum OpKind;
  if (!KindsOf(test_case.steps).Has(kResize)) return;
  std::vector<Op> steps;
  OpSet sent;
  const auto push = [&](const Op& op) {
    if (abilities.ops.Has(op.kind)) steps.push_back(op);
  };
  int until_clear = -1;
  for (Op& op : test_case.steps) {
    sent.Set(op.kind);
    if (op.kind == kResize) until_clear = rng.OneOf({0, 0, 1, 1, 2, 4});
    steps.push_back(std::move(op));
    if (until_clear-- != 0) continue;
    if (abilities.ops.Has(kRis) && rng.OneIn(4)) {
      push(Op::Of(kRis));
      continue;
    }
    // What was never set is not reset, so that margins which a resize left behind can show.
    if (sent.Has(kDecom)) push(Op::Of(kDecom, 0));
    if (sent.Has(kDeclrmm)) push(Op::Of(kDeclrmm, 0));
    if (sent.Has(kDecstbm)) push(Op::Of(kDecstbm));
    push(Op::Of(kCup));
    push(Op::Of(kEd, 2));
  }
  test_case.steps = std::move(steps);
}

bool AddOddities(Rng rng, const Abilities& abilities, Case& test_case) {
  using enum OpKind;
  if (!rng.OneIn(6)) return false;
  // Some cores make a row when it is first written or erased, as a live case's reset does to all.
  std::vector<Op> start = {rng.OneIn(2) ? Op::Of(kRis) : Op::Of(kAlt1049, 1)};
  start.push_back(Op::Of(rng.OneOf({kCud, kCud, kLf, kCnl})));
  start.push_back(Op::Of(kCuf, rng.Between(1, 3)));
  start.push_back(Op::Print("pq"));
  if (rng.OneIn(4) && abilities.ops.HasAll(KindsOf(start)))
    test_case.steps.insert(test_case.steps.begin(), start.begin(), start.end());
  for (Op& op : std::exchange(test_case.steps, {})) {
    const OpSpec& spec = SpecOf(op.kind);
    const bool asks = spec.Is(kQuery) && abilities.ops.Has(kDecset);
    for (int count = asks ? 2 : 0; count > 0; --count) {
      const int mode = DrawAnyPrivateMode(rng, /*other=*/0);
      Op set = FindModeOp(/*is_private=*/true, mode, true).value_or(Op::Of(kDecset, mode));
      if (abilities.ops.Has(set.kind)) test_case.steps.push_back(std::move(set));
    }
    if (op.kind == kLink && rng.OneIn(2))
      op.text.replace(0, op.text.find(';'), rng.OneOf({" ", "  ", ":", "id="}));
    const bool counts = spec.prefix == "\x1b[" && !spec.args.empty();
    if (counts && abilities.ops.Has(kBytes) && !IsAbsurd(op) && rng.OneIn(6)) {
      std::string bytes = WireBytes(op);
      const std::string gaps(spec.args.size() + 1 - std::max<size_t>(op.args.size(), 1), ';');
      bytes.insert(bytes.size() - spec.suffix.size(), gaps + std::to_string(rng.Below(4)));
      op = Op::WithText(kBytes, std::move(bytes));
    }
    test_case.steps.push_back(std::move(op));
  }
  return true;
}

void AddCuts(Rng& rng, Case& test_case) {
  constexpr size_t kLongStream = 1024;
  const size_t total = ByteCount(test_case);
  const bool as_pty = total > kLongStream && !rng.OneIn(4);
  const int longest = as_pty ? rng.OneOf({1024, 4095}) : rng.OneOf({3, 10, 40, 200});
  std::vector<size_t> offsets;
  for (size_t offset = 0; offset < total;) {
    offset += as_pty && rng.OneIn(2) ? longest : rng.Between(1, longest);
    offsets.push_back(offset);
  }
  MarkOffsets(offsets, OpKind::kCut, test_case);
}

void AddLooks(Rng& rng, Case& test_case) {
  for (size_t count = test_case.steps.size() / rng.OneOf({2, 4, 8}); count > 0; --count) {
    InsertAnywhere(rng, Op::Of(OpKind::kCut), test_case);
  }
}

void AddSnapshots(Rng& rng, bool inside_ops, Case& test_case) {
  const int between_ops = inside_ops ? rng.Below(2) : rng.Below(4);
  for (int i = 0; i < between_ops; ++i) InsertAnywhere(rng, Op::Of(OpKind::kSnapshot), test_case);
  if (!inside_ops) return;
  const size_t total = ByteCount(test_case);
  std::vector<size_t> offsets(rng.Between(1, 2));
  for (size_t& offset : offsets) offset = rng.Below(total);
  std::ranges::sort(offsets);
  MarkOffsets(offsets, OpKind::kSnapshot, test_case);
}

}  // namespace gridcheck
