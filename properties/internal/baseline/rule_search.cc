#include "properties/internal/baseline/rule_search.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <optional>

namespace gridcheck {
namespace {

// A literal has to be this unlikely, in nats, to fit by chance. Hundreds are tried.
constexpr double kLeastGain = 11;
// A literal has to rule out this share of the agreeing scenes that the others let in.
constexpr double kLeastCut = 0.25;
// Conditions that together hold at more of an op's agreeing scenes are not worth reading.
constexpr double kMostBreadth = 0.8;

class RuleSearch {
 public:
  RuleSearch(const SceneTable& table, const RowSet& failed, const RowSet& agreed,
             const SearchLimits& limits)
      : table_(table), failed_(failed), agreed_(agreed), limits_(limits) {
    for (Clue clue = 0; clue < ClueCount() && (limits.precedents || !IsPrecedent(clue)); ++clue) {
      const int failures = failed.CountIn(table.Where(clue));
      if (failures > 0 || (!IsPrecedent(clue) && agreed.CountIn(table.Where(clue)) > 0)) {
        clues_.push_back(clue);
      }
    }
  }

  std::vector<Rule> Run() && {
    for (RowSet open = failed_; !open.empty();) {
      const bool last = std::ssize(rules_) > limits_.rules + 1;
      rules_.push_back(Grow(open, /*whole=*/last));
      open = open - table_.Where(rules_.back(), open);
    }
    while (MergeWeakest()) {
    }
    if (Breadth(rules_) > kMostBreadth * agreed_.Count()) return {{}};
    return std::move(rules_);
  }

 private:
  int Breadth(std::span<const Rule> rules) const {
    RowSet held;
    for (const Rule& rule : rules) held = held | table_.Where(rule, agreed_);
    return held.Count();
  }

  // The literal that tells most about which scenes fail. With `whole`, it keeps every failure.
  std::optional<Literal> BestLiteral(const RowSet& failed, const RowSet& agreed, bool whole) const {
    const double all_failed = failed.Count();
    const double all_agreed = agreed.Count();
    const double before = std::log(all_failed / (all_failed + all_agreed + 1));
    std::optional<Literal> best;
    double best_score = 0;
    for (const Clue clue : clues_) {
      const double failed_here = failed.CountIn(table_.Where(clue));
      if (failed_here == 0 && IsPrecedent(clue)) continue;
      const double agreed_here = agreed.CountIn(table_.Where(clue));
      for (const bool holds : {true, false}) {
        const double kept = holds ? failed_here : all_failed - failed_here;
        const double let_in = holds ? agreed_here : all_agreed - agreed_here;
        if (kept == 0 || (whole && kept < all_failed) || (!holds && IsPrecedent(clue))) continue;
        if (let_in > (1 - kLeastCut) * all_agreed) continue;
        const double gain = kept * (std::log(kept / (kept + let_in + 1)) - before);
        // One reason for all the failures beats a purer one for some of them.
        const double score = gain * PlainnessOf(clue) * std::sqrt(kept / all_failed);
        if (gain * PlainnessOf(clue) < kLeastGain || score <= best_score) continue;
        best = {clue, holds};
        best_score = score;
      }
    }
    return best;
  }

  Rule Grow(const RowSet& open, bool whole) const {
    Rule rule;
    RowSet failed = open;
    RowSet agreed = agreed_;
    while (std::ssize(rule) < limits_.literals && agreed.Count() * 10 > failed.Count()) {
      // Failures are given up only to tell causes apart, not to polish a rule that mostly fits.
      const bool fits = !rule.empty() && failed.Count() > agreed.Count();
      const std::optional<Literal> literal = BestLiteral(failed, agreed, whole || fits);
      if (!literal) break;
      rule.push_back(*literal);
      failed = table_.Where({*literal}, failed);
      agreed = table_.Where({*literal}, agreed);
    }
    return Pruned(std::move(rule), open);
  }

  // Without the literals that later ones have made needless.
  Rule Pruned(Rule rule, const RowSet& open) const {
    const auto precision = [&](const Rule& of) {
      const double failures = table_.Where(of, open).Count();
      return failures / (failures + table_.Where(of, agreed_).Count());
    };
    for (size_t i = 0; i < rule.size() && rule.size() > 1;) {
      Rule shorter = rule;
      shorter.erase(shorter.begin() + static_cast<ptrdiff_t>(i));
      if (precision(shorter) >= (1 - kLeastCut) * precision(rule)) {
        rule = std::move(shorter);
      } else {
        ++i;
      }
    }
    return rule;
  }

  RowSet FailuresLeftBy(std::span<const Rule> rules) const {
    RowSet left = failed_;
    for (const Rule& rule : rules) left = left - table_.Where(rule, left);
    return left;
  }

  static std::vector<Rule> Without(std::vector<Rule> rules, size_t index) {
    rules.erase(rules.begin() + static_cast<ptrdiff_t>(index));
    return rules;
  }

  // Widens the rule that can take in the weakest one's failures most cheaply, if there is need.
  bool MergeWeakest() {
    if (rules_.size() < 2) return false;
    std::vector<int> support;
    for (size_t i = 0; i < rules_.size(); ++i) {
      support.push_back(FailuresLeftBy(Without(rules_, i)).Count());
    }
    const size_t weakest = std::ranges::min_element(support) - support.begin();
    if (support[weakest] >= limits_.support && std::ssize(rules_) <= limits_.rules) return false;
    const std::vector<Rule> rest = Without(rules_, weakest);
    rules_ = rest;
    if (support[weakest] == 0) return true;
    std::optional<int> least_breadth;
    for (size_t i = 0; i < rest.size(); ++i) {
      std::vector<Rule> merged = Without(rest, i);
      merged.push_back(Grow(FailuresLeftBy(merged), /*whole=*/true));
      const int breadth = Breadth(merged);
      if (least_breadth && breadth >= *least_breadth) continue;
      least_breadth = breadth;
      rules_ = std::move(merged);
    }
    return true;
  }

  const SceneTable& table_;
  const RowSet& failed_;
  const RowSet& agreed_;
  SearchLimits limits_;
  std::vector<Clue> clues_;
  std::vector<Rule> rules_;
};

}  // namespace

void RowSet::Add(size_t row) {
  words_.resize(std::max(words_.size(), row / 64 + 1));
  words_[row / 64] |= uint64_t{1} << row % 64;
}

int RowSet::CountIn(const RowSet& other) const {
  int count = 0;
  for (size_t at = std::min(words_.size(), other.words_.size()); at-- > 0;) {
    count += std::popcount(words_[at] & other.words_[at]);
  }
  return count;
}

std::vector<size_t> RowSet::Rows() const {
  std::vector<size_t> rows;
  for (size_t row = 0; row < 64 * words_.size(); ++row) {
    if (Has(row)) rows.push_back(row);
  }
  return rows;
}

RowSet RowSet::operator-(const RowSet& other) const {
  RowSet rest = *this;
  for (size_t at = 0; at < words_.size(); ++at) rest.words_[at] &= ~other.Word(at);
  return rest;
}

RowSet RowSet::operator&(const RowSet& other) const { return *this - (*this - other); }

RowSet RowSet::operator|(const RowSet& other) const {
  RowSet both = *this;
  both.words_.resize(std::max(words_.size(), other.words_.size()));
  for (size_t at = 0; at < other.words_.size(); ++at) both.words_[at] |= other.words_[at];
  return both;
}

size_t SceneTable::Add(const Scene& scene) {
  for (const Clue clue : scene.clues) columns_[clue].Add(rows_);
  return rows_++;
}

RowSet SceneTable::Where(const Rule& rule, RowSet among) const {
  for (const auto& [clue, holds] : rule) among = holds ? among & Where(clue) : among - Where(clue);
  return among;
}

std::vector<Rule> FindRules(const SceneTable& table, const RowSet& failed, const RowSet& agreed,
                            const SearchLimits& limits) {
  if (failed.empty()) return {};
  return RuleSearch(table, failed, agreed, limits).Run();
}

}  // namespace gridcheck
