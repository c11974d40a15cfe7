#include "properties/internal/record/classify.h"

#include <algorithm>
#include <cstdint>

#include "absl/strings/str_format.h"
#include "model/base/cat.h"
#include "model/base/rng.h"
#include "model/base/text.h"

namespace gridcheck {
namespace {

bool IsNewlyHarmful(const Departure& before, const Departure& after) {
  return after.Has(Flaw::kCrash) || after.Has(Flaw::kHang) ||
         (after.breaks_invariant && !before.breaks_invariant) ||
         (after.lacks_text && !before.lacks_text);
}

Difference DifferenceAt(std::string_view shape) {
  Difference difference;
  const auto take = [&](std::string_view word) {
    const size_t end = std::min(shape.find_first_of(".["), shape.size());
    if (word.empty() || shape.substr(0, end) != word) return false;
    shape.remove_prefix(end);
    for (int* index : {&difference.row, &difference.col}) {
      if (!shape.starts_with("[]")) break;
      *index = 0;
      shape.remove_prefix(2);
    }
    if (shape.starts_with('.')) shape.remove_prefix(1);
    return true;
  };
  for (const auto& [flaw, name] : kFlawNames) difference.flaw = take(name) ? flaw : difference.flaw;
  for (const auto& [area, name] : kAreaNames) {
    if (difference.area == Area::kTerminal && take(name)) difference.area = area;
  }
  const auto* field = std::ranges::find(kFieldTable, shape, &FieldSpec::label);
  if (field != std::end(kFieldTable)) difference.field = static_cast<Field>(field - kFieldTable);
  if (!difference.field && difference.area == Area::kCursor) difference.field = Field::kCursor;
  difference.part = shape;
  return difference;
}

}  // namespace

bool Departure::Has(Flaw flaw) const {
  return values.contains(std::string(NameIn(kFlawNames, flaw)));
}

Departure DepartureOf(const Witness& witness) {
  Departure departure = {.lacks_text = witness.lacks_text};
  std::map<std::string, uint64_t> hashes;
  for (const Difference& difference : witness.differences) {
    departure.breaks_invariant |= difference.flaw == Flaw::kInvariant;
    departure.lacks_text |= difference.flaw == Flaw::kLostText;
    // A broken invariant only says again that some value is wrong.
    if (difference.flaw == Flaw::kInvariant && witness.differences.size() > 1) continue;
    if (difference.row < 0) {
      // The message of a crash has addresses and line numbers, which change with every build.
      departure.values[difference.Shape()] = difference.IsBreakdown() ? "" : difference.actual;
      continue;
    }
    uint64_t& hash = hashes[difference.Shape()];
    for (const char byte : Cat(difference.row, " ", difference.col, " ", difference.actual)) {
      hash = Scramble(hash + static_cast<uint8_t>(byte));
    }
  }
  for (const auto& [shape, hash] : hashes) {
    departure.values[shape] = absl::StrFormat("%08x", hash >> 32U);
  }
  return departure;
}

std::vector<Difference> DifferencesOf(const Departure& departure) {
  std::vector<Difference> differences;
  for (const auto& [shape, value] : departure.values) {
    Difference& difference = differences.emplace_back(DifferenceAt(shape));
    difference.expected = "the model's";
    difference.actual = difference.row < 0 && !value.empty() ? value : "as recorded";
  }
  std::ranges::stable_sort(differences, {}, &Difference::area);
  return differences;
}

Shift Classify(const Departure& before, const Departure& after) {
  if (before.values == after.values) return Shift::kNone;
  if (before.values.empty()) return Shift::kRegression;
  return std::ranges::includes(before.values, after.values) ? Shift::kFix : Shift::kChange;
}

Witness FirstShift(const Witness& before, const Departure& departed, const Witness& after) {
  const bool before_fails = !before.differences.empty();
  const bool after_fails = !after.differences.empty();
  const bool before_counts = before_fails && (!after_fails || before.step <= after.step);
  const bool after_counts = after_fails && (!before_fails || after.step <= before.step);
  const Departure was = before_counts ? departed : Departure();
  const Departure is = after_counts ? DepartureOf(after) : Departure();
  const Shift shift = Classify(was, is);
  Witness witness = shift == Shift::kFix ? before : after;
  witness.shift = shift;
  witness.harms = shift == Shift::kChange && IsNewlyHarmful(was, is);
  const auto value = [](const Departure& of, const Difference& at) {
    const auto found = of.values.find(at.Shape());
    return found == of.values.end() ? std::nullopt : std::optional(found->second);
  };
  if (before_counts && after_counts && shift != Shift::kNone) {
    std::stable_partition(witness.differences.begin(), witness.differences.end(),
                          [&](const Difference& difference) {
                            return value(was, difference) != value(is, difference);
                          });
  }
  return witness;
}

}  // namespace gridcheck
