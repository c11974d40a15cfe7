#include "properties/internal/baseline/neighbours.h"

#include <algorithm>

namespace gridcheck {
namespace {

template <typename Item>
void KeepSome(std::vector<Item>& kept, const Item& item, size_t most, Rng& rng) {
  if (kept.size() < most) {
    kept.push_back(item);
  } else {
    kept[rng.Below(most)] = item;
  }
}

}  // namespace

void Neighbourhood::AddMaterial(const Case& agreed) {
  if (!agreed.steps.empty()) KeepSome(material_, agreed, 512, rng_);
}

void Neighbourhood::AddOps(const Case& fresh) {
  for (const Op& op : fresh.steps) {
    KeepSome(ops_, op, 4096, rng_);
    KeepSome(ops_by_kind_[static_cast<size_t>(op.kind)], op, 256, rng_);
  }
}

const Op& Neighbourhood::AnyOp() { return rng_.Pick(ops_); }

const Op& Neighbourhood::OpLike(const Op& op) {
  const std::vector<Op>& alike = ops_by_kind_[static_cast<size_t>(op.kind)];
  return alike.empty() ? op : rng_.Pick(alike);
}

void Neighbourhood::Edit(Case& test_case) {
  std::vector<Op>& steps = test_case.steps;
  Size& size = test_case.config.size;
  const int at = rng_.Below(steps.size());
  const int roll = rng_.Below(20);
  if (roll < 7) {
    steps.insert(steps.begin() + at, AnyOp());
  } else if (roll < 11) {
    steps[at] = OpLike(steps[at]);
  } else if (roll < 13) {
    steps.back() = OpLike(steps.back());
  } else if (roll < 14) {
    steps.back() = AnyOp();
  } else if (roll < 15) {
    if (at + 1 < std::ssize(steps)) steps.erase(steps.begin() + at);
  } else if (!any_size_) {
    if (!material_.empty()) test_case.config = rng_.Pick(material_).config;
  } else if (roll < 17) {
    size.cols = std::clamp(size.cols + rng_.OneOf({-2, -1, 1, 2}), min_size_.cols, kMaxCols);
  } else if (roll < 19 || material_.empty()) {
    size.rows = std::clamp(size.rows + rng_.OneOf({-2, -1, 1, 2}), min_size_.rows, kMaxRows);
  } else {
    test_case.config = rng_.Pick(material_).config;
  }
}

Neighbourhood::Neighbour Neighbourhood::Near(const Case& failing) {
  Neighbour near = {failing};
  const bool grafted = !material_.empty() && rng_.OneIn(2);
  for (int edits = grafted ? rng_.Below(2) : rng_.Between(1, 4); edits > 0; --edits) {
    Edit(near.test_case);
  }
  if (!grafted) return near;
  // The same steps, or the last few of them, in the middle of another case.
  constexpr size_t kLongestStart = 24;
  const Case& host = rng_.Pick(material_);
  std::vector<Op>& steps = near.test_case.steps;
  if (rng_.OneIn(3)) steps.erase(steps.begin(), steps.begin() + rng_.Below(steps.size()));
  near.settled = 1 + rng_.Below(std::min(host.steps.size(), kLongestStart));
  steps.insert(steps.begin(), host.steps.begin(), host.steps.begin() + near.settled);
  near.test_case.config = host.config;
  return near;
}

}  // namespace gridcheck
