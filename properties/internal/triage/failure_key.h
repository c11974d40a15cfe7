// When two violations are the same failure. Grouping, shrinking and merging shards all ask here.
#pragma once

#include <functional>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <tuple>
#include <vector>

#include "absl/functional/function_ref.h"
#include "absl/status/statusor.h"
#include "model/ops/op_table.h"
#include "reports/internal/verdict.h"
#include "shrinkers/internal/shrink.h"

namespace gridcheck {

// What differs, wherever it is: a cell's text or width on the screen or in the history is "text".
std::set<std::string> TopicsOf(const std::vector<Difference>& differences);

class FailureKey {
 public:
  // `blames_step` is the property's.
  FailureKey(const Case& test_case, const Witness& witness, bool blames_step);

  // The op at fault, if there is one, and the kind of thing that differs: "cuf-cursor".
  const std::string& Name() const { return name_; }

  // Whether a smaller case with that key still shows this failure, so that shrinking does not slide
  // from a rare bug to a common one. It may not be odder, either.
  bool Admits(const FailureKey& smaller) const;

  // False only if no key of that case would be admitted, so that it need not be judged.
  bool MayAdmit(const Case& smaller) const;

  // The ops among its steps that do more than set the stage with text and a position.
  OpSet rules() const { return rules_; }

  std::string_view syntax() const { return syntax_; }

  // The keys of two shrunk failures are equal if they show one bug.
  bool operator==(const FailureKey& other) const { return Cause() == other.Cause(); }
  bool operator<(const FailureKey& other) const { return Cause() < other.Cause(); }

 private:
  std::tuple<const std::string&, OpSet, std::string_view, unsigned, unsigned, bool> Cause() const {
    return {family_, rules_, syntax_, work_, needs_, in_first_twin_};
  }
  bool HasKinOf(OpSet rules) const;
  bool Overlaps(const FailureKey& other) const;

  std::string name_;
  std::string family_;  // The name, with all styles alike where one piece of code handles them all.
  OpSet rules_;
  // Of a sequence that is no op. A parser has other code for each, and for a broken character.
  std::string_view syntax_;
  unsigned work_ = 0;   // Where no step is at fault: whether text was edited, and whether scrolled.
  unsigned needs_ = 0;  // Those of its oddities that make it another bug.

  unsigned oddities_;
  Shift shift_;
  bool harms_;
  bool blames_step_;
  bool in_first_twin_;  // A breakdown that needs a cut or a restore is another bug.
  // State that a snapshot loses is another bug than a screen that it paints wrongly.
  bool after_restore_ = false;
  std::optional<Op> last_op_;  // The one after which it showed.
  OpSet sent_;                 // All ops, those in raw bytes too.
  std::vector<Difference> differences_;
};

// Makes `candidate` the failure if its verdict is a violation that the failure's key admits.
bool AdoptIfAlike(Failure& failure, Case candidate, Verdict verdict, bool blames_step);

using JudgeCase = absl::FunctionRef<absl::StatusOr<Verdict>(const Case&)>;
// The result is minimal and in its most ordinary form, unless `enough` accepts one on the way.
using Enough = std::function<bool(const Failure&)>;
absl::StatusOr<Failure> ShrinkFailure(Failure failure, bool blames_step, JudgeCase judge,
                                      ShrinkBudget budget, const Enough& enough = nullptr);

}  // namespace gridcheck
