#include "tools/internal/comparison/comparison.h"

#include <algorithm>
#include <numeric>
#include <optional>

#include "absl/strings/str_join.h"
#include "model/base/cat.h"
#include "reports/internal/phrases.h"

namespace gridcheck {
namespace {

// The least that a subject has to show for the difference to be seen in it.
Scope FocusOn(const Difference& difference) {
  const Field field = difference.field.value_or(Field::kText);
  Scope focus = {field == Field::kWidth ? Field::kText : field};
  constexpr std::pair<Area, Field> kHolders[] = {{Area::kHistory, Field::kHistory},
                                                 {Area::kHiddenScreen, Field::kHiddenScreen},
                                                 {Area::kPen, Field::kPen},
                                                 {Area::kSaved, Field::kSavedCursor},
                                                 {Area::kSavedPen, Field::kSavedCursor},
                                                 {Area::kSavedPen, Field::kPen}};
  for (const auto& [area, holder] : kHolders) {
    if (area == difference.area) focus.Set(holder);
  }
  return focus;
}

bool TellTheSame(const Testimony& one, const Testimony& other, Scope focus) {
  if (!one.breakdown.empty() || !other.breakdown.empty()) {
    return one.breakdown.empty() == other.breakdown.empty();
  }
  return Same(one.state, other.state, focus & one.scope & other.scope);
}

// A subject that shows little may fit several camps, and then joins none.
void FormCamps(CaseComparison& comparison, bool needs_all_of_focus) {
  std::vector<Testimony>& all = comparison.testimonies;
  const Scope focus = comparison.focus;
  std::vector<size_t> order(all.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order, std::greater(),
                           [&](size_t i) { return NamesOf(all[i].scope & focus).size(); });
  for (const size_t i : order) {
    Testimony& one = all[i];
    if (needs_all_of_focus && one.excuse.empty() && one.breakdown.empty() &&
        !one.scope.HasAll(focus)) {
      one.excuse = Cat("does not show ", NamesOf(focus.Without(one.scope))[0]);
    }
    std::vector<Camp*> fitting;
    for (Camp& camp : comparison.camps) {
      const auto agrees = [&](size_t member) { return TellTheSame(all[member], one, focus); };
      if (one.excuse.empty() && std::ranges::all_of(camp.members, agrees)) fitting.push_back(&camp);
    }
    if (fitting.size() > 1) one.excuse = "shows too little to tell these apart";
    if (!one.excuse.empty()) {
      comparison.silent.push_back(i);
    } else {
      (fitting.empty() ? comparison.camps.emplace_back() : *fitting[0]).members.push_back(i);
    }
  }
}

std::string ResultOf(const CaseComparison& comparison, const Camp& camp) {
  const Testimony& model = comparison.testimonies[0];
  for (const size_t member : camp.members) {
    const Testimony& one = comparison.testimonies[member];
    if (!one.breakdown.empty()) return one.breakdown;
    const std::vector<Difference> differences =
        Diff(model.state, one.state, comparison.focus & one.scope, 1);
    if (!differences.empty()) return InWords(differences[0]);
  }
  return "as the model";
}

void WeighAccused(CaseComparison& comparison, size_t accused, const State& expected) {
  const std::vector<Testimony>& all = comparison.testimonies;
  std::vector<std::string> allies;
  size_t others = 0;
  size_t as_expected = 0;
  for (const Camp& camp : comparison.camps) {
    for (const size_t i : camp.members) {
      const bool kin = !all[i].family.empty() && all[i].family == all[accused].family;
      if (i == accused || kin || all[i].ours || !all[i].breakdown.empty()) continue;
      ++others;
      if (std::ranges::count(camp.members, accused) > 0) allies.push_back(all[i].subject);
      as_expected += Same(expected, all[i].state, comparison.focus) ? 1 : 0;
    }
  }
  if (!allies.empty()) {
    comparison.standing = Standing::kContested;
    comparison.reason = Cat("The same result comes from ", absl::StrJoin(allies, ", "), ".");
  } else if (others < 2) {
    comparison.standing = Standing::kUnsettled;
    comparison.reason = "Fewer than two other installed terminals can tell.";
  } else {
    comparison.standing = 2 * as_expected > others ? Standing::kLoneFault : Standing::kContested;
    comparison.reason = Cat("No other terminal does the same; ", as_expected, " of the ", others,
                            " that can tell do as the model.");
  }
}

}  // namespace

std::string CaseComparison::NamesIn(const Camp& camp) const {
  std::vector<size_t> members = camp.members;
  std::ranges::sort(members);
  return absl::StrJoin(members, ", ",
                       [&](std::string* out, size_t i) { *out += testimonies[i].subject; });
}

CaseComparison SortIntoCamps(std::vector<Testimony> testimonies, const std::string& accused,
                             const State& expected) {
  CaseComparison comparison = {std::move(testimonies), Scope::All()};
  const auto found = std::ranges::find(comparison.testimonies, accused, &Testimony::subject);
  const bool heard = found != comparison.testimonies.end() && found->excuse.empty();
  std::optional<Difference> broken;
  std::vector<Difference> differences;
  if (heard && found->breakdown.empty()) {
    differences = Diff(expected, found->state, found->scope, 1);
    broken = Verify(found->state, found->scope);
  }
  if (!differences.empty()) comparison.focus = FocusOn(differences[0]) & found->scope;
  // Where only widths differ, the text does not tell.
  if (!differences.empty() && Same(expected, found->state, comparison.focus)) {
    comparison.focus.Set(Field::kWidth);
  }
  FormCamps(comparison, /*needs_all_of_focus=*/!differences.empty());
  for (Camp& camp : comparison.camps) camp.result = ResultOf(comparison, camp);
  if (!heard) return comparison;

  comparison.accused = accused;
  if (!found->breakdown.empty()) {
    comparison.standing = Standing::kCrash;
    comparison.reason = Cat("It ", found->breakdown, ".");
  } else if (broken) {
    comparison.standing = Standing::kInvariant;
    comparison.reason = Cat(InWords(*broken), ".");
  } else if (differences.empty()) {
    comparison.reason = "It ends as the model does.";
  } else {
    WeighAccused(comparison, found - comparison.testimonies.begin(), expected);
  }
  return comparison;
}

}  // namespace gridcheck
