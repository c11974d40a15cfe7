// Finds a few short conditions that hold at all failing scenes, and at few of the others.

#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "properties/internal/baseline/clues.h"

namespace gridcheck {

// A set of the rows of a table.
class RowSet {
 public:
  void Add(size_t row);
  bool Has(size_t row) const { return (Word(row / 64) >> row % 64 & 1U) != 0; }
  bool empty() const { return Count() == 0; }
  int Count() const { return CountIn(*this); }
  int CountIn(const RowSet& other) const;
  std::vector<size_t> Rows() const;

  RowSet operator&(const RowSet& other) const;
  RowSet operator|(const RowSet& other) const;
  RowSet operator-(const RowSet& other) const;

 private:
  uint64_t Word(size_t at) const { return at < words_.size() ? words_[at] : 0; }

  std::vector<uint64_t> words_;
};

// All of its literals hold.
using Rule = std::vector<Literal>;

// The scenes of one op, kept as the rows at which each clue holds.
class SceneTable {
 public:
  size_t Add(const Scene& scene);

  const RowSet& Where(Clue clue) const { return columns_[clue]; }
  RowSet Where(const Rule& rule, RowSet among) const;

 private:
  std::vector<RowSet> columns_ = std::vector<RowSet>(ClueCount());
  size_t rows_ = 0;
};

struct SearchLimits {
  int rules = 6;
  int literals = 3;
  // A rule that alone accounts for fewer failures is a sign of more to come, and is merged.
  int support = 1;
  bool precedents = false;  // Whether a rule may name one.
};

std::vector<Rule> FindRules(const SceneTable& table, const RowSet& failed, const RowSet& agreed,
                            const SearchLimits& limits);

}  // namespace gridcheck
