// The pass for a step of raw bytes that holds thousands of ops. Judging such a case is slow, and
// most often it is their number that matters, so this bisects where other passes try each.

#include <algorithm>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "model/base/text.h"
#include "model/ops/decoder.h"
#include "shrinkers/internal/search.h"

namespace gridcheck {
namespace {

// With no more pieces than this, they are better off as steps of their own.
constexpr size_t kMostLoosePieces = 600;

// Its ops, with a print for each code point; none if they do not give the same bytes.
std::vector<Op> PiecesOf(const Op& step) {
  if (step.kind != OpKind::kBytes || step.text.size() <= kMostLoosePieces) return {};
  std::vector<Op> ops;
  Decoder().Feed(step.text, ops);
  std::vector<Op> pieces;
  std::string bytes;
  for (Op& op : ops) {
    AppendBytes(op, bytes);
    if (op.kind != OpKind::kPrint) {
      pieces.push_back(std::move(op));
      continue;
    }
    for (const char32_t one : ToCodePoints(op.text)) pieces.push_back(Op::Print(ToUtf8({&one, 1})));
  }
  return bytes == step.text ? pieces : std::vector<Op>();
}

Op BulkOf(std::span<const Op> pieces) {
  Op bulk = Op::WithText(OpKind::kBytes, "");
  for (const Op& piece : pieces) AppendBytes(piece, bulk.text);
  return bulk;
}

class BulkShrinker {
 public:
  BulkShrinker(Search& search, int step)
      : search_(search), step_(step), pieces_(PiecesOf(search.best().steps[step])) {}

  void Run() {
    Bisect(/*keep_start=*/true);
    if (pieces_.size() > kMostLoosePieces) Bisect(/*keep_start=*/false);
    const OpSet kinds = KindsOf(pieces_);
    for (const OpSpec& spec : AllOps()) {
      if (!kinds.Has(spec.kind)) continue;
      std::vector<Op> rest = pieces_;
      std::erase_if(rest, [&](const Op& piece) { return piece.kind == spec.kind; });
      Try(std::move(rest));
    }
    if (pieces_.size() <= kMostLoosePieces) {
      Loosen(pieces_.size());
    } else if (step_ == search_.steps() - 1) {
      Loosen(1);  // So that the op at fault has a name.
    }
  }

 private:
  bool Try(std::vector<Op> pieces) {
    if (pieces.empty() || !search_.TryReplacing(step_, 1, BulkOf(pieces))) return false;
    pieces_ = std::move(pieces);
    return true;
  }

  // Finds the fewest pieces from one end that still fail. Trying all but a few first makes a
  // second look cheap.
  void Bisect(bool keep_start) {
    const auto keep = [&](size_t count) {
      const auto kept = static_cast<std::ptrdiff_t>(count);
      return Try(keep_start ? std::vector(pieces_.begin(), pieces_.begin() + kept)
                            : std::vector(pieces_.end() - kept, pieces_.end()));
    };
    size_t too_few = keep(pieces_.size() - 1) || keep(pieces_.size() / 2) ? 0 : pieces_.size();
    while (too_few + 1 < pieces_.size() && !search_.exhausted()) {
      const size_t middle = (too_few + pieces_.size()) / 2;
      if (!keep(middle)) too_few = middle;
    }
  }

  // Makes steps of the last `count` pieces.
  void Loosen(size_t count) {
    const auto loose = pieces_.end() - static_cast<std::ptrdiff_t>(count);
    Case candidate = search_.best();
    auto place = candidate.steps.erase(candidate.steps.begin() + step_);
    place = candidate.steps.insert(place, loose, pieces_.end());
    if (loose != pieces_.begin()) candidate.steps.insert(place, BulkOf({pieces_.begin(), loose}));
    if (!search_.exhausted()) search_.Adopt(std::move(candidate));
  }

  Search& search_;
  int step_;
  std::vector<Op> pieces_;
};

}  // namespace

bool IsBulk(const Op& step) { return PiecesOf(step).size() > kMostLoosePieces; }

void ShrinkBulk(Search& search) {
  for (int step = search.steps() - 1; step >= 0 && !search.exhausted(); --step) {
    if (IsBulk(search.best().steps[step])) BulkShrinker(search, step).Run();
  }
}

}  // namespace gridcheck
