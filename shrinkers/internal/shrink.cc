#include "shrinkers/internal/shrink.h"

#include <algorithm>
#include <array>
#include <compare>
#include <tuple>

#include "model/base/text.h"
#include "model/ops/op_table.h"
#include "shrinkers/internal/case_hash.h"
#include "shrinkers/internal/search.h"

namespace gridcheck {
namespace {

// Cheap and sweeping passes come first.
constexpr std::array kPasses = {RemoveSteps,       ShrinkBulk, ShrinkGrid,    SimplifyText,
                                SimplifyArguments, MergeSteps, SubstituteOps, ReorderSteps};

// Code points of printed text, and bytes of any other.
size_t TextLength(const Case& test_case) {
  size_t length = 0;
  for (const Op& op : test_case.steps) {
    length += std::ranges::count_if(
        op.text, [&](char byte) { return op.kind != OpKind::kPrint || (byte & 0xC0) != 0x80; });
  }
  return length;
}

std::u32string Ranked(const Op& op) {
  std::u32string ranks = ToCodePoints(op.text);
  for (char32_t& glyph : ranks) {
    const size_t place = kPlainGlyphs.find(glyph);
    glyph = place != std::u32string_view::npos ? place : glyph + kPlainGlyphs.size();
  }
  return ranks;
}

bool PlainerOp(const Op& one, const Op& other) {
  if (one.kind != other.kind) return one.kind < other.kind;
  if (one.args != other.args) return std::ranges::lexicographical_compare(one.args, other.args);
  if (one.text == other.text) return false;
  return one.kind == OpKind::kPrint ? Ranked(one) < Ranked(other) : one.text < other.text;
}

// In evaluations of a small case.
int CostOf(const Case& test_case) {
  constexpr size_t kStepsPerEvaluation = 32;
  constexpr size_t kCellsOrBytesPerEvaluation = 512;
  size_t bulk = test_case.config.size.cols * test_case.config.size.rows;
  for (const Op& op : test_case.steps) bulk += op.text.size();
  return static_cast<int>(
      1 + bulk / kCellsOrBytesPerEvaluation +
      std::min(kStepsPerEvaluation, test_case.steps.size() / kStepsPerEvaluation));
}

void RunPasses(Search& search) {
  for (size_t pass = 0; pass < kPasses.size() && !search.exhausted();) {
    const int before = search.improvements();
    kPasses[pass](search);
    pass = search.improvements() > before && pass > 0 ? 0 : pass + 1;
  }
}

}  // namespace

bool Simpler(const Case& one, const Case& other) {
  const auto bulk = [](const Case& of) {
    const Size size = of.config.size;
    return std::tuple(of.steps.size(), size.cols * size.rows, size.rows, TextLength(of));
  };
  if (const auto order = bulk(one) <=> bulk(other); std::is_neq(order)) return std::is_lt(order);
  if (one.steps != other.steps) {
    return std::ranges::lexicographical_compare(one.steps, other.steps, PlainerOp);
  }
  // The default limit needs no line in a seed file.
  const auto limit = [](const Case& of) {
    return of.config.history_limit == kDefaultHistory ? -1 : of.config.history_limit;
  };
  return limit(one) < limit(other);
}

bool Search::Try(Case candidate) {
  return !exhausted() && Simpler(candidate, best_) && Adopt(std::move(candidate));
}

bool Search::Adopt(Case candidate) {
  const uint64_t hash = HashOf(candidate);
  if (refused_.contains(hash)) return false;
  evaluations_left_ -= CostOf(candidate);
  if (!still_fails_(candidate)) {
    refused_.insert(hash);
    return false;
  }
  best_ = std::move(candidate);
  ++improvements_;
  return true;
}

bool Search::TryReplacing(int first, int count, const Op& op) {
  if (exhausted()) return false;
  Case candidate = best_;
  candidate.steps[first] = op;
  candidate.steps.erase(candidate.steps.begin() + first + 1,
                        candidate.steps.begin() + first + count);
  return Try(std::move(candidate));
}

Case Shrink(Case failing, StillFails still_fails, ShrinkBudget budget) {
  Search search(std::move(failing), still_fails, budget.evaluations);
  DecodeBytes(search);
  do {
    RunPasses(search);
  } while (Leap(search, budget.leaps));
  SpellOut(search);
  return search.best();
}

std::vector<Case> Simplifications(const Case& test_case) {
  std::vector<Case> candidates;
  const auto collect = [&](const Case& candidate) {
    candidates.push_back(candidate);
    return false;
  };
  constexpr int kMostCandidates = 2000;
  Search search(test_case, collect, kMostCandidates);
  RunPasses(search);
  return candidates;
}

}  // namespace gridcheck
