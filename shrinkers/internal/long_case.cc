#include "shrinkers/internal/long_case.h"

#include <algorithm>
#include <utility>

#include "absl/strings/ascii.h"
#include "model/ops/op_table.h"

namespace gridcheck {
namespace {

// In bytes. The model takes a step in one go, and that must not look like a hang.
constexpr size_t kLongestBundle = 1 << 17;

class Reducer {
 public:
  Reducer(Case failing, StillFails still_fails)
      : best_(std::move(failing)), still_fails_(still_fails) {}

  Case Run() && {
    if (Try(best_)) {
      KeepShortestEnding();
      HideText();
      RemoveRuns();
    }
    return std::move(best_);
  }

 private:
  static constexpr size_t kShortEnough = 8;

  bool Try(Case candidate) {
    if (tries_left_ <= 0) return false;
    size_t bytes = 0;
    for (const Op& op : candidate.steps) bytes += op.text.size();
    tries_left_ -= 1 + static_cast<int>(bytes / kLongestBundle);
    if (!still_fails_(candidate)) return false;
    best_ = std::move(candidate);
    return true;
  }

  bool TryWithout(size_t first, size_t count) {
    Case candidate = best_;
    const auto begin = candidate.steps.begin() + static_cast<ptrdiff_t>(first);
    candidate.steps.erase(begin, begin + static_cast<ptrdiff_t>(count));
    return Try(std::move(candidate));
  }

  // Most faults need only what came just before them.
  void KeepShortestEnding() {
    for (size_t kept = 1; kept < best_.steps.size(); kept *= 2) {
      if (TryWithout(0, best_.steps.size() - kept)) return;
    }
  }

  // All at once, so that the text is gone even if shrinking runs out of tries.
  void HideText() {
    Case candidate = best_;
    for (Op& op : candidate.steps) {
      if (op.kind == OpKind::kTitle) op.text = "a";
      if (op.kind == OpKind::kPrint) std::ranges::replace_if(op.text, absl::ascii_isgraph, 'a');
    }
    Try(std::move(candidate));
  }

  void RemoveRuns() {
    for (size_t count = best_.steps.size() / 2; count > 0; count /= 2) {
      for (size_t end = best_.steps.size() - 1; end > 0 && best_.steps.size() > kShortEnough;) {
        if (tries_left_ <= 0) return;
        const size_t first = end - std::min(end, count);
        TryWithout(first, end - first);
        end = first;
      }
    }
  }

  Case best_;
  StillFails still_fails_;
  int tries_left_ = 1000;
};

}  // namespace

bool JoinStep(const Op& op, Op& before) {
  if (SpecOf(op.kind).Is(kUnsent) || SpecOf(before.kind).Is(kUnsent)) return false;
  if (before.kind != OpKind::kBytes) before = Op::WithText(OpKind::kBytes, WireBytes(before));
  AppendBytes(op, before.text);
  return true;
}

Bundled Bundle(const Case& test_case, size_t from, size_t size) {
  Bundled bundled = {{test_case.config}};
  std::vector<Op>& steps = bundled.test_case.steps;
  for (size_t i = 0; i < test_case.steps.size(); ++i) {
    const Op& op = test_case.steps[i];
    const bool starts_bundle = i == 0 || (i >= from && (i - from) % size == 0) ||
                               steps.back().text.size() >= kLongestBundle;
    if (starts_bundle || !JoinStep(op, steps.back())) {
      steps.push_back(op);
      bundled.ends.push_back(0);
    }
    bundled.ends.back() = i + 1;
  }
  return bundled;
}

Case ReduceLongCase(Case failing, StillFails still_fails) {
  return Reducer(std::move(failing), still_fails).Run();
}

}  // namespace gridcheck
